import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { globBase } from '../project/globs';

export interface HarnessPlaces {
  /** A path of the project with one of these as a part may be a harness file, at any depth. */
  readonly projectNames: ReadonlySet<string>;
  /** The harness files and folders at the root and in the user's home, as absolute paths. */
  readonly paths: readonly string[];
}

/** Where a change calls for a new scan. The agents' home folders also hold transcripts, which must not be watched. */
export async function harnessPlaces(root: string): Promise<HarnessPlaces> {
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(root)))).flat();
  const paths = sources
    .flatMap((source) => Object.entries({ ...source.user, [root]: source.project ?? [] }))
    .flatMap(([folder, globs]) => globs.map((glob) => path.join(folder, globBase(glob))));
  return {
    projectNames: new Set(sources.flatMap((source) => source.project ?? []).map((glob) => glob.replace(/\/.*/, ''))),
    paths: [...new Set(paths)],
  };
}
