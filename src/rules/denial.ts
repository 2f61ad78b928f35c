// A guard in the few terms that the agents' own rules know. Nobody can allow a call that one of those refuses, so it
// must refuse no more than the guard does.
import path from 'node:path';
import type { Denial } from '../agents/formats/rules';
import type { GuardDraft } from '../guards/schema';
import { isFlag } from '../shell/options';
import { nativeGlobs } from './native-globs';
import { plainLine } from './rule-text';

const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./-]+$/u;
const PLAIN_GLOB = /^(?!\.\.\/|~)[\p{L}\p{M}\p{N}_@%+=.*/ -]+$/u;
/** Their rules match text, and would take a message that mentions a flag for the flag. */
const TAKES_PROSE = /^(?:gh|echo|printf|git(?:$| (?:commit|tag|merge|stash|notes|log)))\b/;

export function denialOf(root: string, guard: GuardDraft): Denial | undefined {
  if ((guard.mode ?? 'block') !== 'block') return undefined;
  if (guard.kind === 'command') return ofCommand(guard);
  if (guard.kind !== 'paths' || guard.only || guard.paths.some((pattern) => pattern.startsWith('!'))) return undefined;
  const globs = nativeGlobs(root, guard.paths);
  return globs.length > 0 && globs.every((glob) => PLAIN_GLOB.test(glob)) ? { kind: 'paths', globs } : undefined;
}

function ofCommand(guard: Extract<GuardDraft, { kind: 'command' }>): Denial | undefined {
  const [program = '', ...leading] = guard.program?.trim().split(/\s+/) ?? [];
  if (guard.match !== undefined || guard.branches || guard.except?.length) return undefined;
  const required = [path.basename(program), ...leading, ...(guard.args ?? [])];
  const operands = required.filter((word) => !isFlag(word));
  // Further words are mostly subcommands, but the branch of a push stands behind its remote.
  const words = operands[0] === 'git' && operands[1] === 'push' ? operands.slice(0, 2) : operands;
  const anywhere = [...operands.slice(words.length), ...required.filter(isFlag)].map((word) => [word]);
  const [later = [], ...more] = [...anywhere, guard.flags ?? []].filter((choices) => choices.length > 0);
  if (more.length > 0 || ![...words, ...later].every((word) => PLAIN_WORD.test(word))) return undefined;
  if (later.length > 0 && TAKES_PROSE.test(words.join(' '))) return undefined;
  const reason = plainLine(guard.fix ?? '') || 'This command is not allowed here.';
  return { kind: 'command', words, later, reason };
}
