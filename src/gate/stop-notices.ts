import type { InForce } from '../config/in-force';
import { listed, oneLine } from '../project/wording';
import { languageOf } from '../syntax/parse';
import type { TurnChanges } from '../turns/turn-changes';
import type { StopCheck } from './stop-checks';

/** What a stop could not check, or let pass. The person hears of each once a session. */
export function stopNotices(
  rules: InForce,
  runs: readonly StopCheck[],
  { changes, activity, isIgnored }: TurnChanges,
  known: readonly string[],
): string[] {
  const waiting = rules.waiting.filter(({ section, id }) => section === 'checks' && !rules.checks.has(id));
  const defied = changes.filter(({ path }) => activity.wasRefused(path) && !activity.wasWrittenByAgent(path));
  const sources = rules.guards.length > 0 ? changes.filter(({ path }) => languageOf(path) && !isIgnored(path)) : [];
  const unread = sources
    .filter(({ before, after }) => before() === undefined || after() === undefined)
    .map(({ path }) => path);
  return [
    ...waiting.map(({ id }) => `the check "${id}" waits for you to run "misslog accept"`),
    ...runs.flatMap(({ id, reason }) => (reason ? [`the check "${id}" ${reason}`] : [])),
    ...known.map((id) => `"${id}" has failures from before this turn, which do not hold the agent back`),
    ...defied.map(({ path }) => `${path} has changed although a call to change it was refused`),
    ...(unread.length > 0
      ? [`it could not inspect the change to ${oneLine(listed(unread), 200)}: too large, or not text`]
      : []),
  ];
}
