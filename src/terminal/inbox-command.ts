import { logToWrite, readConfig } from '../config/read-config';
import { HistoryReader } from '../history/history-reader';
import type { Suggestion, SuggestionGroup } from '../inbox/suggestion';
import { readMissLog } from '../misses/read-log';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { counted, oneLine } from '../project/wording';
import type { Progress } from '../sessions/digest-all';
import { command, type Outcome } from './command';
import { columns } from './lines';

const GROUPS_SHOWN = 30;

export const inboxCommand = command({
  usage: 'inbox',
  summary: 'show what looks like a miss in sessions, reviews and reverts',
  options: {
    '--log <id>': 'log this group, or this one suggestion',
    '--dismiss <id>': 'dismiss this group, or this one suggestion, for good',
    '--github': 'first fetch review comments, fixes and bug reports with the gh CLI',
  },
  example: 'misslog inbox --log g3f9a1c07d2b4',
  async run({ project, options, signal, host }) {
    const { log, dismiss, github } = options;
    if (log !== undefined && dismiss !== undefined) throw new MisslogError('Give either --log or --dismiss, not both.');
    const fetched = github && (await (await import('../inbox/reported/read-reported')).fetchReported(project, signal));
    const notice = fetched ? fetched.notice : undefined;
    const groups = await currentGroups(project, { signal, dist: host.dist });
    const id = log ?? dismiss;
    const { json, lines } =
      id === undefined ? listing(groups) : await decide(project, named(groups, id), log !== undefined);
    return { json: { ...json, notice }, lines: [...(notice ? [notice] : []), ...lines] };
  },
});

async function currentGroups(project: Project, progress: Progress): Promise<SuggestionGroup[]> {
  const [{ readInbox }, { openIndex, usingSessions }] = await Promise.all([
    import('../inbox/inbox'),
    import('../sessions/read-sessions'),
  ]);
  const logPath = readConfig(project).log;
  const [index, events] = await Promise.all([openIndex(project, progress), new HistoryReader(project).read()]);
  const { misses } = readMissLog(project, logPath);
  return usingSessions(index, (sessions) => readInbox({ project, logPath, sessions, events, misses }));
}

function named(groups: readonly SuggestionGroup[], id: string): SuggestionGroup {
  for (const group of groups) {
    if (group.id === id) return group;
    const one = group.suggestions.find((suggestion) => suggestion.id === id);
    if (one) return { ...group, what: one.what, suggestions: [one] };
  }
  throw new MisslogError(`The inbox has no group or suggestion "${id}". "misslog inbox" lists them.`);
}

async function decide(project: Project, group: SuggestionGroup, logs: boolean): Promise<Outcome> {
  const { dismiss, logSuggestions } = await import('../inbox/decide');
  const ids = group.suggestions.map(({ id }) => id);
  const count = counted(ids.length, 'suggestion');
  if (!logs) {
    dismiss(project, group);
    return { json: { dismissed: ids }, lines: [`Dismissed ${count}.`] };
  }
  const logPath = logToWrite(readConfig(project));
  const id = await logSuggestions(project, logPath, group);
  return { json: { id, logged: ids }, lines: [`Logged ${count} as #${id} in ${logPath}.`] };
}

function listing(groups: readonly SuggestionGroup[]): Outcome {
  const json = {
    suggestions: groups.flatMap(({ suggestions }) => suggestions.map(suggestionJson)),
    groups: groups.map(({ suggestions, miss = null, ...rest }) => ({
      ...rest,
      miss,
      suggestions: suggestions.map(({ id }) => id),
    })),
  };
  if (groups.length === 0) return { json, lines: ['Nothing in the inbox.'] };
  const rows = groups
    .slice(0, GROUPS_SHOWN)
    .map(({ id, what, suggestions, miss }) => [
      id,
      suggestions.at(-1)?.date ?? '',
      counted(suggestions.length, 'time'),
      (miss === undefined ? '' : `#${miss} happened again: `) + oneLine(what, 100),
    ]);
  const more =
    groups.length > rows.length ? [`${groups.length - rows.length} more are in "misslog inbox --json".`] : [];
  return { json, lines: [...columns(rows), ...more, '', 'Decide with "misslog inbox --log ID" or "--dismiss ID".'] };
}

function suggestionJson({ link, ...suggestion }: Suggestion): object {
  return { ...suggestion, agent: link?.agent ?? null, session: link?.session ?? null, turn: link?.turn ?? null };
}
