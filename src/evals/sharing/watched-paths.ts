import path from 'node:path';
import type { Agent } from '../../agents/formats/agent';
import { globBase } from '../../project/globs';
import { CONFIG_PATH, type Project } from '../../project/project';
import { takeSnapshot } from '../arms/snapshot';

/** The harness of these agents and the tasks, as GitHub's path filters. Those have no braces, so whole folders are watched. */
export async function watchedPaths(project: Project, agents: readonly Agent[]): Promise<string[]> {
  const sources = (await Promise.all(agents.map((agent) => agent.sources(project.root)))).flat();
  const all = new Set([
    path.posix.dirname(CONFIG_PATH),
    ...agents.flatMap(({ markers, mcp }) => [...markers, mcp.file]),
    ...sources.flatMap((source) => source.project?.map(globBase) ?? []),
  ]);
  const places = [...all].filter((place) => place && ![...all].some((other) => place.startsWith(`${other}/`))).sort();
  const snapshot = await takeSnapshot(project);
  // What the harness imports or runs today.
  const named = [...(await snapshot.namesIn(snapshot.working))].filter((name) => !snapshot.isInPlace(name)).sort();
  const files = new Set(sources.flatMap((source) => source.project ?? []));
  const isFile = (place: string) => files.has(place) || /\w\.\w+$/.test(place);
  return [
    ...places.map((place) => `**/${literal(place)}${isFile(place) ? '' : '/**'}`),
    ...named.map(literal),
    ...agents.flatMap(({ workFolders = [] }) => workFolders.map((folder) => `!**/${folder}/**`)),
  ];
}

/** A filter cannot hold every character, and a `*` stands for any. */
function literal(name: string): string {
  return name.replace(/[*?+[\]!\\\s~^:]+/g, '*');
}
