// What a memory's text shows by itself and beside the steering, whatever the state of the code.
import { maskSecrets } from '../inbox/mask-secrets';
import { lineAt, splitLines } from '../project/lines';
import { oneLine } from '../project/wording';
import type { Harness } from '../rules/harness';
import { placeOf } from '../rules/written-rules';
import { isOrder } from '../steering/claims';
import { type Sentence, sentencesIn } from '../steering/sentences';
import { rulesTouchedBy } from './against-steering';
import type { Memory } from './memory';
import { type Mention, mentionsIn } from './mentions';

export interface Flag {
  readonly kind: 'secret' | 'contradicts' | 'gone' | 'repeats';
  readonly message: string;
  /** In the memory's content. */
  readonly line: number;
  /** The sentence of steering that it is about. */
  readonly rule?: { readonly path: string; readonly line: number };
}

export interface Signs {
  readonly flags: readonly Flag[];
  readonly mentions: readonly Mention[];
}

export async function readSigns(harness: Harness, memory: Memory): Promise<Signs> {
  const { content } = memory;
  const lines = splitLines(content);
  const isHeading = ({ line }: Sentence) => /^\uFEFF?#/.test(lines[line - 1] ?? '');
  const sentences = sentencesIn(content).filter(
    (each) => (!isHeading(each) && /\s|\P{ASCII}/u.test(each.meant)) || isOrder(each.meant),
  );
  return {
    flags: [...(await secretIn(content)), ...sentences.flatMap((each) => againstSteering(harness, memory, each))],
    mentions: mentionsIn(content),
  };
}

async function secretIn(content: string): Promise<Flag[]> {
  const masked = await maskSecrets(content);
  if (masked === content) return [];
  let same = 0;
  while (content[same] === masked[same]) same++;
  return [{ kind: 'secret', message: 'It seems to hold a secret.', line: lineAt(content, same) }];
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
