import { counted, listed, oneLine } from '../project/wording';
import { hasContent, type Summary } from '../sessions/digest';
import type { Task } from '../sessions/digest-transcript';
import type { Fault } from './fault';

const RECENT_TRANSCRIPTS = 10;
/** A session that was opened and closed again has few records. */
const TELLING_RECORDS = 5;
const TELLING_BYTES = 1000;

/** Agents add types of record all the time, which is only worth a note. A transcript that gives nothing is a fault. */
export function transcriptHealth(summaries: readonly Summary[]): {
  unknownRecords: Record<string, number>;
  fault?: Fault;
  note?: string;
} {
  const recent = summaries
    .toSorted((a, b) => Number(b.stamp.split(' ')[1]) - Number(a.stamp.split(' ')[1]))
    .slice(0, RECENT_TRANSCRIPTS);
  const counts = new Map<string, number>();
  for (const [key, count] of recent.flatMap(({ unknown }) => Object.entries(unknown)))
    counts.set(key.slice(1), (counts.get(key.slice(1)) ?? 0) + count);
  const unknownRecords = Object.fromEntries(counts);
  if (counts.size === 0) return { unknownRecords };

  const total = (values: Iterable<number>) => [...values].reduce((sum, count) => sum + count, 0);
  const skipped = `${counted(total(counts.values()), 'record')} in its latest transcripts could not be read (${oneLine(listed([...counts.keys()]), 120)}).`;
  const isLost = (summary: Summary) => !hasContent(summary) && total(Object.values(summary.unknown)) >= TELLING_RECORDS;
  if (!recent.some(isLost)) return { unknownRecords, note: `${skipped} Its format may have changed.` };
  return {
    unknownRecords,
    fault: {
      message: `Its transcript format seems to have changed: ${skipped}`,
      mend: 'Update Misslog, which then reads them again.',
    },
  };
}

/** A change of format can also hide where a session ran, and then none of its records is ever counted. */
export function unplacedNote(unplaced: readonly Task[], summaries: readonly Summary[]): string | undefined {
  const readUntil = summaries.reduce((latest, { lastAt }) => Math.max(latest, lastAt), 0);
  const { length } = unplaced.filter(({ size, changedAt }) => size >= TELLING_BYTES && changedAt > readUntil);
  return length > 0
    ? `${counted(length, 'new transcript')} could not be opened or tied to a folder. Its format may have changed.`
    : undefined;
}
