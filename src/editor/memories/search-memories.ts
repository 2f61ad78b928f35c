import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { agentNames } from '../../agents/agents';
import { messageOf } from '../../project/errors';
import type { Entry } from '../../search/entry';
import { type Found, Search } from '../../search/search';
import type { CommandContext } from '../commands/command-context';
import { type Choice, type LiveList, pickWhileTyping } from '../display/ask';
import { startOf } from '../display/rows';
import type { Repository } from '../workspace/repository';

const TITLE = 'Search Memories';
const ICONS = { memory: 'lightbulb', lesson: 'book', brief: 'notebook', miss: 'warning' };
const LIMIT = 30;
/** A model is asked once the typing pauses. */
const PAUSE_MS = 300;

type Result = Choice & { readonly entry: Entry };

const kept = new WeakMap<Repository, { model: string | undefined; search: Search }>();

export async function searchMemories({ repository, messages, text = '' }: CommandContext): Promise<void> {
  const search = searchIn(repository);
  const entries = search.entries();
  let latest = new AbortController();

  const answer = async (query: string, list: LiveList<Result>, signal: AbortSignal) => {
    const all = await entries;
    const find = async (by: Found['by']) => {
      const onProgress = (done: number, total: number) => list.setTitle(`${TITLE}: embedding ${done} of ${total}`);
      const found = await search.find(query, { by, limit: LIMIT, signal, onProgress }, all);
      if (signal.aborted) return;
      list.show(found.results.map(resultOf));
      list.setTitle(titleOf(found));
    };
    if (!query.trim()) {
      list.show([]);
      list.setTitle(TITLE);
      return;
    }
    await find('text');
    if (!search.model) return;
    await sleep(PAUSE_MS, undefined, { signal });
    await find('meaning');
  };
  const onTyped = (query: string, list: LiveList<Result>) => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    list.setBusy(true);
    void answer(query, list, signal)
      .catch((error: unknown) => {
        if (signal.aborted) return;
        messages.log(error);
        list.setTitle(`${TITLE}: ${messageOf(error)}`);
      })
      .finally(() => signal.aborted || list.setBusy(false));
  };

  const placeHolder = 'Search the memories, lessons, briefs and misses';
  // The editor would otherwise move the rows whose label has the typed letters to the top.
  const picked = await pickWhileTyping({ title: TITLE, placeHolder, value: text, sortByLabel: false }, onTyped);
  latest.abort();
  if (picked) await open(repository, picked.choice.entry);
}

function titleOf({ results, by, note }: Found): string {
  const remark = note ?? (results.length === 0 && 'nothing was found');
  return `${TITLE}${by === 'meaning' ? ' by Meaning' : ''}${remark ? `: ${remark}` : ''}`;
}

/** Only the user's own settings can name the model: the setting's scope is the machine. */
function searchIn(repository: Repository): Search {
  const model = vscode.workspace.getConfiguration('misslog').get<string>('embeddingModel');
  const known = kept.get(repository);
  if (known && known.model === model) return known.search;
  const search = new Search(repository.project, model);
  kept.set(repository, { model, search });
  return search;
}

function resultOf({ snippet, ...entry }: Found['results'][number]): Result {
  return {
    icon: ICONS[entry.kind],
    label: entry.title,
    description: entry.agent
      ? agentNames([entry.agent]).join()
      : entry.kind === 'miss'
        ? entry.id.replace('-', ' #')
        : entry.kind,
    detail: snippet,
    alwaysShow: true,
    entry,
  };
}

async function open(repository: Repository, { id, path, line }: Entry): Promise<void> {
  if (path && line) {
    const selection = startOf(line);
    await vscode.window.showTextDocument(repository.uriOf(path), { selection });
  } else await vscode.commands.executeCommand('misslog.openMemory', { repository, memory: id });
}
