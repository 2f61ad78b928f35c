// Whether a part of the harness bears on a path. A folder stands for whatever may come to lie in it.
import { posix } from 'node:path';
import type { Check } from '../checks/schema';
import type { Guard } from '../guards/schema';
import type { Item } from '../harness/item';
import { globBase, pathMatcher, splitGlobList } from '../project/globs';
import { isInside } from '../project/paths';

export interface Place {
  /** From the root, which itself is `.`. */
  readonly path: string;
  readonly isFolder: boolean;
}

const IN_FOLDER = /(?:^|, )(?:when started )?in (.+)$/;

/** Steering that is loaded only on request applies to no path. */
export function steeringApplies({ applies, agents }: Item, place: Place): boolean {
  const [, folder = '.'] = IN_FOLDER.exec(applies) ?? [];
  const when = applies.replace(IN_FOLDER, '');
  if (agents.length === 0 || !meets(folder, place)) return false;
  if (!when.startsWith('for ')) return when === '' || when === 'always';
  // Some agents match a bare `*.ts` in every folder, and a rule too many does less harm than one too few.
  const globs = splitGlobList(when.slice('for '.length)).map((glob) => glob.replace(/^(!?)([^/]+)$/, '$1**/$2'));
  const within = isInside(folder, place.path) ? posix.relative(folder, place.path) || '.' : '.';
  return covers(globs, { ...place, path: within });
}

export function guardApplies(guard: Guard, place: Place): boolean {
  if (guard.mode === 'off') return false;
  switch (guard.kind) {
    case 'command':
      return false;
    case 'together':
      return covers(guard.when, place) || covers(guard.also, place);
    case 'layers':
      return guard.layers.some(({ paths }) => covers(paths, place));
    default:
      return covers(guard.paths, place);
  }
}

export function checkApplies({ files, cwd = '.' }: Check, place: Place): boolean {
  return meets(cwd, place) && covers(files, place);
}

function meets(folder: string, { path, isFolder }: Place): boolean {
  return isInside(folder, path) || (isFolder && isInside(path, folder));
}

/** No globs stand for every file. */
function covers(globs: readonly string[] = [], place: Place): boolean {
  if (pathMatcher(globs)(place.path)) return true;
  if (!place.isFolder) return false;
  const exceptions = globs.filter((glob) => glob.startsWith('!'));
  const wanted = globs.filter((glob) => !exceptions.includes(glob));
  if (place.path !== '.' && !pathMatcher(exceptions)(place.path)) return false;
  return wanted.length === 0 || wanted.some((glob) => meets(globBase(glob) || '.', place));
}
