import { axisX, axisY, barY, dot, gridY, lineY, type PlotOptions, ruleY } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import { counted } from '../../project/wording';
import type { Corrections } from '../corrections';
import type { Curve } from '../experiment-curves';
import { longDay, measured } from '../figures';
import type { LoopsSection } from '../loops';
import type { LoopRecord } from '../rounds-to-green';
import { chart } from './chart';
import { asTable, leftOut, table } from './table';

/** With fewer places, one run would be a slab. */
const FEWEST_BARS = 12;

export function loops({ loops: records, experiments, corrections, leftOut: more }: LoopsSection): unknown {
  return html`${part(
    'Rounds to green',
    html`<span><i class="kept"></i>Got to green</span> <span><i class="failed"></i>Did not</span>`,
    records.map(loopTile),
    records.map(loopTable),
  )}
  ${part(
    'Experiments',
    html`<span><i class="curve"></i>The best so far</span> <span><i class="before"></i>Tried and put back</span>`,
    experiments.map(curveTile),
    experiments.map(curveTable),
  )}
  ${part(
    'Corrections for each run',
    html`<span><i class="kept"></i>Edits, comments, retries and picks</span>
      <span><i class="failed"></i>In a run that was given up</span>`,
    corrections.map(correctionsTile),
    corrections.map(correctionsTable),
  )}
  ${leftOut(more, 'older one', '"misslog run --list --json"')}`;
}

function part(title: string, legend: unknown, tiles: readonly unknown[], tables: readonly unknown[]): unknown {
  if (tiles.length === 0) return nothing;
  return html`<h3>${title}</h3>
    <p class="legend note">${legend}</p>
    <div class="tiles wide">${tiles}</div>
    ${asTable(title, html`<div class="tiles wide">${tables}</div>`)}`;
}

function loopTile({ name, tries, medianRounds }: LoopRecord): TemplateResult {
  const greens = `${tries.filter(({ ending }) => ending === 'converged').length} of ${tries.length} got to green`;
  const bars = tries.map(({ at, rounds, ending }) => ({ at, count: rounds, isBad: ending !== 'converged' }));
  const usual = html`<span class="big">${medianRounds}</span> <span class="note">median ·</span>`;
  return html`<div class="tile">
    <h3>${name}</h3>
    <p>${medianRounds === null ? nothing : usual} <span class="note">${greens}</span></p>
    ${barsOverTime(`The rounds of each run of ${name}`, bars)}
  </div>`;
}

function correctionsTile({ flow, runs }: Corrections): TemplateResult {
  const bars = runs.map(({ startedAt, corrections, isAbandoned }) => ({
    at: startedAt,
    count: corrections,
    isBad: isAbandoned,
  }));
  return html`<div class="tile">
    <h3>${flow}</h3>
    <p>
      <span class="big">${bars.at(-1)?.count}</span>
      <span class="note">in the latest of ${counted(runs.length, 'run')}</span>
    </p>
    ${barsOverTime(`The corrections in each run of ${flow}`, bars)}
  </div>`;
}

/** One bar for each run, the oldest on the left. */
function barsOverTime(label: string, bars: readonly { at: string; count: number; isBad?: boolean }[]): TemplateResult {
  const most = Math.max(2, ...bars.map(({ count }) => count));
  const places = Array.from({ length: Math.max(bars.length, FEWEST_BARS) }, (_, index) => index);
  const x = (_: unknown, index: number) => index;
  // A run with none still gets a stub, so that it can be counted.
  const y = ({ count }: { count: number }) => Math.max(count, most / 30);
  const fill = ({ isBad }: { isBad?: boolean }) => (isBad ? 'var(--bad)' : 'var(--accent)');
  const days = new Set([bars[0], bars.at(-1)].flatMap((bar) => (bar ? longDay(bar.at) : [])));
  return html`${chart(label, () => ({
      ...framed([0, most], 8, 6),
      x: { type: 'band', domain: places, axis: null, padding: 0.25 },
      y: { domain: [0, most] },
      marks: [scale([0, most]), barY(bars, { x, y, fill, ry2: 2 }), ruleY([0], { stroke: 'var(--muted)' })],
    }))}
    <p class="note">${[...days].join(' to ')}</p>`;
}

function curveTile({ name, at, metric, direction, baseline, best, points }: Curve): TemplateResult {
  const values = points.flatMap(({ value }) => value ?? []);
  const ends = [...new Set([Math.min(...values), Math.max(...values)])];
  const rounds = points.at(-1)?.round ?? 0;
  const ticks = points.map(({ round }) => round).filter((round) => round % Math.ceil(rounds / 8) === 0);
  const where = (kept: boolean) => points.filter((point) => point.kept === kept);
  return html`<div class="tile">
    <h3>${name} <span class="note">${metric}, ${direction === 'minimize' ? 'lower' : 'higher'} is better</span></h3>
    <p><span class="big">${measured(best)}</span> <span class="note">from ${measured(baseline)}</span></p>
    ${chart(`${metric} in each round of ${name}`, () => ({
      ...framed(ends, 8, 24),
      x: { inset: 8 },
      marks: [
        scale(ends),
        axisX({ ticks, tickFormat: 'd', tickSize: 0, tickPadding: 8, label: null }),
        lineY(points, { x: 'round', y: 'best', stroke: 'var(--accent)', strokeWidth: 2, curve: 'step-after' }),
        dot(where(false), { x: 'round', y: 'value', fill: 'var(--muted)', r: 3 }),
        dot(where(true), { x: 'round', y: 'value', fill: 'var(--accent)', r: 3.5 }),
      ],
    }))}
    <p class="note">${counted(rounds, 'round')} on ${longDay(at)}</p>
  </div>`;
}

function framed(ticks: readonly number[], marginTop: number, marginBottom: number): PlotOptions {
  const marginLeft = 12 + 7 * Math.max(...ticks.map((tick) => measured(tick).length));
  return { height: 72 + marginTop + marginBottom, marginTop, marginBottom, marginLeft, marginRight: 0 };
}

function scale(ticks: number[]) {
  return [
    gridY({ ticks, stroke: 'var(--line)', strokeOpacity: 1 }),
    axisY({ ticks, tickFormat: measured, tickSize: 0, tickPadding: 8, label: null }),
  ];
}

function loopTable({ name, tries }: LoopRecord): TemplateResult {
  return table(name, tries.toReversed(), ({ at }) => at, [
    { heading: name, cell: ({ at }) => longDay(at) },
    { heading: 'Rounds', cell: ({ rounds }) => rounds, style: 'number' },
    { heading: 'Ended as', cell: ({ ending }) => ending },
  ]);
}

function correctionsTable({ flow, runs }: Corrections): TemplateResult {
  return table(flow, runs.toReversed(), ({ run }) => run, [
    { heading: flow, cell: ({ startedAt }) => longDay(startedAt) },
    { heading: 'Corrections', cell: ({ corrections }) => corrections, style: 'number' },
    { heading: 'Given up', cell: ({ isAbandoned }) => (isAbandoned ? 'yes' : 'no') },
  ]);
}

function curveTable({ name, metric, points }: Curve): TemplateResult {
  return table(name, points, ({ round }) => round, [
    { heading: name, cell: ({ round }) => (round === 0 ? 'Baseline' : `Round ${round}`) },
    { heading: metric, cell: ({ value }) => measured(value), style: 'number' },
    { heading: 'Change', cell: ({ round, kept }) => (round === 0 ? '' : kept ? 'kept' : 'put back') },
  ]);
}
