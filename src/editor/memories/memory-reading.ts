// Opening, comparing and reviewing memories.
import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { turnThatWrote } from '../../memories/origin';
import { markReviewed, textAt, versionsToCompare } from '../../memories/versions';
import { type Checked, memoryWithId } from '../../overview/memories';
import { MisslogError } from '../../project/errors';
import { counted, oneLine } from '../../project/wording';
import type { CommandContext } from '../commands/command-context';
import { pick, pickMany } from '../display/ask';
import { details } from '../display/rows';
import type { Repository } from '../workspace/repository';

/** More tabs than this would not be read. The rest stay marked. */
const MAX_TOGETHER = 100;

interface Wanted {
  readonly isFit: (memory: Checked) => boolean;
  readonly ifNone: string;
}

const ANY: Wanted = { isFit: () => true, ifNone: 'There is no memory or lesson here yet.' };
export const NOT_DELETED: Wanted = { ...ANY, isFit: ({ state }) => state !== 'deleted' };
export const SEVERAL_VERSIONS: Wanted = {
  isFit: ({ versions }) => versions.length > 1,
  ifNone: 'No memory has an earlier version yet.',
};
const ALL_REVIEWED = 'No memory has changed since your last review.';

export async function openMemory(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context);
  if (memory) await context.documents.show(nameOf(memory), memory.content, context.line);
}

/** Against the last reviewed version; or one version against the one before it. */
export async function diffMemory(context: CommandContext): Promise<void> {
  const { version } = context;
  const memory = await chooseMemory(context);
  if (!memory) return;
  const { from, to } = version === undefined ? versionsToCompare(memory) : { from: version - 1, to: version };
  await showDiff(context, memory, from, to);
}

export async function compareMemory(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context, SEVERAL_VERSIONS);
  if (!memory) return;
  if (memory.versions.length === 2) return showDiff(context, memory, 1, 2);
  const first = context.version ?? (await chooseVersion(memory, 'Compare which version…'));
  const second = first && (await chooseVersion(memory, '…with which?', first));
  if (first && second) await showDiff(context, memory, Math.min(first, second), Math.max(first, second));
}

export async function reviewAll(context: CommandContext): Promise<void> {
  const { repository, messages } = context;
  const waiting = (await repository.memories.current()).memories
    .filter(({ state }) => state !== 'reviewed')
    .slice(0, MAX_TOGETHER);
  if (waiting.length === 0) {
    messages.inform(ALL_REVIEWED);
    return;
  }
  const resources = waiting.map((memory) => {
    const { from, to } = versionsToCompare(memory);
    const [before, after] = [from, to].map((number) => uriOf(context, memory, number));
    return [after ?? before, before, after];
  });
  await vscode.commands.executeCommand('vscode.changes', 'Memories to review', resources);
  const mark = () => vscode.commands.executeCommand('misslog.markReviewed', { repository, memories: waiting });
  messages.inform(`${counted(waiting.length, 'memory', 'memories')} changed since your last review.`, {
    'Mark as Reviewed': mark,
  });
}

export async function markAsReviewed({ repository, memories }: CommandContext): Promise<void> {
  const shown = memories ?? (await chooseWaiting(repository));
  await markReviewed(
    repository.project,
    shown.filter(({ state }) => state !== 'reviewed'),
  );
  await repository.memories.current();
}

/** What the person has just written needs no review. */
export async function markAsOwn(repository: Repository, isOwn: (memory: Checked) => boolean): Promise<void> {
  await markReviewed(repository.project, (await repository.memories.current()).memories.filter(isOwn));
  await repository.memories.current();
}

async function chooseWaiting(repository: Repository): Promise<Checked[]> {
  const items = (await repository.memories.current()).memories
    .filter(({ state }) => state !== 'reviewed')
    .map((memory) => ({ label: memory.title, description: memory.state, picked: true, memory }));
  if (items.length === 0) throw new MisslogError(ALL_REVIEWED);
  return (await pickMany(items, { title: 'Mark as Reviewed' }))?.map(({ memory }) => memory) ?? [];
}

export async function openMemoryTurn(context: CommandContext): Promise<void> {
  const { repository } = context;
  const memory = await chooseMemory(context);
  if (!memory) return;
  const exchange = await turnThatWrote(repository.project, repository.sessions.index, memory);
  if (!exchange) throw new MisslogError('No session of this repository shows that memory being written.');
  if (exchange.isGuess) context.messages.inform('No call shows it being written. This turn was under way at the time.');
  await vscode.commands.executeCommand('misslog.openSession', { repository, exchange });
}

/** The one that was clicked, as it is now. From the palette, the person is asked. */
export async function chooseMemory(
  { repository, memory: id }: CommandContext,
  { isFit, ifNone } = ANY,
): Promise<Checked | undefined> {
  const { memories } = await repository.memories.current();
  if (id !== undefined) return memoryWithId(memories, id, repository.project);
  const items = memories.filter(isFit).map((memory) => ({
    label: memory.title,
    description: details(agentById(memory.agent ?? '')?.name, memory.scope, memory.type),
    memory,
  }));
  if (items.length === 0) throw new MisslogError(ifNone);
  return (await pick(items, { placeHolder: 'Which memory?', matchOnDescription: true }))?.memory;
}

export async function chooseVersion(
  { versions, title }: Checked,
  placeHolder: string,
  except?: number,
): Promise<number | undefined> {
  const items = versions
    .filter(({ number, isDeletion }) => number !== except && !isDeletion)
    .map(({ number, at }) => ({ label: `Version ${number}`, description: new Date(at).toLocaleString(), number }))
    .reverse();
  return (await pick(items, { title, placeHolder }))?.number;
}

async function showDiff(context: CommandContext, memory: Checked, from: number, to: number): Promise<void> {
  const sides = [from, to].map((number) => uriOf(context, memory, number));
  const about = !sides[0] ? 'new' : !sides[1] ? 'deleted' : `version ${from} ↔ ${to}`;
  const uris = sides.map((uri) => uri ?? context.documents.uriOf('Nothing.md', ''));
  await vscode.commands.executeCommand('vscode.diff', ...uris, `${oneLine(memory.title, 60)} (${about})`);
}

function uriOf({ repository, documents }: CommandContext, memory: Checked, number: number): vscode.Uri | undefined {
  const text = textAt(repository.project, memory, number);
  return text === null ? undefined : documents.uriOf(nameOf(memory, number), text);
}

function nameOf({ id, title }: Checked, number?: number): string {
  return `${id}${number ? ` version ${number}` : ''}/${oneLine(title, 60).replace(/[/\\]/g, '-').replace(/\.md$/, '')}.md`;
}
