import { html, nothing, type TemplateResult } from 'lit-html';
import { figure } from '../figures';
import type { ItemRow, ItemsSection } from '../items';
import { comparisons } from './before-and-after';
import { folded, leftOut, table } from './table';

const SHOWN = 4;
const SHARES = [
  ['good', 'Working'],
  ['neutral', 'In use'],
  ['unknown', 'Too little evidence'],
  ['bad', 'Needs a decision'],
] as const;

export function items(section: ItemsSection): unknown {
  const { items: rows, leftOut: more } = section;
  const group = (title: string, ...tones: ItemRow['tone'][]) => {
    const own = rows.filter(({ tone }) => tones.includes(tone));
    return own.length === 0
      ? nothing
      : html`<h3>${title}</h3>
          <div class="fixed">${folded(own, SHOWN, 'item', (some) => verdictTable(title, some))}</div>`;
  };
  return [
    rows.length > 0 ? tally(section) : nothing,
    section.absent.length > 0 ? absent(section) : nothing,
    comparisons(section),
    group('Items that need a decision', 'bad'),
    group('Items that work or are in use', 'good', 'neutral'),
    group('Items with too little evidence', 'unknown'),
    leftOut(more.items, 'item', '"misslog review"'),
  ];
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

function absent({ absent: rows }: ItemsSection): TemplateResult {
  return html`<h3>Trying without</h3>
    ${rows.map(({ id, state, reason }) => html`<p><b>${id}</b>: ${state}. <span class="note">${reason}</span></p>`)}`;
}

function verdictTable(title: string, rows: readonly ItemRow[]): TemplateResult {
  // Many items share one reason, which is said once.
  const told = new Set(
    rows.filter(({ tone, reason }, index) => tone !== 'neutral' && reason !== rows[index - 1]?.reason),
  );
  return table(title, rows, ({ id }) => id, [
    { heading: 'Item', cell: ({ id, kind }) => html`${id} <span class="note">${kind}</span>` },
    {
      heading: 'Verdict',
      cell: (row) =>
        html`<span class="tag ${row.tone}">${row.words.verdict}</span>
          ${told.has(row) ? html`<span class="note">${row.reason}</span>` : nothing}`,
    },
    { heading: 'Hits', cell: ({ words }) => words.hits, style: 'number' },
    { heading: 'Misses', cell: ({ misses }) => figure(misses), style: 'number' },
  ]);
}
