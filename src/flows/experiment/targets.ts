// The files that a loop names as its agent's to change.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entryAt, isFile } from '../../project/file-kind';
import { git, splitNames } from '../../project/git';
import { isInside, realPath, relativePath } from '../../project/paths';
import type { Project } from '../../project/project';
import { listed } from '../../project/wording';
import { type Flow, nameOfPlace } from '../definitions/flow';
import { kitFolder } from '../definitions/kit-config';

/** Where a definition's paths and commands start, from the root. */
export function baseOf(project: Project, flow: Flow): string {
  return (flow.origin === 'kit' && kitFolder(project)) || '.';
}

/** A path is taken as it is, even if git ignores it or it looks like a glob. A symlink stands for its file. */
export async function filesMatching(project: Project, patterns: readonly string[], base = '.'): Promise<string[]> {
  const { root } = project;
  const at = (name: string) => path.resolve(root, base, name);
  const specs = patterns.map((each) => (entryAt(at(each)) ? `:(literal)${each}` : each));
  const listing = ['-C', base, 'ls-files', '-z', '-co', '--exclude-standard', '--', ...specs];
  const names = [...splitNames(await git(project, listing)), ...patterns];
  const files = names.map((name) => realPath(at(name))).filter((file) => isInside(root, file) && isFile(file));
  return [...new Set(files.map((file) => relativePath(root, file)))].filter(
    (file) => !/(?:^|\/)\.git(?:\/|$)/i.test(file),
  );
}

/** Throws where they match nothing. `only` is the flag --target, which narrows what the definition names. */
export async function targetsOf(
  project: Project,
  flow: Flow,
  patterns: readonly string[],
  only?: string,
): Promise<string[]> {
  const declared = patterns.length > 0 ? await filesMatching(project, patterns, baseOf(project, flow)) : undefined;
  if (declared?.length === 0)
    throw new MisslogError(`${nameOfPlace(flow)}: "target" matches no file. It is ${listed(patterns)}.`);
  if (only === undefined) return declared ?? [];
  const allowed = declared && new Set(declared);
  const chosen = (await filesMatching(project, [only])).filter((file) => allowed?.has(file) ?? true);
  if (chosen.length > 0) return chosen;
  throw new MisslogError(`--target is "${only}", which is no file that "${flow.name}" may change.`);
}
