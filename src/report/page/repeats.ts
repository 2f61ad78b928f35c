import { axisX, axisY, dot, gridY, lineY, pointerX, rectY, ruleX, ruleY, tip } from '@observablehq/plot';
import { html, nothing, type TemplateResult } from 'lit-html';
import { counted } from '../../project/wording';
import { figure, longDay } from '../figures';
import type { RepeatsSection, RepeatWeek } from '../repeats';
import { chart, GRID } from './chart';
import { asTable, table } from './table';

const WEEK_MS = 7 * 86_400_000;
/** With fewer, a bar would be wider than it is high. */
const FEWEST_WEEKS = 12;
/** More lines than this would hide the bars. */
const MOST_LINES = 8;

export function repeats({ weeks, mostRepeated }: RepeatsSection): unknown {
  const hasEvents = weeks.some(({ logged, replayed, added }) => logged > 0 || replayed?.count || added.length > 0);
  const misses = table('Most repeated misses', mostRepeated, ({ id }) => id, [
    { heading: 'Miss', cell: ({ id, what }) => html`<span class="note">#${id}</span> ${what}` },
    { heading: 'Mechanism', cell: ({ mechanisms }) => mechanisms.join(', ') || 'none', style: 'minor' },
    { heading: 'Last seen', cell: ({ lastSeen }) => (lastSeen ? longDay(lastSeen) : '–'), style: 'number' },
    { heading: 'Times', cell: ({ times }) => figure(times), style: 'number' },
  ]);
  return html`${hasEvents ? timeline(weeks) : html`<p class="answer">The timeline starts with the first dated repeat.</p>`}
  ${
    mostRepeated.length > 0
      ? html`<h3>Most repeated</h3>
          ${misses}`
      : nothing
  }`;
}

function timeline(weeks: readonly RepeatWeek[]): TemplateResult {
  const hasReplay = weeks.some(({ replayed }) => replayed);
  const hasAdded = weeks.some(({ added }) => added.length > 0);
  const figures = table('Repeats by week', weeks.toReversed(), ({ week }) => week, [
    { heading: 'Week of', cell: ({ week }) => longDay(week) },
    { heading: 'Sessions', cell: ({ sessions }) => figure(sessions), style: 'number' },
    { heading: 'Logged', cell: ({ logged }) => figure(logged), style: 'number' },
    { heading: 'Got through', cell: ({ replayed }) => (replayed ? figure(replayed.count) : '–'), style: 'number' },
    { heading: 'Added', cell: (week) => addedIn(week).join(', ') },
  ]);
  return html`<p class="legend note" aria-hidden="true">
      <span><i class="bar"></i>Repeats logged each week</span>
      ${hasReplay ? html`<span><i class="curve"></i>Guarded misses that got through, by replay</span>` : nothing}
      ${hasAdded ? html`<span><i class="marker"></i>Mechanism added</span>` : nothing}
    </p>
    ${chart('Repeat misses by week, with the date of each mechanism', (width) => plotOf(weeks, width))}
    ${asTable('The weeks', figures)}`;
}

function plotOf(weeks: readonly RepeatWeek[], width: number) {
  const into = (share: number) => (each: RepeatWeek) => Date.parse(each.week) + share * WEEK_MS;
  const end = Date.parse(weeks.at(-1)?.week ?? '') + WEEK_MS;
  const span = Math.max(weeks.length, FEWEST_WEEKS);
  const start = end - span * WEEK_MS;
  const heightOf = ({ logged, replayed }: RepeatWeek) => Math.max(logged, replayed?.count ?? 0);
  const most = Math.max(3, ...weeks.map(heightOf));
  const ticks = Math.min(most, 4);
  const added = weeks.flatMap((week) => week.added);
  const dateOf = ({ date }: { date: string }) => Date.parse(date) + WEEK_MS / 14;
  const replay = { x: into(0.5), y: ({ replayed }: RepeatWeek) => replayed?.count };
  return {
    height: width < 600 ? 210 : 270,
    marginTop: 10,
    marginLeft: 14 + 7 * figure(most).length,
    marginRight: 6,
    marginBottom: 52,
    x: { type: 'utc', domain: [start, end] } as const,
    y: { domain: [0, most], nice: ticks },
    marks: [
      gridY({ ...GRID, ticks }),
      axisY({ ticks, tickSize: 0, tickPadding: 8, label: null }),
      axisX({ ticks: Math.min(width / 80, span / 2), tickSize: 0, tickPadding: 22, label: null }),
      rectY(weeks, { x1: into(0.12), x2: into(0.88), y: 'logged', fill: 'var(--soft)', ry2: 2 }),
      ruleX(added.length > MOST_LINES ? [] : added, { x: dateOf, stroke: 'var(--muted)', strokeDasharray: '2 3' }),
      ruleY([0], { stroke: 'var(--muted)' }),
      lineY(weeks, { ...replay, stroke: 'var(--accent)', strokeWidth: 2, curve: 'monotone-x' }),
      dot(weeks, { ...replay, fill: 'var(--accent)', r: span > 26 ? 1 : 2.5 }),
      dot(added, { x: dateOf, frameAnchor: 'bottom', dy: 11, symbol: 'triangle', r: 3.4, fill: 'var(--text)' }),
      tip(
        weeks,
        pointerX({
          x: into(0.5),
          y: heightOf,
          title: describeWeek,
          fill: 'var(--paper)',
          stroke: 'var(--muted)',
          lineWidth: 40,
        }),
      ),
    ],
  };
}

function addedIn({ added, moreAdded }: RepeatWeek): string[] {
  return [
    ...added.map(({ item, date }) => `${item} (${longDay(date)})`),
    ...(moreAdded > 0 ? [`${moreAdded} more`] : []),
  ];
}

function describeWeek(each: RepeatWeek): string {
  const { week, sessions, logged, replayed } = each;
  return [
    `Week of ${longDay(week)}, ${counted(sessions, 'session')}`,
    `${counted(logged, 'repeat')} logged${replayed ? `, ${figure(replayed.count)} got through` : ''}`,
    ...addedIn(each).map((name) => `Added ${name}`),
  ].join('\n');
}
