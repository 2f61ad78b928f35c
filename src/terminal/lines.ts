import { diffOf, type FileEdit, type Plan } from '../project/plan';
import type { Problem } from '../project/problem';

export type Tone = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Colour is kept apart from the text, so that no text can bring its own. */
export type Line = string | { readonly text: string; readonly tone?: Tone };

export function toned(tone: Tone, text: string): Line {
  return { text, tone };
}

/** The blocks that have any lines, with an empty line between them. */
export function paragraphs(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.flatMap((block) => (block.length > 0 ? ['', ...block] : [])).slice(1);
}

/** Pads all but the last cell of each row into columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, Math.min(cell.length, 44))));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.replace(/[\t\r\n]/g, ' ').padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function editLines(edits: readonly FileEdit[]): Line[] {
  return paragraphs(
    edits.map((edit) =>
      edit.before === edit.after
        ? [`${edit.path} becomes ${edit.executable ? '' : 'non-'}executable`]
        : diffLines(diffOf(edit)),
    ),
  );
}

export function diffLines(diff: string): Line[] {
  const tones: Record<string, Tone> = { '+': 'green', '-': 'red', '@': 'dim' };
  return diff
    .trimEnd()
    .split(/\r?\n/)
    .map((text, index) => ({ text, tone: index < 2 ? 'bold' : tones[text.charAt(0)] }));
}

export function changedFileLines({ edits }: Plan): string[] {
  return edits.map(
    ({ path, before, after }) => `  ${before === null ? 'created' : after === null ? 'deleted' : 'changed'} ${path}`,
  );
}

export function problemLine({ path, line, severity, message }: Problem): Line {
  const tones = { error: 'red', warning: 'yellow', info: 'dim' } as const;
  return toned(tones[severity], `${path}:${line}: ${severity}: ${message}`);
}
