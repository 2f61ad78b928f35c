import { messageOf, MisslogError } from '../project/errors';
import type { Finding } from '../project/finding';
import { groupBy } from '../project/group-by';
import { lineEndOf } from '../project/lines';
import { orNothing } from '../project/or-nothing';
import { absolutePath, isInside, realPath } from '../project/paths';
import type { FileEdit, Plan } from '../project/plan';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { counted } from '../project/wording';
import { languageOf } from '../syntax/parse';
import { keepFastCheck } from './fast-check';
import { keepHypothesis } from './hypothesis';
import type { Counterexample, KeptTest } from './kept-test';
import { descendants, Source } from './source';

/** What became of one input. */
export interface Outcome {
  readonly path: string;
  readonly test: string;
  readonly input: string;
  readonly state: 'kept' | 'already kept' | 'not kept';
  /** The name of the regular test. */
  readonly name?: string;
  /** Why it is not kept. */
  readonly reason?: string;
  /** Why the regular test may not show the bug. */
  readonly warning?: string;
}

export interface Keeping {
  readonly plan: Plan;
  readonly outcomes: readonly Outcome[];
}

/** Adds a regular test for each counterexample of these findings. Nothing that a file already holds is changed. */
export async function planKeeping(project: Project, findings: readonly Finding[]): Promise<Keeping> {
  const [edits, outcomes]: [FileEdit[], Outcome[]] = [[], []];
  for (const [path, own] of groupBy(findings, ({ path: name, counterexample }) =>
    name && counterexample ? name : [],
  )) {
    // A check's output may name any file.
    const file = realPath(absolutePath(project.root, path));
    const before = isInside(project.root, file) ? (orNothing(() => readText(file)) ?? null) : null;
    let after = before;
    // From the end of the file up, so that the lines of the rest stay true.
    for (const { line, counterexample } of own.toSorted((a, b) => (b.line ?? 0) - (a.line ?? 0))) {
      const { test = '', inputs = [] } = counterexample ?? {};
      for (const input of inputs) {
        try {
          if (after === null)
            throw new MisslogError('Its file is gone, cannot be read, or lies outside the repository.');
          const { text, ...kept } = await withKeptTest(path, after, { test, line: line ?? 0, input });
          outcomes.push({ path, test, input, ...kept, state: text === after ? 'already kept' : 'kept' });
          after = text;
        } catch (error) {
          if (!(error instanceof MisslogError)) throw error;
          outcomes.push({ path, test, input, state: 'not kept', reason: messageOf(error) });
        }
      }
    }
    if (after !== before) edits.push({ path, before, after });
  }
  const count = outcomes.filter(({ state }) => state === 'kept').length;
  return { plan: { title: `Keep ${counted(count, 'counterexample')}`, edits }, outcomes };
}

export function describeOutcome({ path, test, state, name, reason, warning }: Outcome): string {
  if (reason) return `${path}: the input of "${test}" cannot be kept. ${reason}`;
  return `${path}: ${state} as "${name}".${warning ? ` ${warning}` : ''}`;
}

async function withKeptTest(
  path: string,
  original: string,
  failure: Counterexample,
): Promise<{ name: string; warning?: string; text: string }> {
  // The parsers know neither a byte order mark nor a carriage return.
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  const source = await Source.parse(path, original.slice(mark.length).replaceAll('\r\n', '\n'));
  const { addition, ...kept }: KeptTest =
    languageOf(path) === 'python'
      ? await keepHypothesis(source, failure)
      : await keepFastCheck(source, failure, /\.[cm]?tsx?$/.test(path));
  if (!addition) return { ...kept, text: original };

  const { at, text } = addition;
  const faultsIn = ({ top }: Source) => descendants(top).filter(({ type }) => type.isError).length;
  const longer = await Source.parse(path, source.text.slice(0, at) + text + source.text.slice(at));
  if (faultsIn(source) === 0 && faultsIn(longer) > 0)
    throw new MisslogError('Its test is written in a way that cannot be copied.');
  let offset = mark.length;
  for (let seen = 0; seen < at; seen++) offset += original.startsWith('\r\n', offset) ? 2 : 1;
  return {
    ...kept,
    text: original.slice(0, offset) + text.replaceAll('\n', lineEndOf(original)) + original.slice(offset),
  };
}
