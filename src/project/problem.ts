import type { Plan } from './plan';

/** Something wrong in a file that Misslog reads. Readers return problems beside their result, and never throw them. */
export interface Problem {
  readonly path: string;
  readonly line: number;
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: string;
  /** Offered only where the repair is certain. It is planned on request, as some repairs have to ask git. */
  readonly repair?: Repair;
  /** The command that ends it, where no edit would. */
  readonly remedy?: 'accept' | 'set-up' | 'doctor';
}

export interface Repair {
  readonly title: string;
  edits(): Plan['edits'] | Promise<Plan['edits']>;
}

export function distinctProblems(problems: readonly Problem[]): Problem[] {
  return [
    ...new Map(problems.map((problem) => [`${problem.path}:${problem.line}:${problem.message}`, problem])).values(),
  ];
}

export async function planRepair(problem: Problem, repair: Repair): Promise<Plan> {
  return { title: `${repair.title}: ${problem.path}`, edits: await repair.edits() };
}
