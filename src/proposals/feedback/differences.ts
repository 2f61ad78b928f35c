// How the version that a person wanted differs from the one that they did not.
import { diffArrays, diffWords } from 'diff';
import { LIST_MARK } from '../../flows/scopes/statements';
import { overlap } from '../../inbox/topic';
import { termsOf } from '../../misses/similar';
import { oneLine } from '../../project/wording';
import { sentencesOf } from './gist';

/** With more changes it was written anew, and a sentence that two such texts share is chance. */
const MOST_SENTENCES = 80;
const LONGEST_SENTENCE = 400;
const LONGEST_DIFF = 1000;
const HEADING = /^#{1,6} +(?:\d+[.)] +)?(.+?)[ #:]*$|^\*\*([^*]+?):?\*\*:?$/;
const FORMS = {
  'a table': /^ *\|? *:?-{3,}:? *\|/m,
  'a numbered list': /^ *1[.)] /m,
  'a checklist': /^ *[-*+] \[[ x]\] /m,
  'a diagram': /^ *```mermaid/m,
  'a code sample': /^ *```(?!mermaid)\w/m,
};

export interface Difference {
  readonly unit: 'section' | 'words' | 'sentence' | 'form' | 'length';
  /** It is wanted, or else it is not. */
  readonly isWanted: boolean;
  readonly text: string;
  /** The words that `text` took the place of. */
  readonly replaces?: string;
  /** Of a sentence that was only reworded: its new words. */
  readonly newWords?: string;
  /** Differences that stand together have the same number. */
  readonly block: number;
}

interface Piece {
  readonly unit: 'section' | 'sentence';
  readonly text: string;
}

export function differences(unwanted: string, wanted: string): Difference[] {
  const [before, after] = [piecesOf(unwanted), piecesOf(wanted)];
  const [had, has] = [new Set(before.map(keyOf)), new Set(after.map(keyOf))];
  const changes = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: LONGEST_DIFF }) ?? [
    { added: false, removed: true, count: before.length },
    { added: true, removed: false, count: after.length },
  ];
  const blocks = [{ gone: [] as Piece[], come: [] as Piece[] }];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of changes) {
    // What has only moved is no correction.
    if (removed) blocks.at(-1)?.gone.push(...before.slice(old, old + count).filter((piece) => !has.has(keyOf(piece))));
    else if (added)
      blocks.at(-1)?.come.push(...after.slice(now, now + count).filter((piece) => !had.has(keyOf(piece))));
    else blocks.push({ gone: [], come: [] });
    [old, now] = [old + (added ? 0 : count), now + (removed ? 0 : count)];
  }
  const isAnew = blocks.flatMap(({ gone, come }) => [...gone, ...come]).length > MOST_SENTENCES;
  const counts = ({ unit, text }: Piece) => (unit === 'section' || !isAnew) && text.length <= LONGEST_SENTENCE;
  return [
    ...blocks
      .flatMap(({ gone, come }) => bySection(gone.filter(counts), come.filter(counts)))
      .flatMap(([gone, come], block) => inBlock(gone, come, block)),
    ...inShape(unwanted, wanted),
  ];
}

/** A heading starts a correction of its own. One that was renamed stays with its old name. */
function bySection(...sides: [readonly Piece[], readonly Piece[]]): [Piece[], Piece[]][] {
  const sections: [Piece[], Piece[]][] = [[[], []]];
  sides.forEach((pieces, side) => {
    let number = 0;
    for (const piece of pieces) {
      if (piece.unit === 'section') number++;
      (sections[number] ??= [[], []])[side]?.push(piece);
    }
  });
  return sections;
}

function inBlock(gone: readonly Piece[], come: readonly Piece[], block: number): Difference[] {
  const left = new Map(gone.map((piece) => [piece, termsOf(piece.text)]));
  const wanted = come.flatMap((piece): Difference[] => {
    const terms = termsOf(piece.text);
    const [old] =
      [...left].find(([{ unit }, its]) => unit === 'sentence' && unit === piece.unit && overlap(its, terms) >= 0.5) ??
      [];
    if (!old) return [{ ...piece, isWanted: true, block }];
    left.delete(old);
    const words = inSentence(old.text, piece.text, block);
    const newWords = words.flatMap(({ isWanted, text }) => (isWanted ? [text] : [])).join(' ');
    return [...words, ...(newWords ? [{ ...piece, isWanted: true, newWords, block }] : [])];
  });
  return [...[...left.keys()].map((piece) => ({ ...piece, isWanted: false, block })), ...wanted];
}

function inSentence(before: string, after: string, block: number): Difference[] {
  const parts = diffWords(before, after, { ignoreCase: true });
  return parts.flatMap(({ added, removed, value }, index): Difference[] => {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    if ((!added && !removed) || (removed && next?.added) || !/[\p{L}\p{N}]/u.test(value)) return [];
    if (!added || !previous?.removed) return [{ unit: 'words', isWanted: added, text: value.trim(), block }];
    // A number alone says nothing of what it counts.
    const lead = /\p{L}/u.test(value) ? '' : (/\p{L}+\P{L}*$/u.exec(parts[index - 2]?.value ?? '')?.[0] ?? '');
    return [
      { unit: 'words', isWanted: true, text: oneLine(lead + value), replaces: oneLine(lead + previous.value), block },
    ];
  });
}

function inShape(unwanted: string, wanted: string): Difference[] {
  const forms = Object.entries(FORMS)
    .filter(([, form]) => form.test(unwanted) !== form.test(wanted))
    .map(([text, form]): Difference => ({ unit: 'form', isWanted: form.test(wanted), text, block: -1 }));
  const [before, after] = [oneLine(unwanted).length, oneLine(wanted).length];
  const isMarked = Math.min(before, after) < 0.6 * Math.max(before, after) && Math.abs(before - after) > 300;
  return isMarked ? [...forms, { unit: 'length', isWanted: after > before, text: 'length', block: -1 }] : forms;
}

function piecesOf(text: string): Piece[] {
  let isCode = false;
  return text.split(/\r\n?|\n/).flatMap((raw): Piece[] => {
    const line = oneLine(raw);
    if (/^(?:```|~~~)/.test(line)) return ((isCode = !isCode), []);
    const [, heading, label] = (isCode ? null : HEADING.exec(line)) ?? [];
    if (heading ?? label) return [{ unit: 'section', text: heading ?? label ?? '' }];
    return sentencesOf(line.replace(LIST_MARK, '')).map((sentence) => ({ unit: 'sentence', text: sentence }));
  });
}

function keyOf({ unit, text }: Piece): string {
  return `${unit} ${text.toLowerCase().replace(/[*_`]|[.,;:!。]+$/g, '')}`;
}
