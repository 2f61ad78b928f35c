import { recordEvents } from '../history/history';
import { logOccurrences } from '../misses/log-miss';
import { readMissLog } from '../misses/read-log';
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
  const id = await logOccurrences(project, logPath, reports);
  const row = readMissLog(project, logPath).misses.find((miss) => miss.id === id);
  recordEvents(project, [{ type: 'logged', suggestions: idsOf(group), what: row?.what ?? words.what }]);
  return id;
}

/** For good. A later occurrence of the same miss is a new suggestion. */
export function dismiss(project: Project, group: SuggestionGroup): void {
  recordEvents(project, [{ type: 'dismissed', suggestions: idsOf(group) }]);
}

function idsOf({ suggestions }: SuggestionGroup): string[] {
  return suggestions.map(({ id }) => id);
}
