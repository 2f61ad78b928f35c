import { launchedBy } from '../agents/formats/hook-dialect';
import type { ItemKind } from '../harness/item';
import { describeHits } from '../harness/track-record';
import type { Overview } from '../overview/overview';
import { counted, listed } from '../project/wording';
import { absencesOf, describeAbsence, isOpen } from '../proposals/trying-without/absences';
import { reviewHarness } from '../review/review-harness';
import { type Verdict, type VerdictWord, wordsFor } from '../review/verdict';
import type { Answer } from './answer';
import { type BeforeAndAfter, beforeAndAfter } from './before-and-after';

const [MOST_ITEMS, MOST_COMPARISONS, MOST_EXCHANGES] = [200, 50, 20];

/** Needing a decision, shown to work, in use, and all of which nothing can be said yet. */
const TONES = ['bad', 'good', 'neutral', 'unknown'] as const;
type Tone = Answer['tone'];

export interface ItemsSection {
  readonly answer: Answer;
  /** How many items have each tone. */
  readonly tally: Readonly<Record<Tone, number>>;
  /** In the order of the tally. */
  readonly items: readonly ItemRow[];
  /** The latest mechanisms first, and those that could not be measured last. */
  readonly comparisons: readonly BeforeAndAfter[];
  readonly leftOut: { readonly items: number; readonly comparisons: number };
  /** What is being tried without. It is in no tally while its days run. */
  readonly absent: readonly { readonly id: string; readonly state: string; readonly reason: string }[];
  /** The miss log's path. */
  readonly log: string;
}

export interface ItemRow {
  readonly id: string;
  readonly kind: ItemKind;
  readonly verdict: VerdictWord;
  readonly tone: Tone;
  readonly reason: string;
  /** Null where they are not recorded. */
  readonly hits: number | null;
  readonly misses: number;
  /** The verdict and the hits as screens say them. */
  readonly words: { readonly verdict: string; readonly hits: string };
}

export async function itemsSection(overview: Overview, signal?: AbortSignal): Promise<ItemsSection> {
  const { verdicts, outcomes } = await reviewHarness(overview, { signal, maxExchanges: MOST_EXCHANGES });
  const comparisons = beforeAndAfter(outcomes);
  const tracked = new Map(overview.items.map((item) => [item.id, item]));
  const absent = absencesOf(overview.project)
    .filter(isOpen)
    .map((absence) => {
      const reason = verdicts.find(({ item }) => item === absence.item.id)?.reason ?? '';
      return { id: absence.item.id, state: describeAbsence(absence), reason };
    });
  const rows = verdicts
    .flatMap((judged): ItemRow | [] => {
      const { item: id, kind, verdict } = judged;
      if (kind === 'file' || verdict === 'trying-without') return [];
      const item = tracked.get(id);
      // Our own hooks only carry the guards and checks, which have rows of their own.
      if (kind === 'hook' && launchedBy(item?.command) && !judged.needsAttention) return [];
      const words = { verdict: wordsFor(verdict), hits: (item && describeHits(item)) ?? 'not recorded' };
      const record = { hits: item?.hits ?? null, misses: item?.misses ?? 0 };
      return { id, kind, verdict, tone: toneOf(judged), reason: reasonOf(judged), ...record, words };
    })
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone) || b.misses - a.misses);
  const count = (wanted: Tone) => rows.filter(({ tone }) => tone === wanted).length;
  const tally = { good: count('good'), neutral: count('neutral'), unknown: count('unknown'), bad: count('bad') };
  const answer = answerOf(tally, rows.length);
  const trying = absent.map(({ id }) => `You are trying without ${id}.`);
  return {
    answer: { ...answer, detail: [answer.detail, ...trying].join(' ') },
    tally,
    items: rows.slice(0, MOST_ITEMS),
    comparisons: comparisons.slice(0, MOST_COMPARISONS),
    leftOut: {
      items: Math.max(rows.length - MOST_ITEMS, 0),
      comparisons: Math.max(comparisons.length - MOST_COMPARISONS, 0),
    },
    absent,
    log: overview.log.path,
  };
}

/** A reason may quote steering, and a person's own is not the team's to read. */
function reasonOf({ item, reason, needsAttention }: Verdict): string {
  const isPersonal = needsAttention && (item.startsWith('~/') || reason.includes('~/'));
  return isPersonal ? 'It concerns a file outside the repository. Review Harness has the reason.' : reason;
}

function toneOf({ verdict, needsAttention }: Verdict): Tone {
  return needsAttention ? 'bad' : verdict === 'working' ? 'good' : verdict === 'in-use' ? 'neutral' : 'unknown';
}

function answerOf({ good, neutral, unknown, bad }: ItemsSection['tally'], total: number): Answer {
  if (total === 0) {
    const detail = 'Steering, hooks, skills, checks and guards appear here as you add them.';
    return { headline: 'The harness has no items yet', detail, tone: 'unknown' };
  }
  const needing = (one: string, many: string) => counted(bad, `${one}needs`, `${many}need`);
  const headline =
    good > 0
      ? `${counted(good, 'item works', 'items work')}${bad > 0 ? `, and ${needing('', '')} a decision` : ''}`
      : bad > 0
        ? `${needing('item ', 'items ')} a decision`
        : 'No item has been shown to work yet';
  const others = [
    neutral > 0 && `${counted(neutral, 'is', 'are')} in use with no effect measured`,
    unknown > 0 && `${counted(unknown, 'has', 'have')} too little evidence`,
  ].filter((part) => part !== false);
  const detail = [
    others.length > 0
      ? `Of ${good + bad > 0 ? 'the rest' : 'the items'}, ${listed(others)}.`
      : `The harness has ${counted(total, 'item')}.`,
    ...(bad > 0 ? ['Review Harness offers an action for each decision.'] : []),
  ].join(' ');
  return { headline, detail, tone: bad > good ? 'bad' : good > 0 ? 'good' : 'unknown' };
}
