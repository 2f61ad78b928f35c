import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { TranscriptFolder } from '../agents/formats/transcript';
import { entriesIn, isFile, isFolder } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { isInside, realPath } from '../project/paths';
import { findProject, type Project } from '../project/project';
import { readText } from '../project/text-file';

export interface Store extends TranscriptFolder {
  readonly agent: string;
  readonly formatIndex: number;
}

/** The folders of all the clone's worktrees. */
export function rootsOf({ root, gitDir }: Project): string[] {
  if (!gitDir) return [root];
  const linked = entriesIn(path.join(gitDir, 'worktrees')).flatMap(({ name }) => {
    const pointer = orNothing(() => readText(path.join(gitDir, 'worktrees', name, 'gitdir')))?.trim();
    return pointer ? [path.dirname(path.resolve(gitDir, 'worktrees', name, pointer))] : [];
  });
  const main = path.basename(gitDir) === '.git' ? [path.dirname(gitDir)] : [];
  return [...new Set([root, ...main, ...linked].map(realPath))].sort();
}

/** The worktree in which a session ran. A repository inside this one has sessions of its own. */
export function rootHolding(project: Project, roots: readonly string[], cwd: string): string | undefined {
  // A home that is shared with another system holds paths that are none here.
  if (!path.isAbsolute(cwd)) return undefined;
  const real = realPath(cwd);
  const root = roots.findLast((each) => isInside(each, real));
  return root && (real === root || !isFolder(real) || findProject(real).gitDir === project.gitDir) ? root : undefined;
}

export async function storesOf(roots: readonly string[]): Promise<Store[]> {
  const stores = AGENTS.map(async (agent) => {
    const { formats } = await agent.transcripts();
    return formats.flatMap((format, formatIndex) =>
      format.folders(roots, agent.homeFolder()).map((folder): Store => ({
        folder: folder.folder,
        enters: (name) => folder.enters(name),
        holds: (name) => folder.holds(name),
        agent: agent.id,
        formatIndex,
      })),
    );
  });
  return (await Promise.all(stores)).flat();
}

/** A folder that links lead to is entered once, since they can form loops. */
export function transcriptsIn(store: TranscriptFolder, below = '', linked = new Set<string>()): string[] {
  return entriesIn(path.join(store.folder, below)).flatMap((entry) => {
    const name = below + entry.name;
    const [file, isLink] = [path.join(store.folder, name), entry.isSymbolicLink()];
    if (entry.isFile() || (isLink && isFile(file))) return store.holds(name) ? file : [];
    if (!(entry.isDirectory() || (isLink && isFolder(file))) || !store.enters(name)) return [];
    return isLink && linked.size === linked.add(realPath(file)).size ? [] : transcriptsIn(store, `${name}/`, linked);
  });
}
