import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { isFolder } from '../project/file-kind';
import { groupBy } from '../project/group-by';
import { displayPath, isInside, realPath } from '../project/paths';

interface SkillFolder {
  /** From the root, behind any symlink. */
  readonly path: string;
  readonly readers: readonly string[];
}

/** Every folder of the project from which some agent loads skills. */
export async function skillFolders(root: string): Promise<SkillFolder[]> {
  const perAgent = await Promise.all(
    AGENTS.map(async ({ id, ...agent }) =>
      (await agent.sources(root))
        .flatMap(({ kind, project = [] }) => (kind === 'skill' ? project : []))
        .map((glob) => ({ id, folder: realPath(path.join(root, glob.slice(0, glob.indexOf('/*')))) })),
    ),
  );
  return [...groupBy(perAgent.flat(), ({ folder }) => folder)]
    .filter(([folder]) => isInside(root, folder))
    .map(([folder, own]) => ({ path: displayPath(root, folder), readers: [...new Set(own.map(({ id }) => id))] }));
}

/** The fewest that reach these agents. Of equals, those that the project has, and then those that most agents read. */
export function fewestReaching(
  root: string,
  folders: readonly SkillFolder[],
  agents: readonly string[],
): SkillFolder[] {
  const reaches = (choice: readonly SkillFolder[]) =>
    agents.filter((id) => choice.some(({ readers }) => readers.includes(id))).length;
  const existing = new Set(folders.filter((folder) => isFolder(path.join(root, folder.path))));
  const merit = (choice: readonly SkillFolder[]) =>
    choice.reduce((sum, folder) => sum + folder.readers.length + (existing.has(folder) ? 100 : 0), 0);
  const choices = folders.reduce<SkillFolder[][]>(
    (all, folder) => all.flatMap((each) => [each, [...each, folder]]),
    [[]],
  );
  return choices.sort((a, b) => reaches(b) - reaches(a) || a.length - b.length || merit(b) - merit(a))[0] ?? [];
}
