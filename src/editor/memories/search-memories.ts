import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { agentNames } from '../../agents/agents';
import { messageOf } from '../../project/errors';
import type { Entry } from '../../search/entry';
import { type Found, Search } from '../../search/search';
import type { CommandContext } from '../commands/command-context';
import { forQuickPick } from '../display/plain-text';
import type { Repository } from '../workspace/repository';

const TITLE = 'Search Memories';
const ICONS = { memory: 'lightbulb', lesson: 'book', brief: 'notebook', miss: 'warning' };
const LIMIT = 30;
/** A model is asked once the typing pauses. */
const PAUSE_MS = 300;

type Row = vscode.QuickPickItem & { readonly entry: Entry };

const kept = new WeakMap<Repository, { model: string | undefined; search: Search }>();

export async function searchMemories({ repository, messages, text = '' }: CommandContext): Promise<void> {
  const search = searchIn(repository);
  const pick = vscode.window.createQuickPick<Row>();
  // The editor would otherwise move the rows whose label has the typed letters to the top.
  Object.assign(pick, { title: TITLE, value: text, sortByLabel: false });
  pick.placeholder = 'Search the memories, lessons, briefs and misses';
  const entries = search.entries();
  let latest = new AbortController();

  const show = ({ results, by, note }: Found) => {
    pick.items = results.map(rowOf);
    pick.title = `${TITLE}${by === 'meaning' ? ' by Meaning' : ''}${note ? `: ${note}` : ''}`;
    if (!note && results.length === 0) pick.title += ': nothing was found';
  };
  const answer = async (query: string, signal: AbortSignal) => {
    const all = await entries;
    const find = async (by: Found['by']) => {
      const onProgress = (done: number, total: number) => (pick.title = `${TITLE}: embedding ${done} of ${total}`);
      const found = await search.find(query, { by, limit: LIMIT, signal, onProgress }, all);
      if (!signal.aborted) show(found);
    };
    if (!query.trim()) return void Object.assign(pick, { items: [], title: TITLE });
    await find('text');
    if (!search.model) return;
    await sleep(PAUSE_MS, undefined, { signal });
    await find('meaning');
  };
  const onTyped = (query: string) => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    pick.busy = true;
    void answer(query, signal)
      .catch((error: unknown) => {
        if (signal.aborted) return;
        messages.log(error);
        pick.title = `${TITLE}: ${messageOf(error)}`;
      })
      .finally(() => signal.aborted || (pick.busy = false));
  };

  const chosen = await new Promise<Entry | undefined>((resolve) => {
    pick.onDidChangeValue(onTyped);
    pick.onDidAccept(() => pick.selectedItems[0] && resolve(pick.selectedItems[0].entry));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
    onTyped(text);
  });
  latest.abort();
  pick.dispose();
  if (chosen) await open(repository, chosen);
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

function rowOf({ snippet, ...entry }: Found['results'][number]): Row {
  return {
    label: `$(${ICONS[entry.kind]}) ${forQuickPick(entry.title)}`,
    description: entry.agent
      ? agentNames([entry.agent]).join()
      : entry.kind === 'miss'
        ? entry.id.replace('-', ' #')
        : entry.kind,
    detail: forQuickPick(snippet),
    alwaysShow: true,
    entry,
  };
}

async function open(repository: Repository, { id, path, line }: Entry): Promise<void> {
  if (path && line) {
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(repository.uriOf(path), { selection });
  } else await vscode.commands.executeCommand('misslog.openMemory', { repository, memory: id });
}
