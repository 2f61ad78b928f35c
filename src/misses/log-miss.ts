import { changeFiles } from '../project/apply-plan';
import { dayOf, parseDay } from '../project/dates';
import { MisslogError } from '../project/errors';
import { planFile } from '../project/plan';
import type { Project } from '../project/project';
import { addOccurrence, type Occurrence } from './edit-log';

const MAX_TEXT_LENGTH = 4000;

export type Report = Omit<Occurrence, 'date'> & { readonly date?: string };

/** Logs one occurrence of a miss, and gives the number of its row. */
export async function logMiss(project: Project, logPath: string, report: Report): Promise<number> {
  const date = report.date === undefined ? dayOf() : parseDay(report.date);
  if (!date) throw new MisslogError(`The date must be a real day written as YYYY-MM-DD, but it is "${report.date}".`);
  if (report.again === undefined && !/[^\s.…?–—-]/.test(report.what ?? ''))
    throw new MisslogError('Say what happened.');
  if ([report.what, report.request, report.fix].some((text) => text && text.length > MAX_TEXT_LENGTH)) {
    throw new MisslogError(`A cell of the log takes at most ${MAX_TEXT_LENGTH} characters. Say it in fewer words.`);
  }
  return changeFiles(project, async (apply) => {
    let id = 0;
    const edits = planFile(project, logPath, (text) => {
      const added = addOccurrence(text, { ...report, date });
      id = added.id;
      return added.text;
    });
    await apply({ title: `Log miss #${id}`, edits });
    return id;
  });
}
