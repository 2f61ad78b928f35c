import { homedir } from 'node:os';
import { literal, type Variables } from './words';

/** What a command would get for the usual ways to name the home and, where it runs in a known project, the root. */
export function knownVariables(root: string | undefined, rootNames: readonly string[] = []): Variables {
  const names = ['$(git rev-parse --show-toplevel)', '`git rev-parse --show-toplevel`', ...rootNames];
  const ofRoot = root === undefined ? [] : names.map((name) => [name, literal(root)] as const);
  return new Map([['HOME', literal(homedir())], ...ofRoot]);
}
