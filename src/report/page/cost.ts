import { axisY, barX, ruleX, text } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import type { CheckTime, CostSection } from '../cost';
import { duration, figure } from '../figures';
import { chart } from './chart';
import { asTable, table } from './table';

export function cost(section: CostSection): unknown {
  const hasContext = section.context.some(({ tokens }) => tokens > 0);
  return html`<div class="halves">
    ${hasContext ? context(section) : nothing} ${section.checks.length > 0 ? checkTime(section) : nothing}
  </div>`;
}

function context({ context: loads, budget }: CostSection): TemplateResult {
  type Load = (typeof loads)[number];
  const bars = chart(`Always-loaded tokens for each agent, against a budget of ${figure(budget)}`, () => ({
    height: 30 + 32 * loads.length,
    margin: 0,
    marginTop: 28,
    marginLeft: 90,
    marginRight: 52,
    x: { axis: null, domain: [0, Math.max(budget, ...loads.map(({ tokens }) => tokens))] },
    y: { domain: loads.map(({ agent }) => agent), padding: 0.5 },
    marks: [
      axisY({ tickSize: 0, label: null, textAnchor: 'start', dx: -81, fill: 'var(--text)' }),
      barX(loads, { y: 'agent', x: () => budget, fill: 'var(--wash)', r: 2 }),
      barX(loads, {
        y: 'agent',
        x: 'tokens',
        fill: ({ tokens }: Load) => (tokens > budget ? 'var(--bad)' : 'var(--accent)'),
        r: 2,
      }),
      ruleX([budget], { stroke: 'var(--text)', strokeDasharray: '3 3' }),
      text([budget], { x: (x: number) => x, text: () => `Budget ${figure(budget)}`, frameAnchor: 'top', dy: -17 }),
      text(loads, {
        y: 'agent',
        text: ({ tokens }: Load) => figure(tokens),
        frameAnchor: 'right',
        dx: 52,
        fill: 'var(--text)',
      }),
    ],
  }));
  const figures = table('Always-loaded steering', loads, ({ agent }) => agent, [
    { heading: 'Agent', cell: ({ agent }) => agent },
    { heading: 'Tokens', cell: ({ tokens }) => figure(tokens), style: 'number' },
    { heading: 'Largest files', cell: ({ largest }) => largest.join(', ') },
  ]);
  return html`<div>
    <h3>Tokens loaded in every session</h3>
    ${bars} ${asTable('Tokens', figures)}
  </div>`;
}

function checkTime({ checks, days }: CostSection): TemplateResult {
  const ifRun = (seconds: (check: CheckTime) => number | null) => (check: CheckTime) =>
    check.runs > 0 ? duration(seconds(check) ?? 0) : '–';
  return html`<div>
    <h3>Check time in the last ${days} days</h3>
    ${table('Check time', checks, ({ id }) => id, [
      { heading: 'Check', cell: ({ id }) => id },
      { heading: 'Runs', cell: ({ runs }) => figure(runs), style: 'number' },
      { heading: 'Median', cell: ifRun(({ medianSeconds }) => medianSeconds), style: 'number' },
      { heading: 'Total', cell: ifRun(({ totalSeconds }) => totalSeconds), style: 'number' },
    ])}
  </div>`;
}
