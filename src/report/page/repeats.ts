import { html, nothing, type TemplateResult } from 'lit-html';
import { figure, longDay } from '../figures';
import type { RepeatsSection, RepeatWeek } from '../repeats';
import { chart } from './chart';
import { asTable, table } from './table';
import { addedIn, smoothingOf, timelinePlot } from './timeline';

export function repeats({ weeks, mostRepeated }: RepeatsSection): unknown {
  const hasEvents = weeks.some(({ logged, replayed, added }) => logged + (replayed?.count ?? 0) + added.length > 0);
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
  const average = smoothingOf(weeks) > 1 ? ` (${smoothingOf(weeks)}-week average)` : '';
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
      ${hasReplay ? html`<span><i class="curve"></i>Guarded misses that got through${average}</span>` : nothing}
      ${hasAdded ? html`<span><i class="marker"></i>Mechanism added</span>` : nothing}
    </p>
    ${chart('Repeat misses by week, with the date of each mechanism', (width) => timelinePlot(weeks, width))}
    ${asTable('The weeks', figures)}`;
}
