// The verdict of an item about which there is nothing to decide. It claims no more than was seen.
import { agentNames } from '../agents/agents';
import { describeHits, type TrackedItem } from '../harness/track-record';
import type { Outcome } from '../outcomes/outcome';
import type { Planted } from '../planting/planting';
import { listed } from '../project/wording';
import { isTeams } from '../proposals/amending/sign';
import { ENOUGH_SESSIONS } from '../proposals/amending/unused';
import type { Situation } from '../proposals/situation';
import { evidenceSince } from './still-missing';
import { type Judgement, KEEP, type VerdictWord } from './verdict';

/** Of an item's outcomes, the first of these speaks for it. */
const TELLING = ['not-working', 'working', 'no-evidence', 'too-early'] as const;

export function atRest(
  situation: Situation,
  item: TrackedItem,
  outcomes: readonly Outcome[],
  planted?: Planted,
): Judgement {
  const { id, kind, hits, agents, silentAgents, history } = item;
  const evidence = history.map(({ at, text, agent, session, logLine }) => ({
    at,
    text,
    ...(agent && session ? { link: { agent, session } } : logLine && { path: situation.log.path, line: logLine }),
  }));
  const says = (verdict: VerdictWord, reason: string) => ({ verdict, reason, evidence, action: KEEP });
  const isOurs = kind === 'check' || kind === 'guard';
  if (isOurs ? situation.config.guards.get(id)?.mode === 'off' : agents.length === 0)
    return says('off', isOurs ? 'It is switched off.' : 'No agent loads it.');
  for (const verdict of TELLING) {
    const outcome = outcomes.find((each) => each.verdict === verdict);
    if (outcome)
      return { ...says(verdict, `#${outcome.miss}: ${outcome.reason}`), evidence: evidenceSince(situation, outcome) };
  }

  const unmeasured = outcomes[0] ? ` ${outcomes[0].reason}` : '';
  if (hits) return says('in-use', `It is in use: ${describeHits(item)}.${unmeasured}`);
  if (planted && planted.outcome !== 'unknown')
    return says('ready', `It has had nothing real to catch, and was tried. ${planted.summary}`);
  if (isOurs)
    return says(
      'in-use',
      kind === 'check' ? 'Its last run failed, so it can fire.' : 'It is in force until its removal is accepted.',
    );
  if (hits === null && silentAgents.length === agents.length)
    return says('not-recorded', `Its use is not recorded by ${listed(agentNames(silentAgents))}.${unmeasured}`);
  if (!isTeams(situation, item))
    return says('too-early', 'No session here shows it in use. It is your own, and other repositories may use it.');
  const recorders = listed(agentNames(agents.filter((agent) => !silentAgents.includes(agent))), 'or');
  if (hits === null) return says('too-early', `It takes a session of ${recorders} here to show its use.${unmeasured}`);
  const wait = kind === 'skill' ? ` It is judged after ${ENOUGH_SESSIONS} sessions since its last change.` : '';
  return says('too-early', `No session here shows it in use yet.${wait}${unmeasured}`);
}
