// What a guard is plainly for. A narrowing that gives this up would be a removal in disguise.
import type { Sample } from '../../effects/sample';
import type { Guard, GuardOf } from '../../guards/schema';
import { tryOn } from '../../guards/try-on';
import { violationOf } from '../../planting/violations';
import type { Project } from '../../project/project';
import type { Case } from './case';

/** Gives a test of whether another form of the guard still catches the guard's samples. */
export async function purposeOf(project: Project, guard: Guard, wrong: readonly Case[]) {
  const sample = await violationOf(project, guard);
  // A sample may happen to be one of the wrong calls. Any other will then do.
  const mayBeWrong = wrong.some(({ findings }) => findings.some(({ path }) => path === sample?.files?.[0]?.path));
  const bare: Sample[] = [];
  for (const each of guard.kind === 'command' ? bareCalls(guard) : [])
    if (await tryOn(project, guard, each)) bare.push(each);

  return async (other: Guard): Promise<boolean> => {
    for (const each of bare) if (!(await tryOn(project, other, each))) return false;
    if (!sample || (await tryOn(project, other, sample))) return true;
    return mayBeWrong && (await violationOf(project, other)) !== undefined;
  };
}

/** The command just as the guard names it, on the branches that matter most. */
function bareCalls({ program, args = [], flags = [], branches = ['main', 'master'] }: GuardOf<'command'>): Sample[] {
  return (flags.length > 0 ? flags : ['']).flatMap((flag) =>
    branches.map((branch) => ({ script: [program, ...args, flag].join(' '), branch })),
  );
}
