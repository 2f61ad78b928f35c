// A memory is a guess. These are the signs that it is stale, needless, at odds with steering, or unsafe.
import { setImmediate } from 'node:timers/promises';
import { maskSecrets } from '../inbox/mask-secrets';
import { lineAt } from '../project/lines';
import type { Project } from '../project/project';
import { oneLine } from '../project/wording';
import type { Harness } from '../rules/harness';
import { placeOf } from '../rules/written-rules';
import { isOrder } from '../steering/claims';
import { type Sentence, sentencesIn } from '../steering/sentences';
import { rulesTouchedBy } from './against-steering';
import type { Memory } from './memory';
import { type Mention, mentionsIn } from './mentions';
import { PresentNames } from './present-names';

export interface Flag {
  readonly kind: 'secret' | 'contradicts' | 'gone' | 'repeats';
  readonly message: string;
  /** In the memory's content. */
  readonly line: number;
  /** The sentence of steering that it is about. */
  readonly rule?: { readonly path: string; readonly line: number };
}

interface Reading {
  readonly sentences: readonly Sentence[];
  readonly mentions: readonly Mention[];
  readonly secretAt?: number;
}

const GONE = {
  file: (name: string) => `It names ${name}, which the project does not have.`,
  script: (name: string) => `It names \`${name}\`, a script that the project does not have.`,
  symbol: (name: string) => `It names \`${name}\`, which is nowhere in the code.`,
};

/** Keeps what it has read of each text, for a caller that stays open. */
export class MemoryChecker {
  private readings = new Map<string, Reading>();
  private readonly names: PresentNames;

  constructor(project: Project) {
    this.names = new PresentNames(project);
  }

  /** By the memory's id, the gravest first. */
  async flags(harness: Harness, memories: readonly Memory[]): Promise<Map<string, Flag[]>> {
    const readings = new Map<string, Reading>();
    for (const [position, { content }] of memories.entries()) {
      if (position % 100 === 0) await setImmediate();
      readings.set(content, readings.get(content) ?? this.readings.get(content) ?? (await read(content)));
    }
    this.readings = readings;
    const ownFiles = new Set(memories.map(({ path }) => path?.split('/').at(-1)));
    // A global memory may speak of any project, and a brief of what is yet to be built.
    const mentionsOf = ({ scope, type, content }: Memory) =>
      scope === 'repository' && type !== 'brief'
        ? (readings.get(content)?.mentions ?? []).filter(({ name }) => !ownFiles.has(name))
        : [];
    const isMissing = await this.names.missingAmong(memories.flatMap(mentionsOf));
    return new Map(
      memories.map((memory) => {
        const { sentences = [], secretAt } = readings.get(memory.content) ?? {};
        const flags: Flag[] = [
          ...(secretAt ? [{ kind: 'secret', message: 'It seems to hold a secret.', line: secretAt } as const] : []),
          ...sentences.flatMap((sentence) => againstSteering(harness, memory, sentence)),
          ...mentionsOf(memory)
            .filter(isMissing)
            .map(({ kind, name, line }) => ({ kind: 'gone', message: GONE[kind](name), line }) as const),
        ];
        const distinct = [...new Map(flags.toReversed().map((flag) => [flag.message, flag])).values()].reverse();
        return [memory.id, distinct.sort((a, b) => Number(a.kind === 'repeats') - Number(b.kind === 'repeats'))];
      }),
    );
  }
}

async function read(content: string): Promise<Reading> {
  const isHeading = ({ start }: Sentence) => content[content.lastIndexOf('\n', start) + 1] === '#';
  const sentences = sentencesIn(content).filter(
    (each) => (!isHeading(each) && /\s|\P{ASCII}/u.test(each.meant)) || isOrder(each.meant),
  );
  const masked = await maskSecrets(content);
  let same = 0;
  while (same < content.length && content[same] === masked[same]) same++;
  return {
    sentences,
    mentions: mentionsIn(content),
    secretAt: masked === content ? undefined : lineAt(content, same),
  };
}

function againstSteering(harness: Harness, { path }: Memory, { meant, line }: Sentence): Flag[] {
  const { contradicts, repeats } = rulesTouchedBy(harness, meant);
  // Steering may import the memory's own file.
  const rule = [...contradicts, ...repeats].find(({ item }) => item.path !== path);
  if (!rule) return [];
  const kind = contradicts.includes(rule) ? 'contradicts' : 'repeats';
  const message = `It ${kind === 'repeats' ? kind : 'seems to contradict'} ${placeOf(rule)}: "${oneLine(rule.meant, 120)}"`;
  return [{ kind, message, line, rule: { path: rule.item.path, line: rule.line } }];
}
