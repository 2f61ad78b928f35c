// Each thing that a person corrected in a run: a sentence of a comment, a part of an edit, or a trait of the version picked.
import { LIST_MARK } from '../../flows/scopes/statements';
import type { Reaction } from '../../flows/stages/reactions';
import { maskAll } from '../../inbox/mask-secrets';
import { orNothing } from '../../project/or-nothing';
import { oneLine } from '../../project/wording';
import { type Difference, differences } from './differences';
import { isRequest, sentencesOf } from './gist';

const LONGEST_COMMENT = 400;
const PROCESS = /\b(?:first|before|check|run|read|look|verify|ask|search|consult)\b|まず|先に|前に|確認/i;
const COMPLAINT =
  /\b(?:too|should\w*|must|needs?|lacks?|missing|forgot|prefer|rather|again|next time|no|never|always)\b|すぎ|ない|べき/i;
/** It leans on the sentence before it. */
const GOES_ON = /^(?:they|it|that|those|otherwise|because|so|then|for example|e\.g)\b/i;

/** The outcome, which is the fifth kind, leads to an example and not to a rule. */
export type FeedbackKind = 'process' | 'preference' | 'comparison' | 'implicit';

export interface Correction extends Omit<Difference, 'unit' | 'block'> {
  readonly kind: FeedbackKind;
  readonly unit: Difference['unit'] | 'comment';
  readonly reaction: Reaction;
  /** The step that should have done it otherwise. */
  readonly step: string;
  /** The same for corrections that were made in one go. */
  readonly block: string;
}

interface Source {
  readonly reaction: Reaction;
  /** A comment, or the version that was not wanted and the one that was. */
  readonly texts: readonly string[];
}

/** Secrets are masked first: a few words cut from a line could no longer be told to be one. */
export async function correctionsIn(reactions: readonly Reaction[]): Promise<Correction[]> {
  const sources = netOfEdits(reactions).flatMap(sourcesOf);
  const masked = await maskAll(sources.flatMap(({ texts }) => texts));
  let taken = 0;
  return sources.flatMap(({ reaction, texts }, index) => {
    const [first = '', wanted] = masked.slice(taken, (taken += texts.length));
    if (wanted === undefined) return inComment(reaction, first, String(index));
    const kind = reaction.action === 'pick' ? 'comparison' : 'implicit';
    return differences(first, wanted).map((each): Correction => ({
      ...each,
      kind,
      reaction,
      step: reaction.step,
      block: `${index} ${each.block}`,
    }));
  });
}

function sourcesOf(reaction: Reaction): Source[] {
  const { comment, version, before, over = [], textOf } = reaction;
  const pairs = (before === undefined ? over : [before]).flatMap((other) => {
    const texts = version !== undefined && orNothing(() => [textOf(other), textOf(version)]);
    return texts ? [texts] : [];
  });
  return [...(comment ? [[comment]] : []), ...pairs].map((texts) => ({ reaction, texts }));
}

/** What one edit added and the next took out again was not wanted. */
function netOfEdits(reactions: readonly Reaction[]): Reaction[] {
  const net = [...reactions];
  const made = new Map<string, number>();
  net.forEach((reaction, index) => {
    const { action, run, artefact, before, version } = reaction;
    if (action !== 'edit') return;
    const at = made.get(`${run} ${artefact} ${before}`) ?? -1;
    const earlier = net[at];
    if (earlier?.before !== undefined)
      [net[at], net[index]] = [
        { ...earlier, before: undefined },
        { ...reaction, before: earlier.before },
      ];
    made.set(`${run} ${artefact} ${version}`, index);
  });
  return net;
}

function inComment(reaction: Reaction, comment: string, block: string): Correction[] {
  // Whoever stops a run may only say why they leave: "Wrong ticket."
  const counts = (text: string) =>
    reaction.action !== 'stop' || isRequest(text) || PROCESS.test(text) || COMPLAINT.test(text);
  // Each point can be approved without the others.
  let point = 0;
  return comment
    .split(/[\r\n]+|[;,] (?:and )?also,? /i)
    .flatMap((line) => sentencesOf(oneLine(line.replace(LIST_MARK, ''))))
    .filter((text) => text.length <= LONGEST_COMMENT && counts(text))
    .map((text) => ({
      kind: PROCESS.test(text) ? 'process' : 'preference',
      unit: 'comment',
      text,
      isWanted: true,
      reaction,
      step: reaction.to ?? reaction.step,
      block: `${block} point ${GOES_ON.test(text) ? point : ++point}`,
    }));
}
