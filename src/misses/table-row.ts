import { COLOUR, COLOURS, withoutColours } from './cell-text';

const OPENING = new RegExp(`^(?:[^\\S\\r\\n]|>|${COLOUR})*\\|?`);
const LAST_PIPE = new RegExp(`(?<!\\\\)\\|(?: *${COLOUR})*$`);
const PIPE = /(?<!\\)\|/;
const PIPE_OUTSIDE_CODE = /(?<!\\)\|(?=(?:[^`]*`[^`]*`)*[^`]*$)/;

/** One line of a Markdown table. Whatever is not set stays as it was typed, padding included. */
export class TableRow {
  readonly cells: string[];
  private opening: string;
  private closing: string;

  /** `width` is the header's, and tells a pipe in a code span from one between cells. */
  constructor(
    text: string,
    readonly line: number,
    width = Infinity,
  ) {
    this.opening = OPENING.exec(text)?.[0] ?? '';
    const body = text.slice(this.opening.length).trimEnd();
    const inner = body.replace(LAST_PIPE, '');
    this.closing = text.slice(this.opening.length + inner.length);
    const cells = inner.split(PIPE);
    this.cells = cells.length > width && inner.length < 5000 ? inner.split(PIPE_OUTSIDE_CODE) : cells;
  }

  get hasOuterPipes(): boolean {
    return this.opening.endsWith('|');
  }

  get isRule(): boolean {
    return this.cells.every((_cell, index) => /^:?[-–—]+:?$/.test(this.get(index)));
  }

  get(index: number | undefined): string {
    return withoutColours((index === undefined ? undefined : this.cells[index]) ?? '').trim();
  }

  set(index: number, markdown: string): void {
    const old = this.cells[index] ?? '';
    const [on = '', ...later] = old.match(COLOURS) ?? [];
    const coloured = later.length > 0 ? `${on}${markdown}${later.at(-1)}` : markdown;
    this.widenTo(index + 1);
    this.cells[index] = markdown === '' ? ' ' : ` ${coloured} `.padEnd(old.length);
  }

  insert(index: number, cell: string): void {
    this.widenTo(index);
    this.cells.splice(index, 0, cell);
  }

  /** The last line of a file may lack its line end. */
  endWith(lineEnd: string): void {
    if (!/[\r\n]$/.test(this.closing)) this.closing += lineEnd;
  }

  toString(): string {
    return this.opening + this.cells.join('|') + this.closing;
  }

  /** An empty cell at either end exists only between pipes. */
  private widenTo(width: number): void {
    while (this.cells.length < width) this.cells.push(' ');
    if (!this.hasOuterPipes) {
      this.cells.unshift(` ${this.cells.shift() ?? ''}`);
      this.opening += '|';
    }
    if (!this.closing.includes('|')) {
      this.cells.push(`${this.cells.pop() ?? ''} `);
      this.closing = `|${this.closing}`;
    }
  }
}
