// What must always hold belongs in steering: a memory's statement as an ordinary proposal.
import { type HistoryEvent, recordEvents } from '../history/history';
import { maskSecrets } from '../inbox/mask-secrets';
import type { Memory } from '../memories/memory';
import { wordsKey } from '../misses/entries';
import { logMiss } from '../misses/log-miss';
import { MisslogError } from '../project/errors';
import { type Project, requireTrust } from '../project/project';
import { sha256 } from '../project/sha256';
import { oneLine } from '../project/wording';
import { placeOf, ruleIndex } from '../rules/written-rules';
import { guardsFor } from '../steering/guards-for';
import { assemble } from './assemble';
import { guardPart } from './draft';
import { sentenceOf } from './drafting/rule-text';
import type { Proposal } from './proposal';
import type { Situation } from './situation';

const MAX_LENGTH = 1000;

type Promoted = Extract<HistoryEvent, { type: 'promoted' }>;

/** Gives the name of the proposal, which waits with the others until it is decided. */
export async function promoteMemory(situation: Situation, memory: Memory, statement: string): Promise<string> {
  requireTrust(situation.project);
  const text = sentenceOf(await fitToShare(statement));
  const [same] = ruleIndex(situation).related(text).same;
  if (same) throw new MisslogError(`${placeOf(same)} already says that: "${oneLine(same.meant, 120)}"`);
  const level = memory.scope === 'global' ? 'user' : 'team';
  recordEvents(situation.project, [{ type: 'promoted', text, level, title: await maskSecrets(memory.title) }]);
  return nameOf(text);
}

/** The agent had to learn it, so it was missed at least once. The statement is the fix direction. */
export async function logMemoryAsMiss(
  project: Project,
  logPath: string,
  memory: Memory,
  statement: string,
): Promise<number> {
  const what = `Had to be told: ${oneLine(await maskSecrets(memory.title))}`;
  return logMiss(project, logPath, { what, fix: await fitToShare(statement) });
}

export function proposeForMemories(situation: Situation): Promise<Proposal[]> {
  const open = new Map<string, Promoted>();
  for (const event of situation.events) {
    if (event.type === 'promoted') open.set(event.text, event);
    else if (event.type === 'approved' || event.type === 'rejected') open.delete(event.what);
  }
  return Promise.all([...open.values()].map((promoted) => propose(situation, promoted)));
}

async function propose(situation: Situation, { text, level, title }: Promoted): Promise<Proposal> {
  const name = nameOf(text);
  const drafted = level === 'team' ? await guardsFor(situation.project, text) : [];
  const guards = drafted.map((each) => guardPart(each, { mode: 'observe' }));
  const reason = `Steering is loaded every time, and a memory is not.${guards.length > 0 ? ' A guard beside it shows whether it is kept.' : ''}`;
  const draft = { route: 'guide', reason, rule: { text }, guards } as const;
  return assemble(situation, { name, subject: name, words: text, memory: title }, { draft, level });
}

async function fitToShare(statement: string): Promise<string> {
  const text = oneLine(await maskSecrets(statement));
  if (!text) throw new MisslogError('The memory says nothing.');
  if (text.length > MAX_LENGTH)
    throw new MisslogError(`A rule takes at most ${MAX_LENGTH} characters. Say it in fewer words.`);
  return text;
}

function nameOf(text: string): string {
  return `memory-${sha256(wordsKey(text)).slice(0, 6)}`;
}
