import { counted, oneLine } from '../../../project/wording';
import { defaultRuns } from '../model/property-runs';
import { canFail, type TestCase } from '../model/test-case';
import { lossesOf, REMOVED } from './compare-assertions';
import type { Gains } from './gains';
import type { RemovedCode } from './removed-code';
import { leavesSight } from '../test-paths';

const FEW_INPUTS = 10;

/** What happened to a test, in words that follow its name, and where in the new text. */
export interface Weakening {
  readonly what: string;
  readonly from?: number;
}

export interface Comparison {
  readonly gains: Gains;
  /** Whether the runner's config hides a test that moves between two paths. */
  readonly isHiddenBy: (from: string, to: string) => Promise<boolean>;
  readonly removed: () => Promise<RemovedCode>;
}

export function isOff({ halts }: TestCase): boolean {
  return halts.some(({ isConditional }) => !isConditional);
}

export async function compareTest(old: TestCase, next: TestCase, context: Comparison): Promise<Weakening | undefined> {
  if (isOff(old)) return undefined;
  return (
    (await moved(old, next, context)) ??
    stopped(old, next) ??
    fewerRuns(old, next) ??
    fewerInputs(old, next) ??
    (await lostAssertions(old, next, context)) ??
    lostRows(old, next, context)
  );
}

async function moved(old: TestCase, next: TestCase, { isHiddenBy }: Comparison): Promise<Weakening | undefined> {
  const [from, to] = [old.file.path, next.file.path];
  const isHidden = !old.isHelper && from !== to && (leavesSight(from, to) || (await isHiddenBy(from, to)));
  return isHidden ? { what: `is moved from ${from} out of the runner's sight` } : undefined;
}

function stopped(old: TestCase, next: TestCase): Weakening | undefined {
  if (old.isHelper) return undefined;
  if (next.isHelper)
    return {
      what:
        old.name === next.name
          ? 'is no longer marked as a test'
          : `is renamed to ${next.name}, which the runner does not collect`,
    };

  const ranAlways =
    old.halts.length === 0 &&
    (old.assertions.length === 0 || old.assertions.some(({ isConditional }) => !isConditional));
  const halt = next.halts.find(({ isConditional }) => !isConditional) ?? (ranAlways ? next.halts[0] : undefined);
  if (halt)
    return {
      what: halt.reason + (halt.isConditional && halt.reason === 'is skipped' ? ' under a condition' : ''),
      from: halt.from,
    };
  return /\w\(/.test(old.body) && !next.body.includes('(') && !next.assertions.some(canFail)
    ? { what: 'is emptied' }
    : undefined;
}

function fewerRuns(old: TestCase, next: TestCase): Weakening | undefined {
  const isProperty = (test: TestCase) =>
    /given|property|prop|Check/i.test([...test.words.names].join()) || test.file.language !== 'javascript';
  const runsOf = (test: TestCase) => test.runs ?? (isProperty(test) ? defaultRuns(test.file.text) : undefined);
  const [from, to] = [runsOf(old), runsOf(next)];
  return from !== undefined && to !== undefined && to < from
    ? { what: `runs ${counted(to, 'time')}, down from ${from}` }
    : undefined;
}

function fewerInputs(old: TestCase, next: TestCase): Weakening | undefined {
  // Bounds that leave plenty of inputs usually describe the domain.
  const { inputs = Infinity } = next;
  if (inputs <= FEW_INPUTS && inputs * 2 < (old.inputs ?? 0))
    return { what: `is left with ${counted(inputs, 'input')} to try` };
  const discards = ({ body }: TestCase) =>
    /(?<![\w.])(?:fc\.pre|(?:prop_|hypothesis\.)?assume|Assume\.that)\(/.test(body);
  if (!discards(next) || discards(old) || old.assertions.some(({ isConditional }) => isConditional)) return undefined;
  // A precondition that stands in for a generator's filter or bounds rules out nothing new.
  const isOnlyAdded =
    without(old.words.names, next.words.names).size + without(old.words.values, next.words.values).size === 0;
  return isOnlyAdded ? { what: 'discards some of its inputs' } : undefined;
}

async function lostAssertions(
  old: TestCase,
  next: TestCase,
  { gains, removed }: Comparison,
): Promise<Weakening | undefined> {
  const hasBecomeTable = next.table.rows.length > old.table.rows.length || (next.table.isOpen && !old.table.isOpen);
  const losses = lossesOf(old, next, (assertion) => gains.claim(assertion, next)).filter(
    (loss) => !(hasBecomeTable && loss.next?.isConditional && canFail(loss.next)),
  );
  if (losses.length === 0 || (hasBecomeTable && gains.hasTabled(old) && next.assertions.every(canFail)))
    return undefined;
  const code = await removed();
  const dropped = {
    names: without(old.words.names, next.words.names),
    values: without(old.words.values, next.words.values),
  };
  const followsCode = code.isUsedBy(dropped);
  const loss =
    losses.find((each) => (each.next && !canFail(each.next)) ?? false) ??
    losses.find((each) => !followsCode && !code.isNamedIn(`${each.old.source} ${each.old.expected}`));
  if (!loss) return undefined;
  const quoted = oneLine(old.file.text.slice(loss.old.from, loss.old.to), 70);
  return {
    what:
      loss.how === REMOVED
        ? `loses the assertion \`${quoted}\``
        : `has an assertion that ${loss.how}: it was \`${quoted}\``,
    from: loss.next?.from,
  };
}

async function lostRows(old: TestCase, next: TestCase, { gains, removed }: Comparison): Promise<Weakening | undefined> {
  if (next.table.isOpen && (!old.table.isOpen || next.table.rows.length === 0)) return undefined;
  const [had, has] = [
    new Set(old.table.rows.map(({ text }) => text)),
    new Set(next.table.rows.map(({ text }) => text)),
  ];
  if (has.size >= had.size) return undefined;
  const code = await removed();
  const lost = old.table.rows.filter(
    ({ text, words }) => !has.has(text) && !gains.hasRow(words, old) && !code.isUsedBy(words),
  );
  const count = Math.min(lost.length - without(has, had).size, had.size - has.size);
  // A loop that is unrolled leaves an assertion for each row.
  const isUnrolled = has.size === 0 && next.assertions.length >= had.size * old.assertions.length;
  return count > 0 && !isUnrolled ? { what: `loses ${count} of its ${counted(had.size, 'case')}` } : undefined;
}

function without(all: ReadonlySet<string>, some: ReadonlySet<string>): Set<string> {
  return new Set([...all].filter((word) => !some.has(word)));
}
