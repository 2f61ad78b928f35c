import { dot, lineY } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import type { DriftMeasure, DriftSection } from '../drift';
import { longDay, measured } from '../figures';
import { chart } from './chart';
import { asTable, leftOut, table } from './table';

export function drift({ measures, leftOut: more }: DriftSection): unknown {
  if (measures.length === 0) return nothing;
  const tables = measures.map(({ title, points }) =>
    table(title, [...points.entries()].reverse(), ([index]) => index, [
      { heading: 'Run', cell: ([, { at }]) => longDay(at) },
      { heading: title, cell: ([, { value }]) => measured(value), style: 'number' },
    ]),
  );
  return html`<div class="tiles">${measures.map(tile)}</div>
    ${leftOut(more, 'measure', 'docs/drift-history.md')} ${asTable('Drift', html`<div class="tiles">${tables}</div>`)}`;
}

function tile({ title, better, worseFrom, points }: DriftMeasure): TemplateResult {
  const data = points.map(({ at, value }) => ({ at: new Date(at), value }));
  const [first, last] = [points[0]?.at, points.at(-1)?.at].map((at) => at && longDay(at));
  const latest = points.at(-1)?.value ?? null;
  const colour = worseFrom === null ? 'var(--accent)' : 'var(--bad)';
  const line = chart(`${title}, from ${first} to ${last}`, () => ({
    height: 56,
    margin: 5,
    axis: null,
    y: { zero: better === 'lower' },
    marks: [
      lineY(data, { x: 'at', y: 'value', stroke: colour }),
      dot(data, { x: 'at', y: 'value', fill: colour, r: 1 }),
      dot(data.slice(-1), { x: 'at', y: 'value', fill: colour, r: 3.5 }),
    ],
  }));
  return html`<div class="tile">
    <h3>${title} ${better === 'higher' ? html`<span class="note">higher is better</span>` : nothing}</h3>
    <p>
      <span class=${latest === null ? 'note' : 'big'}>${measured(latest)}</span>
      ${worseFrom === null ? nothing : html`<span class="tag bad">worse, from ${measured(worseFrom)}</span>`}
    </p>
    ${
      points.filter(({ value }) => value !== null).length > 1
        ? html`${line}
            <p class="ends note"><span>${first}</span> <span>${last}</span></p>`
        : html`<p class="note">${last}</p>`
    }
  </div>`;
}
