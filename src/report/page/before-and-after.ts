import { dot, ruleX, ruleY } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import { counted } from '../../project/wording';
import { wordsFor } from '../../review/verdict';
import type { Answer } from '../answer';
import type { BeforeAndAfter, SharedMeasure } from '../before-and-after';
import { longDay, perHundred } from '../figures';
import type { ItemsSection } from '../items';
import { chart } from './chart';
import { showExchanges } from './exchanges';
import { type Column, folded, leftOut, table } from './table';

const SHOWN = 6;
const TONES: Record<BeforeAndAfter['verdict'], Answer['tone']> = {
  working: 'good',
  'not-working': 'bad',
  'no-evidence': 'neutral',
  'too-early': 'unknown',
  unmeasured: 'unknown',
};

export function comparisons({ comparisons: rows, leftOut: more, log }: ItemsSection): unknown {
  if (rows.length === 0) return nothing;
  const hasRates = rows.some(({ measures: [first] }) => first?.before.interval ?? first?.after.interval);
  const plots: Column<BeforeAndAfter> = {
    heading: '95% intervals',
    cell: ({ measures: [first] }) => first && intervals(first),
    style: 'plot',
  };
  const columns: Column<BeforeAndAfter>[] = [
    {
      heading: 'Mechanism',
      cell: ({ item, miss, what }) => html`${item} <span class="note sub">#${miss} ${what}</span>`,
    },
    { heading: 'Verdict', cell: verdictOf },
    { heading: 'Before', cell: (row) => number(row, 'before', log), style: 'number' },
    { heading: 'After', cell: (row) => number(row, 'after', log), style: 'number' },
    ...(hasRates ? [plots] : []),
  ];
  const tableOf = (some: readonly BeforeAndAfter[]) =>
    table('Before and after', some, ({ item, miss, date }) => `${item} ${miss} ${date}`, columns);
  return html`<h3>Before and after each mechanism</h3>
    <p class="legend note">
      <span
        >How often its miss happened${hasRates ? ', for each 100 sessions' : ''}. A number opens its exchanges.</span
      >
      ${hasRates ? html`<span class="keys" aria-hidden="true"><i class="before"></i>Before <i class="after"></i>After</span>` : nothing}
    </p>
    <div class="fixed comparisons">${folded(rows, SHOWN, 'mechanism', tableOf)}</div>
    ${leftOut(more.comparisons, 'mechanism', 'the miss log')}`;
}

function verdictOf({ verdict, date, models, measures: [first] }: BeforeAndAfter): TemplateResult {
  const [tone, words] = [TONES[verdict], wordsFor(verdict)];
  const notes = [longDay(date), first?.instrument === 'log' && 'from the log', models && 'the model changed'];
  return html`<span class="tag ${tone}">${words}</span> <span class="note">${notes.filter(Boolean).join(' · ')}</span>`;
}

function number(row: BeforeAndAfter, side: 'before' | 'after', log: string): unknown {
  const { count = 0, rate = null, interval } = row.measures[0]?.[side] ?? {};
  // A replay without sessions has counted nothing, which is not the same as 0.
  const unrated = row.measures[0]?.instrument === 'log' ? counted(count, 'time') : 'no sessions';
  const shown = rate === null ? unrated : perHundred(rate);
  return html`<button
      aria-haspopup="dialog"
      aria-label="${shown} ${side} ${row.item}"
      @click=${() => showExchanges(row, side, log)}
    >
      ${shown}
    </button>
    ${interval ? html`<span class="note">${interval.map(perHundred).join('–')}</span>` : nothing}`;
}

/** Each row has its own scale, from 0: it is a mechanism's two periods that are compared. */
function intervals(measure: SharedMeasure): unknown {
  const sides = (['before', 'after'] as const).flatMap((side) => {
    const { rate, interval } = measure[side];
    const colour = side === 'before' ? 'var(--muted)' : 'var(--accent)';
    return interval ? [{ side, rate, low: interval[0], high: interval[1], colour }] : [];
  });
  if (sides.length === 0) return nothing;
  const label = sides.map(({ side, low, high }) => `${side}, ${perHundred(low)} to ${perHundred(high)}`).join('; ');
  return chart(label, () => ({
    height: 34,
    margin: 0,
    marginLeft: 5,
    marginRight: 5,
    axis: null,
    x: { zero: true },
    y: { domain: ['before', 'after'] },
    color: { type: 'identity' },
    marks: [
      ruleX([0], { stroke: 'var(--line)' }),
      ruleY(sides, { y: 'side', x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2, strokeLinecap: 'round' }),
      dot(sides, { y: 'side', x: 'rate', fill: 'colour', r: 4 }),
    ],
  }));
}
