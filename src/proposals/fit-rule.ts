// Fits a drafted rule into the steering: a sentence that already says it is refined, and never doubled.
import { agentNames } from '../agents/agents';
import type { Level } from '../agents/formats/rules';
import type { Item } from '../harness/item';
import { overlap, topicOf } from '../inbox/topic';
import { citation as citationOf } from '../misses/citations';
import { type Miss, wordsKey } from '../misses/entries';
import type { FileEdit } from '../project/plan';
import { asSentence, listed, oneLine } from '../project/wording';
import { rewriteRule } from '../rules/edit-rule';
import { placeRule } from '../rules/place-rule';
import { mayEdit, placeOf, ruleIndex, type WrittenRule, writtenRules } from '../rules/written-rules';
import { addCommonMistake } from '../skills/common-mistakes';
import { codeIn } from '../steering/code-spans';
import { NEGATION } from '../steering/qualifiers';
import { relationOf } from '../steering/relations';
import type { RulePart } from './draft';
import type { Proposal } from './proposal';
import type { Situation } from './situation';

export interface Guide {
  readonly title: string;
  readonly change: Proposal['change'];
  /** The ids of the items that will hold it. */
  readonly items: readonly string[];
  readonly notes: readonly string[];
  readonly edits: () => FileEdit[];
  /** The sentence that it refines. */
  readonly refines?: WrittenRule;
}

export interface RuleSetting {
  readonly level: Level;
  readonly citation: string;
  readonly miss?: Miss;
  /** The copies of the skill that the miss is about. */
  readonly skills?: readonly Item[];
}

export async function fitRule(situation: Situation, rule: RulePart, setting: RuleSetting): Promise<Guide> {
  const { project } = situation;
  const { level, citation, miss, skills = [] } = setting;
  const existing = miss && ruleBehind(situation, miss, rule.text, level);
  if (existing && (await mayEdit(project, existing))) return refine(situation, existing, rule, miss, citation);
  if (level === 'team' && skills.length > 0) {
    return {
      title: `Add a common mistake to the skill ${skills[0]?.label}`,
      change: 'append',
      items: skills.map(({ id }) => id),
      notes: ['It belongs to one kind of task, so it is loaded only with that skill.'],
      edits: () => addCommonMistake(project, skills, `${rule.text} ${citation}`),
    };
  }
  const placement = await placeRule(situation, { ...rule, citation, level });
  const { files, unreached } = placement;
  return {
    title: `Add a rule to ${listed(files) || 'the steering'}`,
    change: 'append',
    items: files,
    notes: unreached.length > 0 ? [`No such file reaches ${listed(agentNames(unreached), 'or')}.`] : [],
    edits: () => placement.edits(),
  };
}

/** The written rule that cites a miss, that says what its draft would, or that it broke. */
export function ruleBehind(situation: Situation, miss: Miss, text = '', level?: Level): WrittenRule | undefined {
  const index = ruleIndex(situation);
  const sharesWords = ({ meant }: WrittenRule) => overlap(topicOf(meant), topicOf(miss.what)) > 0;
  // A number may be left from an earlier log.
  const citing = writtenRules(situation).find(
    (rule) =>
      rule.misses.includes(miss.id) && (miss.mechanisms.some(({ item }) => item === rule.item.id) || sharesWords(rule)),
  );
  // Having words in common is not enough: a rule that forbids `rooms.db` is not about db/seed/rooms.sql.
  const isBroken = (rule: WrittenRule) => {
    const named = NEGATION.test(rule.meant) ? codeIn(rule.meant) : [];
    return named.length > 0
      ? named.some((code) => miss.what.includes(code))
      : sharesWords(rule) || topicOf(rule.meant).size < 4;
  };
  const broken = index.about(miss.what);
  const candidates = [citing, ...index.related(text).same, broken && isBroken(broken) ? broken : undefined];
  return candidates.filter((each) => each !== undefined).find((each) => (level ?? each.level) === each.level);
}

/** The person's sentence stays, and gains what it failed to get across: the new words, or else the case itself. */
function refine(situation: Situation, existing: WrittenRule, rule: RulePart, miss: Miss, citation: string): Guide {
  const { item, line, misses } = existing;
  const passage = writtenRules(situation).filter((each) => each.item === item && each.line === line);
  const said = passage.map(({ meant }) => meant).join(' ');
  const example = `For example, this went wrong: ${asSentence(oneLine(miss.what, 200))}`;
  const wanted = relationOf(existing.meant, rule.text) === 'same' ? [example] : [rule.text, example];
  const addition = wanted.find((text) => !wordsKey(said).includes(wordsKey(text)));
  if (!addition)
    return {
      title: `Rely on the rule at ${placeOf(existing)}`,
      change: 'link',
      items: [item.id],
      notes: [],
      edits: () => [],
    };
  const old = asSentence(existing.text.replace(/\s*\(miss(?:es)? #\d[^]*$/, ''));
  const cited = citation && [...new Set([...misses, miss.id])].map(citationOf).join(' ');
  return {
    title: `Refine the rule at ${placeOf(existing)}`,
    change: 'refine',
    items: [item.id],
    notes: [`${placeOf(existing)} already says "${oneLine(existing.meant, 120)}", so no second rule is added.`],
    refines: existing,
    edits: () => rewriteRule(situation.project, item.path, existing, `${old} ${addition} ${cited}`),
  };
}
