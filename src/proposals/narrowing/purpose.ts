// What a guard is plainly for. A narrowing that gives this up would be a removal in disguise.
import type { Sample } from '../../effects/sample';
import type { Guard } from '../../guards/schema';
import { pathMatcher, tidyGlob } from '../../project/globs';
import type { Project } from '../../project/project';
import { tryOn } from '../../guards/try-on';
import { type Case, scopeOf } from './case';

/** Gives a test of whether another form of the guard still catches its own samples. */
export async function purposeOf(project: Project, guard: Guard, cases: readonly Case[]) {
  const scope = scopeOf(guard);
  const places = (scope.some((glob) => !glob.startsWith('!')) ? scope : ['**']).map(fileFor).filter(pathMatcher(scope));
  const caught: Sample[][] = [];
  for (const choices of samplesOf(guard, places, cases))
    if (await catchesOne(project, guard, choices)) caught.push(choices);
  return async (other: Guard): Promise<boolean> => {
    if (guard.kind !== 'command' && places.length > 0 && !places.some(pathMatcher(scopeOf(other)))) return false;
    for (const choices of caught) if (!(await catchesOne(project, other, choices))) return false;
    return true;
  };
}

async function catchesOne(project: Project, guard: Guard, samples: readonly Sample[]): Promise<boolean> {
  for (const sample of samples) if (await tryOn(project, guard, sample)) return true;
  return false;
}

/** Of each list, one must stay caught. */
function samplesOf(guard: Guard, places: readonly string[], cases: readonly Case[]): Sample[][] {
  if (guard.kind === 'command') {
    const { program, args = [], flags = [], branches = ['main', 'master'] } = guard;
    return (flags.length > 0 ? flags : ['']).flatMap((flag) =>
      branches.slice(0, 2).map((branch) => [{ script: [program, ...args, flag].join(' '), branch }]),
    );
  }
  const written = (before: string | undefined, after: string | undefined) =>
    places.map((path) => ({ files: [{ path, before, after }] }));
  if (guard.kind === 'paths')
    return [written(guard.only === 'new' ? undefined : 'old', guard.only === 'deleted' ? undefined : 'new')];
  if (guard.kind !== 'content') return [];
  const matched = cases.flatMap(({ findings }) =>
    findings.flatMap(({ message }) => /^`(.*)`/.exec(message)?.[1] ?? []),
  );
  return [...new Set(matched)].slice(0, 5).map((text) => written('', `${text}\n`));
}

function fileFor(glob: string): string {
  return tidyGlob(glob)
    .replace(/\{([^,}]*)[^}]*\}/g, '$1')
    .replace(/(?<!\\)\*\*$/, 'sample.ts')
    .replace(/(?<!\\)\*\*\/|\\/g, '')
    .replace(/\*/g, 'sample');
}
