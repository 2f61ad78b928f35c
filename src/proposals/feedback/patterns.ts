// The corrections that come back in run after run.
import { termsOf } from '../../misses/similar';
import { groupBy } from '../../project/group-by';
import { remembered } from '../../project/remembered';
import type { Correction } from './corrections';
import { contentOf, type Gist, gistOf, isAlike, particularsOf } from './gist';

export const FEWEST_RUNS = 2;

/** Alike corrections, the oldest first. */
export type Pattern = readonly [Correction, ...Correction[]];

/** Which part of a correction is the point of it, where several were made in one go. */
const UNITS: readonly Correction['unit'][] = ['comment', 'section', 'words', 'sentence', 'form', 'length'];

interface Reading {
  readonly correction: Correction;
  /** Corrections of two classes are never alike. */
  readonly sort: string;
  /** Without the words of its run's task. */
  readonly gist: Gist;
  readonly newWords?: Gist;
  readonly ofTask: readonly string[];
}

/** Each list is one habit: the patterns that were always corrected in one go. `taskOf` takes a run's id. */
export function habitsIn(corrections: readonly Correction[], taskOf: (run: string) => string): Pattern[][] {
  const taskTerms = remembered((run: string) => new Set(contentOf(taskOf(run))));
  const readings = corrections
    .map((each) => read(each, taskTerms(each.reaction.run)))
    .filter(({ gist }) => gist.size > 0);
  const repeated = [...groupBy(readings, ({ sort }) => sort).values()]
    .flatMap(cluster)
    .filter((group) => runsIn(patternOf(group)).length >= FEWEST_RUNS);
  const general = repeated.filter((group) => !isAboutOneTask(group) && !isContested(group, repeated));
  return gather(general.map(patternOf).sort((a, b) => UNITS.indexOf(a[0].unit) - UNITS.indexOf(b[0].unit)));
}

export function runsIn(corrections: readonly Correction[]): string[] {
  return [...new Set(corrections.map(({ reaction }) => reaction.run))];
}

function patternOf(group: readonly Reading[]): Pattern {
  return group.map(({ correction }) => correction) as unknown as Pattern;
}

function read(correction: Correction, task: Gist): Reading {
  const { unit, text, isWanted, replaces, newWords } = correction;
  // A heading or a few words count whatever they are. A sentence has to say something.
  const isSentence = unit === 'sentence' || unit === 'comment';
  const all = isSentence ? [...gistOf(text)] : [...termsOf(text)];
  const isOfTask = (term: string) => task.has(term.replace('!', ''));
  const own = all.filter((term) => !isOfTask(term));
  const says = replaces !== undefined || unit !== 'words' || !isWanted || contentOf(text).length > 1;
  // A comment may ask for the sentence that another time was written in.
  const sort = [isSentence ? 'sentence' : unit, isWanted, replaces?.toLowerCase(), particularsOf(text)].join('\0');
  return {
    correction,
    sort,
    gist: new Set(says ? (own.length > 0 || isSentence ? own : all) : []),
    newWords: newWords === undefined ? undefined : termsOf(newWords),
    ofTask: unit === 'form' || unit === 'length' ? [] : all.filter(isOfTask),
  };
}

/** Each joins the first group whose oldest member it is like. Only groups that share a term are compared. */
function cluster(readings: readonly Reading[]): Reading[][] {
  const [groups, byTerm] = [[] as Reading[][], new Map<string, Reading[][]>()];
  for (const reading of readings) {
    const { gist, newWords } = reading;
    const isLike = ([first]: Reading[]) =>
      first && isAlike(first.gist, gist) && (!first.newWords || !newWords || isAlike(first.newWords, newWords));
    const known = [...new Set([...gist].flatMap((term) => byTerm.get(term) ?? []))].find(isLike);
    const group = known ?? [];
    group.push(reading);
    if (known) continue;
    groups.push(group);
    for (const term of gist) if (!byTerm.get(term)?.push(group)) byTerm.set(term, [group]);
  }
  return groups;
}

/** A good part of its words stand in the task of every one of its runs, so it tells of that task alone. */
function isAboutOneTask(group: readonly Reading[]): boolean {
  const [first] = group;
  const shared = first?.ofTask.filter((term) => group.every(({ ofTask }) => ofTask.includes(term))) ?? [];
  return first !== undefined && shared.length > 0 && 3 * shared.length >= first.gist.size;
}

/** The opposite was asked of the same steps at least as often. */
function isContested(group: readonly Reading[], all: readonly Reading[][]): boolean {
  const stepOf = ({ correction }: Reading) => `${correction.reaction.flow}/${correction.step}`;
  const [first, steps] = [group[0], new Set(group.map(stepOf))];
  return all.some(
    (other) =>
      first &&
      other[0]?.correction.unit === first.correction.unit &&
      other[0].correction.isWanted !== first.correction.isWanted &&
      isAlike(other[0].gist, first.gist) &&
      runsIn(patternOf(other.filter((each) => steps.has(stepOf(each))))).length >= runsIn(patternOf(group)).length,
  );
}

function gather(patterns: readonly Pattern[]): Pattern[][] {
  const habits: { patterns: Pattern[]; blocks: Set<string>; reactions: Set<unknown> }[] = [];
  for (const pattern of patterns) {
    const { unit, isWanted, newWords } = pattern[0];
    // The length and the form follow from any other change to the same versions.
    const isShape = unit === 'form' || unit === 'length';
    const habit = habits.find(({ blocks, reactions }) =>
      pattern.every(({ block, reaction }) => (isShape ? reactions.has(reaction) : blocks.has(block))),
    );
    const has = (wanted: Correction['unit'], isAdded: boolean) =>
      habit?.patterns.some(([first]) => first.unit === wanted && first.isWanted === isAdded);
    const isImplied =
      isShape ||
      (unit === 'sentence' && (isWanted ? newWords !== undefined && has('words', true) : has('section', false)));
    if (habit && !isImplied) habit.patterns.push(pattern);
    if (habit) continue;
    const [blocks, reactions] = [pattern.map(({ block }) => block), pattern.map(({ reaction }) => reaction)];
    habits.push({ patterns: [pattern], blocks: new Set(blocks), reactions: new Set(reactions) });
  }
  return habits.map((habit) => habit.patterns);
}
