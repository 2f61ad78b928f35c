import { termsOf } from '../misses/similar';
import { groupBy } from '../project/group-by';
import { rememberedFor } from '../project/remembered';
import type { Harness } from '../rules/harness';
import { ruleIndex, type WrittenRule, writtenRules } from '../rules/written-rules';

const ACT =
  /(?:^|[,:;] )(?:(?:always|you|must|should) )*(never |do not |don['’]t |not )?(use|run|call|edit|commit) (`[^`]+`)(.*)/i;

const rulesByAct = rememberedFor((harness: Harness) =>
  groupBy(writtenRules(harness), ({ meant }) => actOf(meant)?.key ?? []),
);

/** The written rules that a sentence of a memory contradicts, and those that it repeats. */
export function rulesTouchedBy(harness: Harness, sentence: string): Record<'contradicts' | 'repeats', WrittenRule[]> {
  const said = asRule(sentence);
  const { same, contradicts } = ruleIndex(harness).related(said);
  const act = actOf(said);
  const opposed = (act ? (rulesByAct(harness).get(act.key) ?? []) : []).filter(({ meant }) => {
    const other = actOf(meant);
    if (!act || !other || act.forbids === other.forbids) return false;
    const [ban, order] = act.forbids ? [act, other] : [other, act];
    // A ban that holds only somewhere leaves room for the order, unless both speak of that place.
    return [...ban.limits].filter((term) => order.limits.has(term)).length >= Math.min(ban.limits.size, 2);
  });
  return { contradicts: [...contradicts, ...opposed], repeats: same };
}

/** A verb with the code that it acts on, such as "run `npm test`". */
function actOf(sentence: string) {
  const [, negation, verb, code, rest = ''] = ACT.exec(sentence) ?? [];
  return verb
    ? { key: `${verb.toLowerCase()} ${code}`, forbids: negation !== undefined, limits: termsOf(rest) }
    : undefined;
}

/** A memory tells of the user where a rule tells the agent. */
function asRule(sentence: string): string {
  return sentence
    .replace(
      /^(?:the )?(?:user|team|project|repo\w*|this (?:project|repo\w*)) (?:prefers|likes|wants|uses) (?:using |to use )?(?!to )/i,
      'Use ',
    )
    .replace(/^(?:the )?(?:user|team) (?:prefers|likes|wants|asked|said) (?:(?:me|you|us) )?(?:to |that )/i, '');
}
