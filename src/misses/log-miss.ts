import { changeFiles } from '../project/apply-plan';
import { dayOf, parseDay } from '../project/dates';
import { MisslogError } from '../project/errors';
import { type Plan, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { controlsAsPictures } from './cell-text';
import { addOccurrence, type Occurrence } from './edit-log';

const MAX_TEXT_LENGTH = 4000;

export type Report = Omit<Occurrence, 'date'> & { readonly date?: string };

/** Logs one occurrence of a miss, and gives the number of its row. */
export function logMiss(project: Project, logPath: string, report: Report): Promise<number> {
  return changeFiles(project, async (apply) => {
    const { id, plan } = planOccurrences(project, logPath, [report]);
    await apply(plan);
    return id;
  });
}

/** All go into the row of the first. */
export function planOccurrences(
  project: Project,
  logPath: string,
  reports: readonly Report[],
): { id: number; plan: Plan } {
  const occurrences = reports.map(checked);
  let id: number | undefined;
  const edits = planFile(project, logPath, (before) => {
    let text = before;
    for (const occurrence of occurrences) {
      ({ text, id } = addOccurrence(text, { ...occurrence, again: id ?? occurrence.again }));
    }
    return text;
  });
  if (id === undefined) throw new MisslogError('There is nothing to log.');
  return { id, plan: { title: `Log miss #${id}`, edits } };
}

function checked(report: Report): Occurrence {
  const date = report.date === undefined ? dayOf() : parseDay(report.date);
  if (!date) throw new MisslogError(`The date must be a real day written as YYYY-MM-DD, but it is "${report.date}".`);
  const [what, request, fix] = [report.what, report.request, report.fix].map(
    (text) => text && controlsAsPictures(text),
  );
  if (report.again === undefined && !/[^\s.…?–—-]/.test(what ?? '')) throw new MisslogError('Say what happened.');
  if ([what, request, fix].some((text) => text && text.length > MAX_TEXT_LENGTH)) {
    throw new MisslogError(`A cell of the log takes at most ${MAX_TEXT_LENGTH} characters. Say it in fewer words.`);
  }
  return { ...report, what, request, fix, date };
}
