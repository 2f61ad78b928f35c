import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { counted } from '../../project/wording';

export interface Column<Row> {
  readonly heading: string;
  readonly cell: (row: Row) => unknown;
  /** A narrow window does without a `minor` column and a `plot`. */
  readonly style?: 'number' | 'minor' | 'plot';
}

/** The first column heads its row. A row keeps its elements, and so its focus, for as long as it keeps its key. */
export function table<Row>(
  label: string,
  rows: readonly Row[],
  keyOf: (row: Row) => unknown,
  columns: readonly Column<Row>[],
): TemplateResult {
  const classOf = ({ style }: Column<Row>) => style ?? nothing;
  const cells = (row: Row) =>
    columns.map((column, index) =>
      index === 0
        ? html`<th scope="row">${column.cell(row)}</th>`
        : html`<td class=${classOf(column)}>${column.cell(row)}</td>`,
    );
  return html`<table aria-label=${label}>
    <thead>
      <tr>
        ${columns.map((column) => html`<th scope="col" class=${classOf(column)}>${column.heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${repeat(
        rows,
        keyOf,
        (row) =>
          html`<tr>
            ${cells(row)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** A chart's figures, folded away below it. */
export function asTable(of: string, figures: unknown): TemplateResult {
  return html`<details class="figures">
    <summary>${of} as a table</summary>
    ${figures}
  </details>`;
}

/** A long table shows its first rows, and folds the rest away. */
export function folded<Row>(
  rows: readonly Row[],
  shown: number,
  one: string,
  tableOf: (rows: readonly Row[]) => unknown,
) {
  const rest = rows.length > shown + 2 ? rows.slice(shown) : [];
  return html`${tableOf(rows.slice(0, rows.length - rest.length))}
  ${
    rest.length === 0
      ? nothing
      : html`<details class="figures more">
          <summary>${counted(rest.length, `more ${one}`)}</summary>
          ${tableOf(rest)}
        </details>`
  }`;
}

export function leftOut(count: number, one: string, where: string): unknown {
  return count > 0 ? html`<p class="note">${counted(count, `more ${one}`)} in ${where}.</p>` : nothing;
}
