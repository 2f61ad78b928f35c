import { posix } from 'node:path';
import { pathMatcher, tidyGlob } from '../project/globs';

/** Paths that the globs match and that no file has yet. Where the globs leave the name open, each ending is tried. */
export function inventPaths(globs: readonly string[], files: readonly string[], endings: readonly string[]): string[] {
  const matches = pathMatcher(globs);
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(tidyGlob);
  const beside = files
    .filter(matches)
    .slice(0, 3)
    .map((file) => posix.dirname(file));
  const spelled = (wanted.length > 0 ? wanted : ['**']).flatMap((glob) => {
    const name = spell(glob);
    const isOpen = glob.endsWith('*') && !/[^/*]\*$/.test(glob);
    const inside = endings.map((ending) => (isOpen ? name + ending : `${name}/planted${ending}`));
    return posix.extname(name) || posix.basename(name).startsWith('.') ? [name, ...inside] : [...inside, name];
  });
  const paths = [
    ...spelled,
    ...beside.flatMap((folder) => endings.map((ending) => posix.join(folder, `planted${ending}`))),
  ];
  const isFree = (name: string) =>
    !files.some((file) => file === name || file.startsWith(`${name}/`) || name.startsWith(`${file}/`));
  return [...new Set(paths)].filter((name) => isPlain(name) && matches(name) && isFree(name));
}

/** A glob may spell out a way up, or what no file can be called. */
function isPlain(name: string): boolean {
  return !name.includes('\0') && name.split('/').every((part) => part !== '' && part !== '..');
}

function spell(glob: string): string {
  return glob
    .replace(/(?<!\\)\{([^,{}]*)[^{}]*\}/g, '$1')
    .replace(/\\(.)|\*\*\/|\*+|\?|\[([!^]?)(.)[^\]]*\]/g, (sign, escaped?: string, not?: string, first?: string) => {
      if (escaped ?? first) return escaped ?? (not ? '_' : (first ?? ''));
      return sign === '**/' ? '' : sign === '?' ? 'a' : 'planted';
    });
}
