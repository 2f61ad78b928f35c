// An absence is the time for which one item is switched off. What was taken out is in the journal, which keeps every approval.
import path from 'node:path';
import * as z from 'zod/mini';
import { type Applied, readJournal } from '../../changes/journal';
import { ITEM_KINDS } from '../../harness/item';
import { dayOf } from '../../project/dates';
import { entriesIn } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { StoredFormat } from '../../project/stored';
import { counted } from '../../project/wording';
import { DAY_MS } from '../../turns/session-files';
import type { Route } from '../draft';
import { isBack } from './restore';

const recordSchema = z.object({
  item: z.object({ id: z.string(), kind: z.enum(ITEM_KINDS), label: z.string(), path: z.string() }),
  /** The id of the proposal that began it. */
  proposal: z.string(),
  /** The id of the one that left the item out. Null where that had nothing to tidy, and so is not in the journal. */
  leftOutBy: z.nullish(z.string()),
  startedAt: z.iso.datetime(),
  days: z.number(),
  /** It guards against something harmful, so a quiet time says nothing. */
  isHarmful: z.boolean(),
  /** The rows that named it. Rows hold days only, so `seenThatDay` tells the first day's later occurrences. */
  rows: z.array(z.object({ what: z.string(), date: z.optional(z.string()), seenThatDay: z.number() })),
  endedAt: z.optional(z.string()),
});
const stored = new StoredFormat(1, recordSchema);

export type AbsenceRecord = z.infer<typeof recordSchema>;

export interface Absence extends AbsenceRecord {
  /** `over` is still off, and waits for a decision. An undo, or an edit by hand, also makes it `put-back`. */
  readonly state: 'running' | 'over' | 'put-back' | 'left-out';
  readonly daysLeft: number;
}

/** The oldest first. */
export function absencesOf(project: Project, now = Date.now()): Absence[] {
  const records = entriesIn(folderOf(project))
    .filter((entry) => entry.isFile() && entry.name.endsWith('.json'))
    .flatMap(({ name }) => stored.read(path.join(folderOf(project), name)) ?? [])
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  const journal = records.length > 0 ? readJournal(project) : [];
  return records.map((record) => {
    const daysLeft = Math.max(Math.ceil(record.days - (now - Date.parse(record.startedAt)) / DAY_MS), 0);
    const { start, leaving } = plansOf(journal, record);
    const isLatest = record === records.findLast(({ item }) => item.id === record.item.id);
    if (!start || !isLatest || isBack(project, record.item, start.edits))
      return { ...record, state: 'put-back', daysLeft: 0 };
    if (leaving || record.leftOutBy === null) return { ...record, state: 'left-out', daysLeft: 0 };
    return { ...record, endedAt: undefined, state: daysLeft > 0 ? 'running' : 'over', daysLeft };
  });
}

export function isOpen({ state }: Absence): boolean {
  return state === 'running' || state === 'over';
}

export function plansOf(journal: readonly Applied[], { proposal, leftOutBy }: AbsenceRecord) {
  const named = (id?: string | null) => journal.findLast(({ names }) => id && names?.[1] === id);
  return { start: named(proposal), leaving: named(leftOutBy) };
}

export function routeOf({ item: { kind }, isHarmful }: Pick<AbsenceRecord, 'item' | 'isHarmful'>): Route {
  return isHarmful ? 'contain' : kind === 'steering' || kind === 'skill' ? 'guide' : 'check';
}

export function describeAbsence({ item, state, daysLeft, startedAt }: Absence): string {
  const how = item.kind === 'guard' ? 'only observes' : 'switched off';
  if (state === 'running') return `${how}, ${counted(daysLeft, 'day')} left`;
  if (state === 'over') return `${how}, waits for your decision`;
  return `${state.replace('-', ' ')} after being off from ${dayOf(new Date(startedAt))}`;
}

export function writeAbsence(project: Project, record: AbsenceRecord): Promise<void> {
  const file = path.join(folderOf(project), `${Date.parse(record.startedAt)}.json`);
  return stored.write(file, recordSchema.parse(record));
}

function folderOf(project: Project): string {
  return path.join(project.worktreeState, 'absences');
}
