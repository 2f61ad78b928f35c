// What a proposal costs in always-loaded text, and the one sentence that could go in return.
import { agentById } from '../agents/agents';
import type { FileEdit } from '../project/plan';
import { oneLine, withCommas } from '../project/wording';
import { type AlwaysLoaded, alwaysLoaded } from '../rules/always-loaded';
import { mayEdit, placeOf, ruleIndex, type WrittenRule, writtenRules } from '../rules/written-rules';
import { NEGATION } from '../steering/qualifiers';
import { enforceableRules } from './enforceable';
import type { Situation } from './situation';

export const SAFETY = /secret|credential|password|token|\bkeys?\b|secur|priva|production|backup|permission/i;

/** A line that pulls in another file stands for all of that file's rules. */
const IMPORT = /(?:^|\s)@[~\p{L}\p{N}_./-]|#\[\[file:/u;

export interface TakeAway {
  readonly rule: WrittenRule;
  readonly why: string;
}

export interface Weighing {
  readonly loaded: AlwaysLoaded;
  readonly notes: readonly string[];
  readonly takeAway?: TakeAway;
}

/** `said` is what the proposal tells agents, in a rule or in a guard's fix-it text. */
export async function weigh(
  situation: Situation,
  said: readonly string[],
  edits: readonly FileEdit[],
  kept?: WrittenRule,
): Promise<Weighing> {
  const loaded = await alwaysLoaded(situation, edits);
  const contradicted = [...new Set(said.flatMap((text) => ruleIndex(situation).related(text).contradicts))];
  const notes = contradicted.map((rule) => `It seems to contradict ${placeOf(rule)}: "${oneLine(rule.text, 120)}"`);
  const [first] = contradicted.filter((rule) => rule !== kept);
  if (first && (await mayEdit(situation.project, first)))
    return { loaded, notes, takeAway: { rule: first, why: 'It seems to say the opposite.' } };
  const isOver = loaded.after > loaded.budget && loaded.after > loaded.before;
  const spare = isOver ? await leastNeeded(situation, loaded.files, kept) : undefined;
  return { loaded, notes, takeAway: spare && (await mayEdit(situation.project, spare.rule)) ? spare : undefined };
}

export function describeLoad({ agent, before, after, budget }: AlwaysLoaded): string {
  if (after === before) return 'It adds nothing to the text that agents always load.';
  const change = after > before ? `adds about ${after - before} tokens to` : `takes about ${before - after} tokens off`;
  const total = `${withCommas(after)}, ${after > budget ? 'over the' : 'within the'} budget of ${withCommas(budget)}`;
  return `It ${change} what ${agentById(agent)?.name} always loads, which makes ${total}.`;
}

/** Whether one sentence is loaded whenever another is, and by all of the same agents. */
export function standsInFor(twin: WrittenRule, rule: WrittenRule): boolean {
  const { applies, agents } = twin.item;
  const isAsWide = twin.level === rule.level && ['always', rule.item.applies].includes(applies);
  return twin !== rule && isAsWide && rule.item.agents.every((id) => agents.includes(id));
}

export async function leastNeeded(
  situation: Situation,
  files: readonly string[],
  kept?: WrittenRule,
): Promise<TakeAway | undefined> {
  const isLoaded = (rule: WrittenRule) => rule !== kept && rule.level === 'team' && files.includes(rule.item.id);
  const rules = writtenRules(situation).filter(isLoaded);
  for (const rule of rules.toReversed()) {
    const twin = ruleIndex(situation)
      .related(rule.meant)
      .same.find((other) => isLoaded(other) && standsInFor(other, rule));
    if (twin) return { rule, why: `${placeOf(twin)} says the same.` };
  }
  const enforced = (await enforceableRules(situation)).find(({ rule, enforcedBy }) => enforcedBy && isLoaded(rule));
  if (enforced)
    return {
      rule: enforced.rule,
      why: `The guard ${enforced.enforcedBy} enforces it, and tells the agent when it matters.`,
    };
  const [longest] = rules
    .filter(({ misses, meant }) => misses.length === 0 && !NEGATION.test(meant) && !SAFETY.test(meant))
    .filter(({ text }) => !IMPORT.test(text))
    .sort((a, b) => b.text.length - a.text.length);
  return (
    longest && {
      rule: longest,
      why: 'It is the longest sentence that forbids nothing and that no miss called for. Whether it helps is not known.',
    }
  );
}
