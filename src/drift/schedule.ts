import { rmSync } from 'node:fs';
import path from 'node:path';
import { Cron } from 'croner';
import * as z from 'zod/mini';
import { MisslogError } from '../project/errors';
import { orNothing } from '../project/or-nothing';
import { type Project, requireTrust } from '../project/project';
import { StoredFormat } from '../project/stored';

const scheduleSchema = z.object({
  cron: z.string(),
  /** When it was turned on or last ran. */
  since: z.number(),
  /** The tools that the person was shown. One that a pull brings later does not run unasked. */
  tools: z.array(z.string()),
});
const stored = new StoredFormat(1, scheduleSchema);

/** Never committed, so that nobody can turn it on for someone else. */
export type Schedule = z.infer<typeof scheduleSchema>;

const fileOf = (project: Project) => path.join(project.worktreeState, 'drift-schedule.json');

export function readSchedule(project: Project): Schedule | undefined {
  return stored.read(fileOf(project));
}

export function writeSchedule(project: Project, schedule: Schedule): Promise<void> {
  requireTrust(project);
  const flaw = cronFlaw(schedule.cron);
  if (flaw) throw new MisslogError(flaw);
  return stored.write(fileOf(project), schedule);
}

export function turnOffSchedule(project: Project): void {
  requireTrust(project);
  rmSync(fileOf(project), { force: true, recursive: true });
}

/** In the machine's own time zone. It is in the past where a run was missed. */
export function dueAt({ cron, since }: Pick<Schedule, 'cron' | 'since'>): number | undefined {
  // A text with a colon would be read as one date.
  if (cron.includes(':')) return undefined;
  return orNothing(() => new Cron(cron, { mode: '5-part' }).nextRun(new Date(since))?.getTime());
}

export function cronFlaw(cron: string): string | undefined {
  if (dueAt({ cron, since: 0 }) !== undefined) return undefined;
  return `"${cron}" is not a schedule that ever comes due. It takes minute, hour, day, month and weekday, as in "0 9 * * 1".`;
}
