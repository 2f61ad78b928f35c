import path from 'node:path';
import { SKILL_FILE } from '../agents/formats/source';
import type { Step } from '../agents/formats/transcript';
import { dayOf } from '../project/dates';
import { displayPath, relativePath } from '../project/paths';
import { oneLine } from '../project/wording';
import { type Digest, isTime, type Use } from './digest';
import { OWN_RUN_MARK, type SessionTurn } from './session';
import { writesOf } from './writes';

export const KEPT = {
  prompt: 2000,
  reply: 600,
  summary: 200,
  calls: 30,
  writes: 30,
  files: 200,
  uses: 10,
  hookText: 1000,
};

/** Some agents record a stop reply as the person's next prompt, with at most a label before it. */
const OUR_TEXT =
  /^(?:<(\w+)>[^]*?<\/\1>\s*)?(?:.{0,40}[:\n])?\s*Misslog(?:: \d+ failures?: | (?:refused this|let this call|warns of))/;

export function isPersons(step: Step): boolean {
  return step.type === 'prompt' && step.text.trim() !== '' && !OUR_TEXT.test(step.text);
}

/** Adds one step to a digest. `fallbackAt` serves the formats that keep no times. */
export function fold(digest: Digest, step: Step, fallbackAt: number): void {
  if (step.type === 'place') return;
  const { summary, turns } = digest;
  const at = isTime(step.at)
    ? step.at
    : summary.lastAt && summary.startedAt !== summary.lastAt
      ? summary.lastAt
      : fallbackAt;
  const turn = turns.at(-1);
  if (step.type !== 'unknown' && step.type !== 'usage') {
    summary.startedAt = Math.min(summary.startedAt || at, at);
    summary.lastAt = Math.max(summary.lastAt, at);
  }

  switch (step.type) {
    case 'prompt':
      summary.state = 'working';
      if (summary.isSubagent === true || !isPersons(step)) break;
      if (summary.prompts++ === 0 && step.text.startsWith(OWN_RUN_MARK)) summary.isOwnRun = true;
      summary.title ??= oneLine(step.text.slice(0, 400), 100);
      turns.push({ at, prompt: step.text.slice(0, KEPT.prompt), reply: '', calls: [], writes: [], rejections: [] });
      break;
    case 'reply':
      summary.state = 'done';
      if (turn && step.text.trim()) turn.reply = step.text.slice(-KEPT.reply);
      break;
    case 'call':
      addCall(digest, turn, step, at);
      break;
    case 'result':
    case 'rejection':
      endCall(turn, step);
      break;
    case 'interrupt':
      if (turn) turn.interruption = { call: summary.state === 'working' ? turn.calls.at(-1)?.summary : undefined };
      summary.state = 'done';
      break;
    case 'loaded':
      addUse(digest, { kind: step.kind, path: step.path, name: step.name }, at);
      break;
    case 'hook': {
      const { event, file, name, command, blocked, ms } = step;
      const [input, output] = [step.input, step.output].map((text) => text?.slice(0, KEPT.hookText));
      addUse(digest, { kind: 'hook', path: file, event, name, command, blocked, input, output, ms }, at);
      break;
    }
    case 'usage': {
      const { inputTokens, outputTokens, credits, dollars } = step;
      digest.usageByKey[`:${step.key}`] = { inputTokens, outputTokens, credits, dollars };
      summary.model = step.model ?? summary.model;
      break;
    }
    case 'state':
      summary.state = step.state;
      break;
    case 'unknown':
      summary.unknown[`:${step.record}`] = (summary.unknown[`:${step.record}`] ?? 0) + 1;
  }
}

function addCall(
  digest: Digest,
  turn: SessionTurn | undefined,
  step: Extract<Step, { type: 'call' }>,
  at: number,
): void {
  const { summary } = digest;
  const { id, tool, action, reads } = step;
  summary.state = 'working';
  summary.toolCalls++;
  keepLatest(turn?.calls, { id, tool, summary: step.summary.slice(0, KEPT.summary) }, KEPT.calls);
  if (reads?.endsWith(SKILL_FILE)) addUse(digest, { kind: 'skill', path: reads }, at);

  for (const write of action ? writesOf(action) : []) {
    const name = relativePath(summary.root, path.resolve(summary.cwd, write.path));
    if (name.startsWith('../') || path.isAbsolute(name)) continue;
    if (summary.files.length < KEPT.files && !summary.files.includes(name)) summary.files.push(name);
    keepLatest(turn?.writes, { id, at, path: name, added: write.added, removed: write.removed }, KEPT.writes);
  }
}

function endCall(turn: SessionTurn | undefined, step: Extract<Step, { type: 'result' | 'rejection' }>): void {
  if (!turn || (step.type === 'result' && !step.failed)) return;
  const call = turn.calls.findLast(({ id }) => step.id === undefined || id === step.id);
  if (step.type === 'rejection')
    turn.rejections.push({ call: call?.summary ?? '', words: step.text.slice(0, KEPT.prompt) });
  else if (call) call.failed = true;
  const kept = turn.writes.filter(({ id }) => id === undefined || id !== call?.id);
  turn.writes.splice(0, Infinity, ...kept);
}

function addUse({ summary, turns }: Digest, use: Omit<Use, 'days' | 'blocks' | 'recent'>, at: number): void {
  const shown = use.path && displayPath(summary.root, path.resolve(summary.cwd, use.path));
  // A skill goes by its folder's name, whether a tool or a read opened it.
  const name = use.kind === 'skill' && shown ? path.posix.basename(path.posix.dirname(shown)) : use.name;
  const key = JSON.stringify(use.kind === 'skill' ? [use.kind, name] : [use.kind, shown, name, use.event, use.command]);
  const known = summary.uses[key];
  const latest = known?.recent.at(-1)?.at;
  // Steering stays loaded for the session, and a skill for the turn.
  const isRepeat =
    latest !== undefined && (use.kind === 'steering' || (use.kind === 'skill' && latest >= (turns.at(-1)?.at ?? 0)));
  const entry = (summary.uses[key] = {
    days: {},
    blocks: 0,
    recent: [],
    ...known,
    ...use,
    name,
    path: shown ?? known?.path,
  } as Use);
  if (isRepeat) return;
  const day = dayOf(new Date(at));
  entry.days[day] = (entry.days[day] ?? 0) + 1;
  entry.blocks += Number(use.blocked === true);
  keepLatest(entry.recent, { at, blocked: use.blocked }, KEPT.uses);
}

function keepLatest<Value>(list: Value[] | undefined, value: Value, limit: number): void {
  if (list && list.push(value) > limit) list.shift();
}
