import { splitLines } from '../project/lines';

export type Side = 'ours' | 'base' | 'theirs' | 'both' | 'marker';

/** Which side of a merge conflict each line is on. `=======` outside a conflict underlines a heading. */
export function sidesOf(lines: readonly string[]): Side[] {
  let side: Side = 'both';
  return lines.map((line) => {
    const next = nextSide(side, line);
    side = next ?? side;
    return next ? 'marker' : side;
  });
}

/** The whole text as one side of its conflicts has it. */
export function sideOfText(text: string, wanted: Side): string {
  const lines = splitLines(text);
  const sides = sidesOf(lines);
  return lines.filter((_line, index) => sides[index] === 'both' || sides[index] === wanted).join('');
}

/** The text that both sides started from, where the markers show it. Rows that both added leave its part empty. */
export function baseOfText(text: string): string | undefined {
  const lines = splitLines(text);
  const isShown = sidesOf(lines).some((side, index) => side === 'marker' && lines[index]?.startsWith('|'));
  return isShown ? sideOfText(text, 'base') : undefined;
}

function nextSide(side: Side, line: string): Side | undefined {
  if (/^\uFEFF?<{7}\s/.test(line)) return 'ours';
  if (/^>{7}(?:\s|$)/.test(line)) return 'both';
  if (side === 'ours' && /^\|{7}\s/.test(line)) return 'base';
  return side !== 'both' && /^={7}\s*$/.test(line) ? 'theirs' : undefined;
}
