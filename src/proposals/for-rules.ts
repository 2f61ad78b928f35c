// Enforce This Rule: a proposal for each sentence of steering that a guard can enforce.
import { wordsKey } from '../misses/entries';
import { pace } from '../project/pace';
import { sha256 } from '../project/sha256';
import type { WrittenRule } from '../rules/written-rules';
import { assemble } from './assemble';
import { guardPart, REASONS } from './draft';
import { type Enforceable, enforceableRules } from './enforceable';
import type { Proposal } from './proposal';
import type { Situation } from './situation';

/** Sentences that ask for the same guards share the first one's proposal. */
export async function proposeForRules(
  situation: Situation,
  isWanted: (rule: WrittenRule) => boolean = () => true,
): Promise<Proposal[]> {
  const open = (await enforceableRules(situation)).filter(({ rule, enforcedBy }) => !enforcedBy && isWanted(rule));
  const essence = ({ guards }: Enforceable) => JSON.stringify(guards.map(({ guard }) => ({ ...guard, fix: '' })));
  const firsts = [...new Map(open.toReversed().map((each) => [essence(each), each])).values()].reverse();
  const [proposals, pause] = [[] as Proposal[], pace()];
  for (const each of firsts) {
    await pause();
    proposals.push(await propose(situation, each));
  }
  return proposals;
}

export function nameOfRule({ item, meant }: WrittenRule): string {
  return `rule-${sha256(`${item.id} ${wordsKey(meant)}`).slice(0, 6)}`;
}

function propose(situation: Situation, { rule, guards }: Enforceable): Promise<Proposal> {
  const name = nameOfRule(rule);
  const route = guards.some(({ harmful }) => harmful) ? 'contain' : 'check';
  const parts = guards.map((each) =>
    guardPart(each, { fix: each.guard.fix && `${each.guard.fix} (${rule.item.path})` }),
  );
  const draft = { route, reason: REASONS[route], guards: parts } as const;
  return assemble(situation, { name, subject: name, words: rule.meant, enforces: rule }, { draft });
}
