import path from 'node:path';
import { MisslogError } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { isInside, realPath } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';

/** Where the page may be written. `out` is from the root. */
export function pageFile({ root, worktreeState }: Project, out: string | undefined): string {
  if (out === undefined) return path.join(worktreeState, 'report.html');
  const file = path.resolve(root, out);
  const real = realPath(file);
  if (isFolder(file)) throw new MisslogError(`--out takes a file, and ${file} is a folder.`);
  // A person may name any place. A symlink that came with the repository may not choose one for them.
  if (isInside(root, file) && !isInside(root, real))
    throw new MisslogError(`${out} leads outside the repository, so Misslog will not write it.`);
  if (!/\.html?$/i.test(real) && !/^$|Misslog report<\/title>/.test(readText(real) ?? ''))
    throw new MisslogError(`${out} is not a page, and --out would overwrite it. Choose a name that ends in .html.`);
  return file;
}
