import type { Guard } from '../../guards/schema';
import { oneLine } from '../../project/wording';
import type { Review } from '../reviewer/review';

export const TASK_FILE = 'task.md';
export const HIDDEN_FILE = 'hidden.patch';
export const SOLUTION_FILE = 'solution.patch';

export type Grader =
  /** `timeout` is in seconds. */
  | { readonly kind: 'run'; readonly command: string; readonly cwd?: string; readonly timeout: number }
  /** `guard` comes from the user's own config, so neither an arm nor an agent can weaken it. */
  | { readonly kind: 'guard'; readonly id: string; readonly guard: Guard }
  | { readonly kind: 'changed' | 'unchanged'; readonly paths: readonly string[] }
  | { readonly kind: 'model' | 'person'; readonly question: string };

export interface Task {
  /** Its folder's name. A case of a review task adds its own: `layers/breach`. */
  readonly name: string;
  /** Of its task.md, from the root. */
  readonly path: string;
  readonly request: string;
  readonly graders: readonly Grader[];
  readonly misses: readonly number[];
  /** Any name of a commit. */
  readonly base?: string;
  readonly holdout: boolean;
  /** The patches, ready for `git apply`. */
  readonly hidden?: Buffer;
  readonly solution?: Buffer;
  /** The agent then reviews a change, and its findings are graded in place of the workspace. */
  readonly review?: Review;
  /** Changes with all of the above but the name and path, and not with the way that a file was saved. */
  readonly digest: string;
}

/** As it is written in task.md: `run: npm test`. */
export function graderLabel(grader: Grader): string {
  return `${grader.kind}: ${oneLine(subjectOf(grader))}`;
}

function subjectOf(grader: Grader): string {
  if (grader.kind === 'run') return grader.cwd ? `${grader.command} (in ${grader.cwd})` : grader.command;
  if (grader.kind === 'guard') return grader.id;
  return 'paths' in grader ? grader.paths.join(', ') : grader.question;
}
