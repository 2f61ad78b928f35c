import { styleText } from 'node:util';
import { MisslogError } from '../project/errors';
import { withoutControls } from '../project/wording';
import type { Line } from './lines';

export const IS_GITHUB_ACTIONS = process.env.GITHUB_ACTIONS === 'true';

/** Text from files and logs must not be able to move the cursor, recolour the screen or command a CI runner. */
export function printable(text: string): string {
  const shown = withoutControls(text);
  return IS_GITHUB_ACTIONS ? shown.replace(/^([^\S\n]*:)(?=:)|(#)(?=#\[)/gm, '$1$2\u200B') : shown;
}

/** Talks to the person. With --json, stdout is kept for the one JSON value. */
export class Terminal {
  private readonly out: NodeJS.WriteStream;

  constructor(
    json: boolean,
    readonly yes: boolean,
  ) {
    this.out = json ? process.stderr : process.stdout;
  }

  say(lines: readonly Line[]): void {
    const hasColours = this.out.isTTY && this.out.hasColors();
    const shown = lines.map((line) => {
      const { text, tone } = typeof line === 'string' ? { text: line, tone: undefined } : line;
      return tone && hasColours ? styleText(tone, printable(text)) : printable(text);
    });
    if (lines.length > 0) this.out.write(`${shown.join('\n')}\n`);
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
}
