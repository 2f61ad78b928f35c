import type { CheckDraft } from '../checks/schema';

export interface Candidate {
  readonly id: string;
  readonly check: CheckDraft;
  /** A form that runs only the tests near the changed files, for a suite that is too slow for every stop. */
  readonly related?: Pick<CheckDraft, 'run' | 'files'>;
}

export interface Folder {
  has(...names: string[]): boolean;
  read(name: string): string;
  list(name: string): string[];
}

const FIXES = {
  types: 'Fix the code so that the types agree. Add no casts and no ignore comments.',
  lint: 'Fix the code. Do not switch the rule off.',
  tests: 'Fix the code. Do not weaken, skip or delete a test.',
};

export function onSave(id: 'types' | 'lint', run: string, files: string[]): Candidate {
  return { id, check: { run, on: ['save', 'stop'], files, fix: FIXES[id] } };
}

export function tests(run: string, related?: Candidate['related']): Candidate {
  return { id: 'tests', check: { run, on: ['stop'], fix: FIXES.tests }, related };
}
