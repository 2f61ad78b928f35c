import { recordEvents } from '../history/history';
import { HistoryReader } from '../history/history-reader';
import { planOccurrences } from '../misses/log-miss';
import { readMissLog } from '../misses/read-log';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { shortLine } from './candidate';
import { maskSecrets } from './mask-secrets';
import { type SuggestionGroup, urlOf } from './suggestion';

const FIX_LENGTH = 400;

/** Logs one occurrence for each suggestion, and gives the row's number. `what` words a new row. */
export async function logSuggestions(
  project: Project,
  logPath: string,
  group: SuggestionGroup,
  what = group.what,
): Promise<number> {
  const { miss: again, suggestions } = group;
  // A row that exists keeps its own words, and a new one takes one request: a cell is no place for ten.
  const firstOf = (texts: readonly (string | undefined)[]) => maskSecrets(again ? '' : (texts.find(Boolean) ?? ''));
  const words = {
    what: await firstOf([what]),
    request: await firstOf(suggestions.map(({ request }) => request)),
    fix: shortLine(await firstOf(suggestions.map(({ fix }) => fix)), FIX_LENGTH),
  };
  const reports = suggestions.map((each) => ({ ...words, again, date: each.date, link: urlOf(each) }));
  return changeFiles(project, async (apply) => {
    // A double click, or another window, may have got there first.
    const ids = idsOf(group);
    const events = await new HistoryReader(project).read();
    if (events.some((event) => event.type === 'logged' && event.suggestions.some((id) => ids.includes(id))))
      throw new MisslogError('This has just been logged.');
    const { id, plan } = planOccurrences(project, logPath, reports);
    await apply(plan);
    const row = readMissLog(project, logPath).misses.find((miss) => miss.id === id);
    recordEvents(project, [{ type: 'logged', suggestions: ids, what: row?.what ?? words.what }]);
    return id;
  });
}

/** For good. A later occurrence of the same miss is a new suggestion. */
export function dismiss(project: Project, group: SuggestionGroup): void {
  recordEvents(project, [{ type: 'dismissed', suggestions: idsOf(group) }]);
}

function idsOf({ suggestions }: SuggestionGroup): string[] {
  return suggestions.map(({ id }) => id);
}
