// Tables of edits to one small project, each with what a guard must say to it.
import assert from 'node:assert/strict';

import type { Effects } from '../../../src/effects/effects';
import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import type { Violation } from '../../../src/guards/kind';
import { turnOf } from '../judging';

type Files = Record<string, string>;
export type Changed = Record<string, string | null>;
/** A replacement in the first file, or the files that change. */
type Edit = readonly [from: string | RegExp, to: string] | Changed;

const isReplacement = (edit: Edit): edit is readonly [string | RegExp, string] => Array.isArray(edit);

export function swap(text: string, from: string | RegExp, to: string): string {
  const next = text.replace(from, () => to);
  assert.notEqual(next, text, `${String(from)} is not in the file`);
  return next;
}

export function editing(judge: (effects: Effects) => Promise<Violation[]>, files: Files) {
  const [path = '', text = ''] = Object.entries(files)[0] ?? [];
  const messagesFor = async (edit: Edit) => {
    const found = await judge(turnOf(files, isReplacement(edit) ? { [path]: swap(text, ...edit) } : edit));
    return found.map(({ message }) => message);
  };
  return {
    catches: (what: string, edit: Edit, message: RegExp) =>
      void it(`catches ${what}`, async () => assert.match((await messagesFor(edit)).join('\n'), message)),
    passes: (what: string, edit: Edit) =>
      void it(`passes ${what}`, async () => assert.deepEqual(await messagesFor(edit), [])),
  };
}

/** For pairs of a test's body before and after, which `wrap` makes a file of. */
export function rewriting(path: string, wrap: (body: string) => string) {
  const project = (from: string) => editing(judgeTests, { [path]: wrap(from) });
  const title = (from: string, to: string) => JSON.stringify(`${from} → ${to}`);
  return {
    catches: (from: string, to: string) =>
      project(from).catches(title(from, to), { [path]: wrap(to) }, /^(?:Test|The module) /),
    passes: (from: string, to: string) => project(from).passes(title(from, to), { [path]: wrap(to) }),
  };
}
