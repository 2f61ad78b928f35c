// The person's fix direction, which wins over all else.
import { STEERING_FILE_WORDS } from '../../agents/agents';
import type { Miss } from '../../misses/entries';
import { oneLine } from '../../project/wording';
import { guardsFor, keepChecks, keepTests } from '../../steering/guards-for';
import type { Route } from '../draft';
import { type Case, enforcing, guarding, type Idea } from './case';
import { sentenceOf } from './rule-text';
import { commandIn, draftCheck } from './verifying';

const LABEL = /^(contain|check|guard|hook|guide|steering|rule|skill|personal|me|team)\s*[:：]\s*/i;
const ROUTES: Record<string, Route | undefined> = {
  contain: 'contain',
  check: 'check',
  guide: 'guide',
  steering: 'guide',
  skill: 'guide',
  personal: 'guide',
  me: 'guide',
};
const ASKS_FOR_TEXT = new RegExp(
  String.raw`^(?:just )?(?:add|put|write|note|say)\b.{0,30}\b(?:steering|${STEERING_FILE_WORDS}|a (?:written )?rule)\b`,
  'i',
);

export function labelOf({ fix }: Miss): string | undefined {
  return LABEL.exec(fix)?.[1]?.toLowerCase();
}

export function routeAskedFor(miss: Miss): Route | undefined {
  return ROUTES[labelOf(miss) ?? ''] ?? (ASKS_FOR_TEXT.test(miss.fix) ? 'guide' : undefined);
}

/** As a sentence for an agent. Undefined where it only says what kind of mechanism to add. */
export function directionOf({ fix }: Miss): string | undefined {
  const words = oneLine(fix.replace(LABEL, ''));
  const rule = ASKS_FOR_TEXT.test(words) ? /[:：] ?(.+)|\bthat (?:says )?(.+)/.exec(words)?.slice(1).join('') : words;
  const isOnlyKind =
    /^(?:(?:add |an? )*(?:contain|check|guard|hook|guide|steering|rule|skill|block|test)(?: it| this| that)?\W*)?$/i.test(
      rule ?? '',
    );
  return rule && !isOnlyKind ? sentenceOf(rule) : undefined;
}

export async function draftFromDirection(known: Case): Promise<Idea | undefined> {
  const { project, config, miss, direction } = known;
  if (!direction) return undefined;
  const isNamed = (id: string) =>
    id.includes('-') ? miss.fix.split(/[^\w-]+/).includes(id) : miss.fix.includes(`\`${id}\``);
  const builtIn = [keepTests(), keepChecks()].find(({ name }) => isNamed(name));
  if (builtIn) return { guards: [builtIn] };
  const [id, guard] = [...config.guards].find(([each]) => isNamed(each)) ?? [];
  if (id && guard) return guarding(enforcing(id, guard));
  const run = [...config.checks].find(([each]) => isNamed(each))?.[1].run;
  if (run) return draftCheck({ ...known, answer: run }, run, '');

  const guards = await guardsFor(project, asRule(direction));
  if (guards.length > 0) return { guards };
  const command = commandIn(direction);
  const asksToRun = routeAskedFor(miss) === 'check' || /^(?:always )?(?:re-?)?run\b|must pass/i.test(direction);
  const idea = command && asksToRun ? draftCheck(known, command, direction) : undefined;
  const isStep = idea?.question && routeAskedFor(miss) !== 'check';
  return isStep ? { reason: 'Its command does something, and does not pass or fail' } : idea;
}

/** Undefined where it says what to build, which is of no use to an agent. */
export function forAgent(direction: string | undefined): string | undefined {
  const isForUs =
    /^(?:block|forbid|ban|deny|refuse|protect|guard|lock|contain|isolate|enforce|(?:add|make|write|use|needs?) an? (?:\w+ )?(?:guard|hook|check|rule))\b/i;
  return direction && isForUs.test(direction) ? undefined : direction;
}

/** A direction speaks to Misslog ("block git push"), and a rule to the agent. */
function asRule(direction: string): string {
  return direction
    .replace(
      /^(?:add an? (?:guard|hook) (?:that|to) )?(?:block|forbid|ban|deny|refuse)s? (?:all |any )?(?:edits?|writes?|changes?) (?:to|in|under) |^(?:protect|guard|lock) /i,
      'Never edit ',
    )
    .replace(/^(?:add an? (?:guard|hook) (?:that|to) )?(?:block|forbid|ban|deny|refuse)s? /i, 'Never use ');
}
