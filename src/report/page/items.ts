import { html, nothing, type TemplateResult } from 'lit-html';
import { figure } from '../figures';
import type { ItemRow, ItemsSection } from '../items';
import { comparisons } from './before-and-after';
import { folded, leftOut, table } from './table';

const SHOWN = 8;
const SHARES = [
  ['good', 'Working'],
  ['neutral', 'In use'],
  ['unknown', 'Too little evidence'],
  ['bad', 'Needs a decision'],
] as const;

export function items(section: ItemsSection): unknown {
  const { items: rows, leftOut: more } = section;
  const verdicts = html`<h3>Verdicts</h3>
    <div class="fixed">${folded(rows, SHOWN, 'item', verdictTable)}</div>
    ${leftOut(more.items, 'item', '"misslog review"')}`;
  return html`${rows.length > 0 ? tally(section) : nothing} ${comparisons(section)}
  ${rows.length > 0 ? verdicts : nothing}`;
}

/** The answer above it has the same figures. */
function tally({ tally: counts }: ItemsSection): TemplateResult {
  const shares = SHARES.filter(([tone]) => counts[tone] > 0);
  return html`<div aria-hidden="true">
    <div class="tally">
      ${shares.map(([tone]) => html`<span class=${tone} .style=${`flex: ${counts[tone]}`}></span>`)}
    </div>
    <p class="legend note">
      ${shares.map(([tone, label]) => html`<span><i class="share ${tone}"></i>${label}: ${figure(counts[tone])}</span>`)}
    </p>
  </div>`;
}

function verdictTable(rows: readonly ItemRow[]): TemplateResult {
  return table('Verdicts', rows, ({ id }) => id, [
    { heading: 'Item', cell: ({ id, kind }) => html`${id} <span class="note">${kind}</span>` },
    {
      heading: 'Verdict',
      cell: ({ tone, words, reason }) =>
        html`<span class="tag ${tone}" title=${reason}>${words.verdict}</span>
          ${tone === 'bad' || tone === 'good' ? html`<span class="note">${reason}</span>` : nothing}`,
    },
    { heading: 'Hits', cell: ({ words }) => words.hits, style: 'number' },
    { heading: 'Misses', cell: ({ misses }) => figure(misses), style: 'number' },
  ]);
}
