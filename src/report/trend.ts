// The report's headline. It compares the latest weeks with as many before them.
import { dayNumber, WEEK } from '../outcomes/samples';
import { counted } from '../project/wording';
import { type Block, dispersionOf, rateInterval, totalOf } from '../statistics/rates';
import type { Answer } from './answer';
import { figure, perHundred } from './figures';
import type { RepeatWeek } from './repeats';

/** In weeks. The shortest is there so that a good half year cannot hide a bad month. */
const SPANS = [4, 13, 26] as const;

interface Change {
  readonly span: number;
  readonly before: Block;
  readonly after: Block;
  /** Only where the two 95% intervals do not overlap. */
  readonly direction?: 'up' | 'down';
}

export function trendOf(weeks: readonly RepeatWeek[], today: string): Answer {
  const longest = weeks.length >> 1;
  if (longest < SPANS[0]) {
    const sofar = weeks.reduce((sum, { logged }) => sum + logged, 0);
    return {
      headline: 'Too early to tell whether repeats are going down',
      detail: `${counted(sofar, 'repeat was', 'repeats were')} logged in ${counted(weeks.length, 'week')}. A first comparison takes ${counted(2 * SPANS[0] - weeks.length, 'more week')}.`,
      tone: 'unknown',
    };
  }
  const spans = [...new Set(SPANS.map((span) => Math.min(span, longest)))];
  const changes = (blockOf: (week: RepeatWeek) => Block) => spans.flatMap((span) => changeIn(weeks.map(blockOf), span));
  const daysOf = (week: string) => Math.min(dayNumber(today) - dayNumber(week) + 1, WEEK);
  const logged = changes(({ week, logged: count }) => ({ count, exposure: daysOf(week) / WEEK }));
  const replayed = changes(({ replayed }) => ({ count: replayed?.count ?? 0, exposure: replayed?.sessions ?? 0 }));
  const rise = (all: readonly Change[]) => all.find(({ direction }) => direction === 'up');
  const says = (tone: Answer['tone'], headline: string, span: number | undefined, caveat?: string) => {
    const [byReplay, byHand] = [replayed, logged].map((all) => all.find((change) => change.span === span));
    const parts = [
      byReplay && `misses that have a guard went ${fromTo(byReplay, rateOf)} for each 100 sessions`,
      byHand && `logged repeats went ${fromTo(byHand, ({ count }) => figure(count))}`,
    ];
    const sentences = [
      `Comparing the last ${span} weeks with the ${span} before, ${parts.filter(Boolean).join(', and ')}.`,
      caveat,
    ];
    return { headline, detail: sentences.filter(Boolean).join(' '), tone };
  };

  const [replayedRise, loggedRise] = [rise(replayed), rise(logged)];
  if (replayedRise) return says('bad', 'Repeat misses are going up', replayedRise.span);
  if (loggedRise) return says('bad', 'More repeat misses are being logged', loggedRise.span);
  const fall = replayed.findLast(({ direction }) => direction === 'down');
  if (fall) return says('good', 'Repeat misses are going down', fall.span);
  const fewer = logged.findLast(({ direction }) => direction === 'down');
  return fewer
    ? says(
        'neutral',
        'Fewer repeat misses are being logged',
        fewer.span,
        'That is no proof, since people stop logging.',
      )
    : says('neutral', 'Repeat misses show no clear change', spans.at(-1), 'Chance could explain any difference.');
}

function changeIn(weeks: readonly Block[], span: number): Change[] {
  const [before, after] = [weeks.slice(-2 * span, -span), weeks.slice(-span)].map((all) => {
    const blocks = all.filter(({ exposure }) => exposure > 0);
    const total = totalOf(blocks);
    const [low, high] = rateInterval(total, Math.max(dispersionOf(blocks), 1));
    return blocks.length > 1 ? { total, low, high } : undefined;
  });
  if (!before || !after) return [];
  const direction = after.low > before.high ? 'up' : after.high < before.low ? 'down' : undefined;
  return [{ span, before: before.total, after: after.total, direction }];
}

function fromTo({ before, after }: Change, write: (block: Block) => string): string {
  return `from ${write(before)} to ${write(after)}`;
}

function rateOf({ count, exposure }: Block): string {
  return perHundred(count / exposure);
}
