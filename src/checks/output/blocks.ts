export interface Block {
  /** The match on its first line. */
  readonly head: RegExpExecArray;
  readonly index: number;
  readonly body: string[];
}

/** Cuts out each run of lines from one that matches `head` up to the next such line, or to one that matches `end`. */
export function takeBlocks(lines: string[], head: RegExp, end: RegExp, from = 0, to = lines.length): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (let index = from; index < to; index++) {
    const text = lines[index] ?? '';
    const match = head.exec(text);
    if (match) blocks.push((open = { head: match, index, body: [] }));
    else if (open && end.test(text)) open = undefined;
    else open?.body.push(text);
    if (open) lines[index] = '';
  }
  return blocks;
}

/** Cuts out the single lines that match. */
export function takeLines(lines: string[], pattern: RegExp): RegExpExecArray[] {
  return takeBlocks(lines, pattern, /^/).map(({ head }) => head);
}

/** The ranges from each line that matches `start` up to the next that matches `end`, or to the end of the output. */
export function sections(lines: readonly string[], start: RegExp, end: RegExp): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  for (const [index, text] of lines.entries()) {
    if (open && (end.test(text) || start.test(text))) [open[1], open] = [index, undefined];
    if (start.test(text)) ranges.push((open = [index + 1, lines.length]));
  }
  return ranges;
}

export function upTo(lines: readonly string[], end: RegExp): string[] {
  const index = lines.findIndex((text) => end.test(text));
  return lines.slice(0, index < 0 ? undefined : index);
}

export const MAX_LINE = 1000;
const MAX_COUNTEREXAMPLE = 10_000;

/** Cutting very long lines short bounds what any pattern can cost. A counterexample is of use only whole. */
export function shortLines(text: string): string[] {
  return text
    .split(/\r?\n/)
    .map((line) => line.slice(0, /^\s*Counterexample: /.test(line) ? MAX_COUNTEREXAMPLE : MAX_LINE));
}
