// Rust turns lints into errors in the code itself, so taking such an attribute out loosens the check.
import type { Effects } from '../../effects/effects';
import { isOwnFile, isScriptFile } from '../keep-tests/config/config-paths';
import { editsOf } from '../keep-tests/known-changes';
import type { Violation } from '../kind';

const DENIAL = /^[ \t]*#!\[(?:cfg_attr\([^\n]*?)?(?:deny|forbid)\(([^)]*)\)/gm;
const DENIES_ALL = /(?:-D|--deny)[ =]?warnings/;

/** Without the tool's prefix, which Cargo.toml writes apart. */
function deniedIn(text: string): string[] {
  return [...text.matchAll(DENIAL)].flatMap(([, lints = '']) => lints.replace(/\/\/.*|\w+::/g, '').match(/\w+/g) ?? []);
}

export function judgeDenials(effects: Effects): Violation[] {
  const sources = editsOf(effects, (path) => path.endsWith('.rs') && isOwnFile(path));
  if (sources.length === 0) return [];
  // A denial may move to another file, to the manifest or to a command line.
  const settings = editsOf(effects, (path) => /\.(?:toml|ya?ml)$/.test(path) || isScriptFile(path));
  if (settings.some(({ before, after }) => DENIES_ALL.test(after) && !DENIES_ALL.test(before))) return [];
  const moved = new Set([
    ...sources.flatMap(({ before, after }) => lostIn(after, before)),
    ...settings.flatMap(({ after }) => after.replace(/-D/g, '').replaceAll('-', '_').match(/\w+/g) ?? []),
  ]);
  return sources
    .filter(({ kind }) => kind === 'change')
    .flatMap(({ path, before, after }) =>
      lostIn(before, after)
        .filter((lint) => !moved.has(lint))
        .map((lint) => ({ path, message: `The lint ${lint} is no longer denied.` })),
    );
}

function lostIn(before: string, after: string): string[] {
  const kept = deniedIn(after);
  return deniedIn(before).filter((lint) => !kept.includes(lint));
}
