// A memory is a guess. These are the signs that it is stale, needless, at odds with steering, or unsafe.
import path from 'node:path';
import { CacheFile } from '../project/cache-file';
import { pace } from '../project/pace';
import type { Project } from '../project/project';
import { sha256 } from '../project/sha256';
import type { Harness } from '../rules/harness';
import { placeOf, writtenRules } from '../rules/written-rules';
import { WORTH_STORING } from './entry-cache';
import type { Memory } from './memory';
import { PresentNames } from './present-names';
import type { Flag, Signs } from './read-signs';
import { contentHash } from './record-versions';

export type { Flag };

const GONE = {
  file: (name: string) => `It names ${name}, which the project does not have.`,
  script: (name: string) => `It names \`${name}\`, a script that the project does not have.`,
  symbol: (name: string) => `It names \`${name}\`, which is nowhere in the code.`,
};

/** Reads a memory again only once it, or the steering, has changed. */
export class MemoryChecker {
  private known: { readonly steering: string; readonly signs: Map<string, Signs> } | undefined;
  private readonly names: PresentNames;

  constructor(private readonly project: Project) {
    this.names = new PresentNames(project);
  }

  /** By the memory's id, the gravest first. */
  async flags(harness: Harness, memories: readonly Memory[]): Promise<Map<string, Flag[]>> {
    const signs = await this.signsOf(harness, memories);
    const ownFiles = new Set(memories.map((memory) => memory.path?.split('/').at(-1)));
    // A global memory may speak of any project, and a brief of what is yet to be built.
    const mentionsOf = (memory: Memory) =>
      memory.scope === 'repository' && memory.type !== 'brief'
        ? (signs.get(keyOf(memory))?.mentions ?? []).filter(({ name }) => !ownFiles.has(name))
        : [];
    const isMissing = await this.names.missingAmong(memories.flatMap(mentionsOf));
    return new Map(
      memories.map((memory) => {
        const flags: Flag[] = [
          ...(signs.get(keyOf(memory))?.flags ?? []),
          ...mentionsOf(memory)
            .filter(isMissing)
            .map(({ kind, name, line }) => ({ kind: 'gone', message: GONE[kind](name), line }) as const),
        ];
        const distinct = [...new Map(flags.toReversed().map((flag) => [flag.message, flag])).values()].reverse();
        return [memory.id, distinct.sort((a, b) => Number(a.kind === 'repeats') - Number(b.kind === 'repeats'))];
      }),
    );
  }

  private async signsOf(harness: Harness, memories: readonly Memory[]): Promise<Map<string, Signs>> {
    const [signs, pause] = [new Map<string, Signs>(), pace()];
    if (memories.length === 0) return signs;
    const steering = sha256(JSON.stringify(writtenRules(harness).map((rule) => [placeOf(rule), rule.meant])));
    const file = path.join(this.project.worktreeState, 'memories', 'flags.cache');
    const stored = new CacheFile<[key: string, Signs][]>(this.project, file, steering);
    const known = this.known?.steering === steering ? this.known.signs : new Map(stored.read());
    for (const memory of memories) {
      const key = keyOf(memory);
      signs.set(key, known.get(key) ?? (await (await import('./read-signs')).readSigns(harness, memory)));
      await pause();
    }
    if ([...signs.keys()].some((key) => !known.has(key)))
      stored.write(signs.size < WORTH_STORING ? undefined : [...signs]);
    this.known = { steering, signs };
    return signs;
  }
}

function keyOf(memory: Memory): string {
  return `${contentHash(memory)} ${memory.path ?? ''}`;
}
