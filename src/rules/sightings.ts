import { AGENTS } from '../agents/agents';
import type { Source } from '../agents/formats/source';
import { findHarnessFiles, type Sighting } from '../harness/find-files';
import { displayPath, realPath } from '../project/paths';
import type { Project } from '../project/project';

/** Wherever an agent finds the file. */
export async function placesOf(project: Project, file: string): Promise<(Sighting & { source: Source })[]> {
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(project.root)))).flat();
  const filesOf = await findHarnessFiles(project, sources);
  return sources
    .flatMap((source) => filesOf(source).map((sighting) => ({ ...sighting, source })))
    .filter(({ foundAt }) => displayPath(project.root, realPath(foundAt)) === file);
}

/** A repository's symlink or import can make an item of any file on the machine. That does not make it ours to change. */
export async function isUsersOwn(project: Project, file: string): Promise<boolean> {
  return (await placesOf(project, file)).some(({ folder }) => folder === undefined);
}
