import { styleText } from 'node:util';
import { MisslogError } from '../project/errors';
import { diffOf, type FileEdit, type Plan } from '../project/plan';
import type { Problem } from '../project/problem';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Text from files and logs must not be able to move the cursor or recolour the screen. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Talks to the person. With --json, stdout is kept for the one JSON value. */
export class Terminal {
  private readonly out: NodeJS.WriteStream;
  private readonly styled = new Map<string, string>();

  constructor(
    json: boolean,
    readonly yes: boolean,
  ) {
    this.out = json ? process.stderr : process.stdout;
  }

  /** Gives the line back as it is, and notes how to colour it once it has been made printable. */
  style(style: Style, line: string): string {
    if (this.out.isTTY && this.out.hasColors()) this.styled.set(line, styleText(style, printable(line)));
    return line;
  }

  say(lines: readonly string[]): void {
    if (lines.length > 0)
      this.out.write(`${lines.map((line) => this.styled.get(line) ?? printable(line)).join('\n')}\n`);
  }

  get canAsk(): boolean {
    return process.stdin.isTTY && this.out.isTTY;
  }

  /** `--yes` answers every question. With no terminal to ask in, the answer is no. */
  async agrees(question: string): Promise<boolean> {
    if (this.yes || !this.canAsk) return this.yes;
    const { confirm, isCancel } = await import('@clack/prompts');
    const answer = await confirm({ message: printable(question), output: this.out });
    if (isCancel(answer)) throw new MisslogError('Cancelled. Nothing was changed.');
    return answer;
  }

  /** For a command whose name does not already say what it will change. */
  async requireConsent(question: string): Promise<void> {
    if (await this.agrees(question)) return;
    throw new MisslogError(
      this.canAsk ? 'Nothing was changed.' : 'Nothing was changed. Run it again with --yes to apply this.',
    );
  }

  /** Keeps one line on stderr up to date, where that is a terminal. */
  async withProgress<Result>(
    title: string,
    work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
  ): Promise<Result> {
    let shown = '';
    const show = (line: string) => {
      if (process.stderr.isTTY && line !== shown) process.stderr.write(`\r\u001B[K${(shown = line)}`);
    };
    return work((done, total) => show(`${title}: ${Math.floor((100 * done) / total)}%`)).finally(() => show(''));
  }

  diffLines(edit: FileEdit): string[] {
    if (edit.before === edit.after) return [`${edit.path} becomes ${edit.executable ? '' : 'non-'}executable`];
    return this.colouredDiff(diffOf(edit));
  }

  colouredDiff(diff: string): string[] {
    const styles: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'dim' };
    return diff
      .trimEnd()
      .split(/\r?\n/)
      .map((line, index) => {
        const style = index < 2 ? 'bold' : styles[line.charAt(0)];
        return style ? this.style(style, line) : line;
      });
  }

  problemLine({ path, line, severity, message }: Problem): string {
    const styles = { error: 'red', warning: 'yellow', info: 'dim' } as const;
    return this.style(styles[severity], `${path}:${line}: ${severity}: ${message}`);
  }
}

export function changedFileLines({ edits }: Plan): string[] {
  return edits.map(
    ({ path, before, after }) => `  ${before === null ? 'created' : after === null ? 'deleted' : 'changed'} ${path}`,
  );
}

export function filesJson({ edits }: Plan): { path: string; diff: string }[] {
  return edits.map((edit) => ({ path: edit.path, diff: diffOf(edit) }));
}

export function problemJson({ path, line, severity, message, repair }: Problem): object {
  return { path, line, severity, message, repair: repair?.title ?? null };
}

/** Pads all but the last cell of each row into columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, Math.min(cell.length, 44))));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
