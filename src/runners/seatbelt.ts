import type { Walls } from '../agents/formats/headless';
import { rulesOf } from './walls';

/** Names can still be looked up in a hidden folder, or no path through it would resolve. */
const RULES: Record<keyof Walls, string> = {
  hidden: 'deny file-read-data file-write*',
  readable: 'allow file-read-data',
  writable: 'allow file-read-data file-write*',
};

const OPENING = [
  '(version 1)',
  '(allow default)',
  '(deny file-write*)',
  '(allow file-write* (subpath "/dev"))',
  // Reading the keychain takes a lock there.
  '(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/C/mds(/|$)"))',
];

/** The arguments of `sandbox-exec` before a command. Paths are parameters, so that none is read as a rule. */
export function seatbeltArgs(walls: Walls): string[] {
  const rules = rulesOf(walls);
  const profile = [...OPENING, ...rules.map(([access], index) => `(${RULES[access]} (subpath (param "P${index}")))`)];
  return ['-p', profile.join('\n'), ...rules.flatMap(([, file], index) => ['-D', `P${index}=${file}`]), '--'];
}
