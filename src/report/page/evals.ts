import { dot, ruleX, ruleY } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import { describeCount } from '../../evals/results/figures';
import type { EvalsSection, SharedArm, SharedRun } from '../evals';
import { longDay } from '../figures';
import { chart } from './chart';
import { type Column, folded, leftOut, table } from './table';

const SHOWN = 2;

const COLUMNS: Column<SharedArm>[] = [
  {
    heading: 'Arm',
    cell: ({ name, label, isHeldOut }) =>
      html`${name}${isHeldOut ? ', held-out tasks' : ''} <span class="note sub">${label}</span>`,
  },
  { heading: 'Passed (95% interval)', cell: describeCount, style: 'number' },
  { heading: 'From 0 to 100%', cell: interval, style: 'plot' },
];

export function evals({ runs, leftOut: more }: EvalsSection): unknown {
  return html`${folded(runs, SHOWN, 'run', (some) => some.map(run))} ${leftOut(more, 'run', '"misslog eval runs"')}`;
}

function run({ id, startedAt, agent, headline, tone, arms, caveats }: SharedRun): TemplateResult {
  return html`<h3>${longDay(startedAt)}, ${agent} <span class="tag ${tone}">${headline}</span></h3>
    <div class="fixed">${table(`Run ${id}`, arms, ({ name, isHeldOut }) => `${name} ${isHeldOut}`, COLUMNS)}</div>
    <details class="figures more">
      <summary>What this can and cannot say</summary>
      <ul>
        ${caveats.map((caveat) => html`<li>${caveat}</li>`)}
      </ul>
    </details>`;
}

function interval(arm: SharedArm): unknown {
  if (arm.trials === 0) return nothing;
  const colour = arm.name === 'after' ? 'var(--accent)' : 'var(--muted)';
  return chart(describeCount(arm), () => ({
    height: 20,
    margin: 0,
    marginLeft: 5,
    marginRight: 5,
    axis: null,
    x: { domain: [0, 1] },
    marks: [
      ruleX([0, 1], { stroke: 'var(--line)' }),
      ruleY([arm.interval], { y: null, x1: '0', x2: '1', stroke: colour, strokeWidth: 2, strokeLinecap: 'round' }),
      dot([arm.passed / arm.trials], { x: Number, fill: colour, r: 4 }),
    ],
  }));
}
