import {
  axisX,
  axisY,
  dot,
  gridY,
  lineY,
  type PlotOptions,
  pointerX,
  rectY,
  ruleX,
  ruleY,
  text,
  tip,
  windowY,
} from '@observablehq/plot';
import { counted, oneLine } from '../../project/wording';
import { figure, longDay } from '../figures';
import type { RepeatWeek } from '../repeats';

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;
/** With fewer, a bar would be wider than it is high. */
const FEWEST_WEEKS = 12;
const [LABEL_LINES, LINE_HEIGHT, CHARACTER_WIDTH] = [3, 16, 7.2];

type Added = RepeatWeek['added'][number];

const into = (share: number) => (each: RepeatWeek) => Date.parse(each.week) + share * WEEK_MS;
const noonOf = ({ date }: Added) => Date.parse(date) + DAY_MS / 2;
const heightOf = ({ logged, replayed }: RepeatWeek) => Math.max(logged, replayed?.count ?? 0);

/** How many weeks the line averages. In a long history, single weeks would hide the trend. */
export function smoothingOf(weeks: readonly RepeatWeek[]): number {
  return weeks.filter(({ replayed }) => replayed).length > 20 ? 5 : 1;
}

export function timelinePlot(weeks: readonly RepeatWeek[], width: number): PlotOptions {
  const span = Math.max(weeks.length, FEWEST_WEEKS);
  const start = Date.parse(weeks.at(-1)?.week ?? '') - (span - 1) * WEEK_MS;
  const most = Math.max(3, ...weeks.map(heightOf));
  const [ticks, marginLeft] = [Math.min(most, 4), 14 + 7 * figure(most).length];
  const added = weeks.flatMap((week) => week.added);
  const labels = labelsFor(
    added,
    (each) => ((noonOf(each) - start) / span / WEEK_MS) * (width - marginLeft),
    width - marginLeft,
  );
  const marginTop = 10 + LINE_HEIGHT * Math.max(0, ...labels.map(({ line }) => line + 1));
  const mondays = Array.from({ length: span }, (_, index) => new Date(start + index * WEEK_MS));
  const dates =
    span > 26
      ? { ticks: width / 80 }
      : {
          ticks: mondays.filter((_, index) => index % Math.ceil((span * 70) / width) === 0),
          tickFormat: '%-d %b',
        };
  const smoothing = smoothingOf(weeks);
  const replay = { x: into(0.5), y: ({ replayed }: RepeatWeek) => replayed?.count };
  return {
    height: marginTop + (width < 600 ? 200 : 260),
    marginTop,
    marginLeft,
    marginRight: 0,
    marginBottom: span > 26 ? 52 : 40,
    x: { type: 'utc', domain: [start, start + span * WEEK_MS] },
    y: { domain: [0, most], nice: ticks },
    marks: [
      gridY({ ticks, stroke: 'var(--line)', strokeOpacity: 1 }),
      axisY({ ticks, tickSize: 0, tickPadding: 8, label: null }),
      axisX({ ...dates, tickSize: 0, tickPadding: 22, label: null }),
      rectY(weeks, { x1: into(0.14), x2: into(0.86), y: 'logged', fill: 'var(--soft)', ry2: 2 }),
      labels.flatMap(({ mechanism, name, line, isAtEnd }) => {
        const [x, above] = [noonOf(mechanism), (line + 1) * LINE_HEIGHT];
        const side = isAtEnd ? ({ textAnchor: 'end', dx: -5 } as const) : ({ textAnchor: 'start', dx: 5 } as const);
        return [
          ruleX([x], { insetTop: -above, stroke: 'var(--muted)', strokeDasharray: '2 3' }),
          text([name], { x, frameAnchor: 'top', dy: -above, fill: 'var(--text)', stroke: 'var(--paper)', ...side }),
        ];
      }),
      ruleY([0], { stroke: 'var(--muted)' }),
      // This week is not over, and a line down to it would look like a fall.
      lineY(
        weeks.slice(0, -1),
        windowY(smoothing, { ...replay, stroke: 'var(--accent)', strokeWidth: 2, curve: 'monotone-x' }),
      ),
      dot(smoothing > 1 ? [] : weeks, { ...replay, fill: 'var(--accent)', r: 2.5 }),
      dot(added, { x: noonOf, frameAnchor: 'bottom', dy: 11, symbol: 'triangle', r: 3.4, fill: 'var(--text)' }),
      tip(
        weeks,
        pointerX({
          x: into(0.5),
          y: heightOf,
          title: describe,
          fill: 'var(--paper)',
          stroke: 'var(--muted)',
          lineWidth: 40,
          lineHeight: 1.35,
        }),
      ),
    ],
  };
}

/** Names every mechanism above the chart, or none where they do not all fit. The table and the pointer always do. */
function labelsFor(added: readonly Added[], xOf: (mechanism: Added) => number, width: number) {
  const takenUpTo = Array<number>(LABEL_LINES).fill(-Infinity);
  const labels = added.map((mechanism) => {
    const name = oneLine(mechanism.item.replace(/.*\/(?!SKILL\.md$)/, ''), 24);
    const [x, length] = [xOf(mechanism), 12 + name.length * CHARACTER_WIDTH];
    const isAtEnd = x + length > width;
    const line = takenUpTo.findIndex((end) => end < (isAtEnd ? x - length : x));
    takenUpTo[line] = isAtEnd ? x : x + length;
    return { mechanism, name, line, isAtEnd };
  });
  if (labels.some(({ line }) => line < 0)) return [];
  // Earlier names go higher, so that no later one's line crosses them.
  const top = Math.max(...labels.map(({ line }) => line));
  return labels.map((label) => ({ ...label, line: top - label.line }));
}

export function addedIn({ added, moreAdded }: RepeatWeek): string[] {
  return [
    ...added.map(({ item, date }) => `${item} (${longDay(date)})`),
    ...(moreAdded > 0 ? [`${moreAdded} more`] : []),
  ];
}

function describe(each: RepeatWeek): string {
  const { week, sessions, logged, replayed } = each;
  return [
    `Week of ${longDay(week)}, ${counted(sessions, 'session')}`,
    `${counted(logged, 'repeat')} logged${replayed ? `, ${figure(replayed.count)} got through` : ''}`,
    ...addedIn(each).map((name) => `Added ${name}`),
  ].join('\n');
}
