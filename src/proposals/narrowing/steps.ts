// The ways to let one call pass, from the exact to the general. Each is only a guess until it has been tried.
import { posix } from 'node:path';
import { matchesIn } from '../../guards/content-guard';
import type { Guard, GuardOf } from '../../guards/schema';
import { escapeGlob, globBase, pathMatcher } from '../../project/globs';
import { orNothing } from '../../project/or-nothing';
import { listed } from '../../project/wording';
import { type Case, scopeOf } from './case';
import { commandSteps } from './command-steps';
import { COSTS, type Step } from './step';

const ONLY = {
  existing: 'new files',
  'by-hand': 'what a generator writes',
  new: 'every file that exists',
  deleted: 'all but a deletion',
};

/** `guarded` are the project's files in the guard's scope. */
export function stepsFor(guard: Guard, wrong: Case, guarded: readonly string[]): Step[] {
  if (guard.kind === 'command') return wrong.effects ? commandSteps(guard, wrong.effects) : [];
  const places = placeSteps(guard, wrong, guarded);
  switch (guard.kind) {
    case 'paths':
      return [...places, ...(guard.only ? [] : extentSteps(guarded))];
    case 'content':
      return [...places, ...textSteps(guard, wrong)];
    case 'together':
      return [...places, ...companionSteps(guard, wrong)];
    case 'layers':
      return [...places, importStep(wrong)];
    default:
      return places;
  }
}

/** The files themselves, those of their type in each folder above them, and each such folder. */
function placeSteps(guard: Guard, { findings }: Case, guarded: readonly string[]): Step[] {
  const files = findings.flatMap(({ path }) => path ?? []);
  // Such a guard gives up a whole file where one line or import would do.
  const perFile = guard.kind === 'content' || guard.kind === 'layers' ? COSTS.general : COSTS.exact;
  const step = (globs: readonly string[], cost: number): Step => ({
    field: guard.kind === 'layers' ? 'except' : guard.kind === 'together' ? 'when' : 'paths',
    add: guard.kind === 'layers' ? [{ paths: globs }] : globs.map((glob) => `!${glob}`),
    passes: listed(globs),
    cost,
  });
  const general = (globs: string[]) =>
    step([...new Set(globs)], perFile * (COSTS.related + guarded.filter(pathMatcher(globs)).length));
  const depth = Math.min(...files.map((file) => file.split('/').length - 1));
  const folders = Array.from({ length: files.length > 0 ? depth : 0 }, (_none, index) =>
    files.map((file) => escapeGlob(file.split('/', depth - index).join('/'))),
  );
  return [
    step(files.map(escapeGlob), perFile * files.length),
    ...folders.flatMap((above) => [
      general(above.map((folder, index) => `${folder}/**/*${escapeGlob(posix.extname(files[index] ?? ''))}`)),
      general(above.map((folder) => `${folder}/**`)),
    ]),
  ];
}

function extentSteps(guarded: readonly string[]): Step[] {
  return Object.entries(ONLY).map(([only, passes]) => {
    const cost = COSTS.general + (only === 'existing' ? 0 : guarded.length);
    return { field: 'only', set: only, passes, cost, isPattern: true };
  });
}

function textSteps({ match, only }: GuardOf<'content'>, { effects, findings }: Case): Step[] {
  if (!effects) return [];
  const linesIn = (text?: string) => orNothing(() => matchesIn(text ?? '', match).map(({ key }) => key)) ?? [];
  const lines = effects.changes
    .filter((change) => findings.some(({ path }) => path === change.path))
    .flatMap((change) => (change.after() === undefined ? (change.fragments ?? []) : [change]))
    .flatMap(({ before, after }) => {
      const old = new Set(linesIn(before()));
      return linesIn(after()).filter((line) => line !== '' && !old.has(line));
    });
  const whole = match.includes('|') ? `(?:${match})` : match;
  const bounded = { [`\\b${whole}`]: 'ends', [`${whole}\\b`]: 'starts', [`\\b${whole}\\b`]: 'is part of' };
  return [
    {
      field: 'except',
      add: [...new Set(lines)],
      passes: listed([...new Set(lines)].map((line) => `the line \`${line}\``)),
      cost: COSTS.exact * new Set(lines).size,
    },
    ...(only ? [] : [{ field: 'only', set: 'code', passes: 'comments and strings', cost: COSTS.related }]),
    ...Object.entries(bounded).map(([set, does]) => {
      return { field: 'match', set, passes: `a match that ${does} a longer word`, cost: COSTS.related };
    }),
  ];
}

/** The turn may have brought the companion after all, in a file like those that the guard names. */
function companionSteps(guard: GuardOf<'together'>, { effects }: Case): Step[] {
  const [isTrigger, top] = [pathMatcher(scopeOf(guard)), (file: string) => file.split('/')[0]];
  return (effects?.changes ?? [])
    .filter(({ path, kind }) => kind !== 'delete' && !isTrigger(path))
    .filter(({ path }) => guard.also.some((glob) => top(globBase(glob)) === top(path)))
    .map(({ path }) => ({
      field: 'also',
      add: [escapeGlob(path)],
      passes: `a change that comes with one to ${path}`,
      // Every file stays under the rule.
      cost: COSTS.slight,
    }));
}

function importStep({ findings, effects }: Case): Step {
  const found = (effects ? findings : []).flatMap(({ path, message }) => {
    const name = / imports (.+) from "/.exec(message)?.[1];
    return path && name ? [{ path, name }] : [];
  });
  return {
    field: 'except',
    add: found.map(({ path, name }) => ({ paths: [escapeGlob(path)], imports: [name] })),
    passes: listed(found.map(({ path, name }) => `the import of ${name} in ${path}`)),
    cost: COSTS.exact * found.length,
  };
}
