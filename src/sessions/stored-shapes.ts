// The index is too large to copy through a schema at every query. These test what its readers rely on.
import { isRecord } from '../project/jsonc';
import { type Digest, isTime, type Summary } from './digest';

export interface Contents {
  readonly summaries: Summary[];
  /** Transcripts of other repositories, which are never opened again while the worktrees stay the same. */
  readonly foreign: string[];
  readonly roots: string[];
}

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === 'string';
const number: Test = (value) => typeof value === 'number';
const time: Test = (value) => value === 0 || isTime(value);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const list =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const record =
  (test: Test): Test =>
  (value) =>
    isRecord(value) && Object.values(value).every(test);

function object(members: Record<string, Test>): Test {
  const tests = Object.entries(members);
  return (value) => isRecord(value) && tests.every(([key, test]) => test(value[key]));
}

const use = object({
  kind: text,
  path: optional(text),
  event: optional(text),
  days: record(number),
  blocks: number,
  recent: list(object({ at: time })),
});
const summary = object({
  agent: text,
  id: text,
  file: text,
  format: number,
  root: text,
  cwd: text,
  stamp: text,
  title: optional(text),
  state: text,
  startedAt: time,
  lastAt: time,
  prompts: number,
  toolCalls: number,
  usage: record(number),
  files: list(text),
  uses: record(use),
  unknown: record(number),
});
const turn = object({
  at: time,
  prompt: text,
  reply: text,
  calls: list(object({ tool: text, summary: text })),
  writes: list(object({ at: time, path: text, added: list(text), removed: list(text) })),
  rejections: list(object({ call: text, words: text })),
});
const contents = object({ summaries: list(summary), foreign: list(text), roots: list(text) });
const digest = object({
  summary,
  turns: list(turn),
  offset: number,
  seam: text,
  memory: isRecord,
  usageByKey: record(record(number)),
});

export function isContents(stored: unknown): stored is Contents {
  return contents(stored);
}

export function isDigest(stored: unknown): stored is Digest {
  return digest(stored);
}
