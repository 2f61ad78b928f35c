// Sentences of steering that say the same, or the opposite.
import { groupBy } from '../../project/group-by';
import { orNothing } from '../../project/or-nothing';
import { counted, oneLine } from '../../project/wording';
import { removeRule } from '../../rules/edit-rule';
import { placeOf, ruleIndex, type WrittenRule, writtenRules } from '../../rules/written-rules';
import { isOrder, stemsOf } from '../../steering/claims';
import { visible } from '../../steering/passages';
import { NEGATION } from '../../steering/qualifiers';
import { relationOf } from '../../steering/relations';
import { amend, type Amendment, amendmentName } from '../amendment';
import { enforceableRules } from '../enforceable';
import type { Evidence, Proposal } from '../proposal';
import type { Situation } from '../situation';
import { standsInFor } from '../take-away';
import { isHeading, passageOf, standsAlone } from './sections';
import { changeable, type Sign } from './sign';

/** Under such a heading, a sentence holds for one language, one part of the project or one moment. */
const NARROWS =
  /\b(?:python|typescript|javascript|rust|go(?:lang)?|java|kotlin|swift|ruby|php|sql|css|html|yaml|json|shell|bash|front-?end|back-?end|server|client|mobile|ios|android|windows|macos|linux|before|after|when|if|step|phase|option|examples?|bad|wrong|incorrect)\b|\w\/|`/i;

export async function repeatedRules(situation: Situation): Promise<Sign[]> {
  const mayChange = await changeable(situation);
  const twins = new Map<WrittenRule, WrittenRule>();
  const staying = new Set<WrittenRule>();
  for (const rule of ordersOf(situation).toReversed()) {
    // A few plain words, such as "Run the tests", rightly recur in each procedure.
    const isDistinct = stemsOf(rule.meant).length > 2 || (NEGATION.test(rule.meant) && /\s.*\s/.test(rule.meant));
    if (!isDistinct || staying.has(rule) || rule.misses.length > 0 || !standsAlone(situation, rule)) continue;
    const twin = ruleIndex(situation)
      .related(rule.meant)
      .same.find((other) => !twins.has(other) && standsInFor(other, rule) && saysAllOf(situation, other, rule));
    if (!twin) continue;
    twins.set(rule, twin);
    staying.add(twin);
  }
  return byItem([...twins.keys()].reverse()).map(([item, rules]) => {
    const evidence = rules.flatMap((rule) => [rule, twins.get(rule) ?? rule].map(quoted));
    const [first, twin] = evidence;
    const more = rules.length > 1 ? ` So it is with ${counted(rules.length - 1, 'more sentence')}.` : '';
    const reason = `Line ${first?.line} repeats ${twin?.path}:${twin?.line}, which the same agents load: "${first?.text}"${more}`;
    const title = `Remove ${counted(rules.length, 'repeated sentence')} from ${item.path}`;
    const name = amendmentName('merge', item.id);
    const proposals = mayChange(item) ? removal(situation, rules, { name, title, reason, evidence }) : [];
    return { item, reason, evidence, proposals, line: first?.line };
  });
}

/** Both files get the sign. The sentence with less behind it is offered first, and the other if that is rejected. */
export async function contradictingRules(situation: Situation): Promise<Sign[]> {
  const [mayChange, enforceable] = [await changeable(situation), await enforceableRules(situation)];
  const enforced = new Set(enforceable.flatMap(({ rule, enforcedBy }) => (enforcedBy ? [rule] : [])));
  const weightOf = (rule: WrittenRule) =>
    4 * Number(enforced.has(rule)) + 2 * Number(rule.misses.length > 0) + Number(NEGATION.test(rule.meant));
  const positions = new Map(writtenRules(situation).map((rule, position) => [rule, position]));
  return ordersOf(situation).flatMap((rule) => {
    const other = ruleIndex(situation)
      .related(rule.meant)
      .contradicts.find((each) => holdTogether(situation, rule, each));
    if (!other) return [];
    const pair = [rule, other].sort(
      (a, b) => weightOf(a) - weightOf(b) || (positions.get(b) ?? 0) - (positions.get(a) ?? 0),
    );
    const evidence = pair.map(quoted);
    const reason = `${pair.map((each) => `${placeOf(each)} says "${oneLine(each.meant, 100)}"`).join(', but ')} Both are loaded together.`;
    const proposals = pair
      .filter((each) => mayChange(each.item) && standsAlone(situation, each))
      .flatMap((each) =>
        removal(situation, [each], {
          name: amendmentName('settle', `${each.item.id} ${each.meant}`),
          title: `Remove the contradicting sentence at ${placeOf(each)}`,
          reason,
          evidence,
          notes: ['Only you know which is right. Reject this to keep the sentence.'],
        }),
      );
    return [{ item: rule.item, reason, evidence, proposals, line: rule.line }];
  });
}

/** Takes sentences out of their one file. */
export function removal(
  { project }: Situation,
  rules: readonly WrittenRule[],
  about: Pick<Amendment, 'name' | 'title' | 'reason' | 'evidence' | 'notes' | 'times'>,
): Proposal[] {
  const item = rules[0]?.item;
  const edits = item && orNothing(() => removeRule(project, item.path, ...rules));
  return edits ? [amend({ ...about, change: 'remove', route: 'guide', items: [item.id], edits })] : [];
}

export function quoted({ item: { path }, line, meant }: WrittenRule): Evidence {
  return { path, line, text: oneLine(meant, 120) };
}

/** What is loaded only on request is written to be read alone. */
function ordersOf(situation: Situation): WrittenRule[] {
  return writtenRules(situation).filter(
    (rule) => /^(?:always|for |in )/.test(rule.item.applies) && isRule(situation, rule),
  );
}

/** Not a heading, a label or a pointer to another file. */
function isRule(situation: Situation, rule: WrittenRule): boolean {
  return isOrder(rule.meant) && !/^see /i.test(rule.meant) && !isHeading(situation, rule);
}

function saysAllOf(situation: Situation, twin: WrittenRule, rule: WrittenRule): boolean {
  const said = new Set(stemsOf(twin.meant));
  const isWider = [undefined, scopeOf(situation, rule)].includes(scopeOf(situation, twin));
  // Within a paragraph of the same file, it is part of what that paragraph says.
  const isInProse =
    twin.item === rule.item && visible(passageOf(situation, rule)?.prose ?? '').length > rule.text.length;
  return isWider && !isInProse && stemsOf(rule.meant).every((term) => said.has(term));
}

/** A narrower rule that differs from a general one is an exception, and no contradiction. */
function holdTogether(situation: Situation, a: WrittenRule, b: WrittenRule): boolean {
  return (
    isRule(situation, b) &&
    a.item.applies === b.item.applies &&
    a.item.agents.some((id) => b.item.agents.includes(id)) &&
    scopeOf(situation, a) === scopeOf(situation, b) &&
    relationOf(a.meant, b.meant) === 'contradicts'
  );
}

function scopeOf(situation: Situation, rule: WrittenRule): string | undefined {
  const { headings = [], leadIns = [] } = passageOf(situation, rule) ?? {};
  return [...headings, ...leadIns].filter((words) => NARROWS.test(words)).join('\n') || undefined;
}

function byItem(rules: readonly WrittenRule[]) {
  return [...groupBy(rules, ({ item }) => item.id).values()].flatMap((own) =>
    own[0] ? [[own[0].item, own] as const] : [],
  );
}
