import { groupBy } from '../project/group-by';
import { type Claim, claimsOf, rivalOptionsOf, stemsOf } from './claims';
import { conventionsMentioned } from './named-conventions';

export type Relation = 'same' | 'contradicts';

interface Entry<Payload> {
  readonly claims: readonly Claim[];
  readonly payload: Payload;
}

/** Words after which a miss names what was left undone, up to the end of that clause. */
const OMITTED =
  /(?:\b(?:without|not|never|no|forg[eo]t\w*|skipp?\w*(?= (?:the|running)\b)|omit\w*|neglected|failed to|instead of|rather than)|n['’]t)\b((?:(?! (?:and|but|so|then) |[,;]|\. ).)*)|([^、。]*)(?:ず|なかった|ないで|忘れ)/gi;

/** Stands among a miss's terms when it says that something was used, and not only mentioned. */
const USED = '#used';

export function relationOf(a: string, b: string): Relation | undefined {
  const [first, second] = [claimsOf(a), claimsOf(b)];
  const relation = compare(first, second);
  return relation === compare(second, first) ? relation : undefined;
}

/** Finds rules by what they say. Only those that share a topic or a term are ever compared. */
export class RuleIndex<Payload> {
  private readonly byTopic: ReadonlyMap<string, Entry<Payload>[]>;
  private readonly byTerm: ReadonlyMap<string, Entry<Payload>[]>;

  constructor(rules: Iterable<readonly [sentence: string, payload: Payload]>) {
    const entries = Array.from(rules, ([sentence, payload]) => ({ claims: claimsOf(sentence), payload }));
    this.byTopic = groupBy(entries, ({ claims }) => claims.map(({ topic }) => topic));
    this.byTerm = groupBy(entries, ({ claims }) => claims.filter(({ isOrder }) => isOrder).flatMap(keysOf));
  }

  /** The rules that already say all that this one does, and those that say the opposite. */
  related(sentence: string): Record<Relation, Payload[]> {
    const claims = claimsOf(sentence);
    const related: Record<Relation, Payload[]> = { same: [], contradicts: [] };
    for (const entry of new Set(claims.flatMap(({ topic }) => this.byTopic.get(topic) ?? []))) {
      const relation = compare(claims, entry.claims);
      if (relation) related[relation].push(entry.payload);
    }
    return related;
  }

  /** The rule that a miss broke. Of several, the one that shares most words with it. */
  about(missWords: string): Payload | undefined {
    const omitted = [...missWords.matchAll(OMITTED)].map((match) => match.slice(1).join('')).join(' ');
    const acted = missWords.replace(OMITTED, ' ');
    const done = new Set([...stemsOf(acted), ...conventionsMentioned(acted).map(({ name }) => `#${name}`)]);
    // Whatever is not to be edited is not to be deleted either.
    if (done.has('delet')) done.add('edit');
    if (/\b(?:us(?:e[ds]?|ing)|ran|runs?|install\w*|with)\b|使|実行/i.test(acted)) done.add(USED);
    const undone = new Set(stemsOf(omitted));
    let best: { payload?: Payload; weight: number } = { weight: 0 };
    for (const { claims, payload } of new Set([...done, ...undone].flatMap((term) => this.byTerm.get(term) ?? []))) {
      for (const claim of claims) {
        const weight = claim.terms.length + 1;
        if (claim.isOrder && weight > best.weight && isBroken(claim, done, undone)) best = { payload, weight };
      }
    }
    return best.payload;
  }
}

/** A miss that breaks a claim has all its terms, so one of them is enough to find it by. */
function keysOf({ terms, choice }: Claim): string[] {
  return terms.length > 0 ? terms.slice(-1) : [choice, ...rivalOptionsOf(choice)];
}

function isBroken({ terms, forbids, choice }: Claim, done: ReadonlySet<string>, undone: ReadonlySet<string>): boolean {
  const rivals = rivalOptionsOf(choice);
  const named = choice ? [...terms, choice] : terms;
  // One plain word in common is chance.
  const isDistinct = named.length > 1 || /^#|^forcepush$/.test(named.join());
  const isActedOn = isDistinct || (rivals.length > 0 && done.has(USED));
  if (forbids) return isActedOn && named.every((term) => done.has(term));
  if (rivals.some((rival) => done.has(rival)))
    return isActedOn && terms.every((term) => done.has(term) || undone.has(term));
  return isDistinct && named.every((term) => undone.has(term));
}

/** How the rule `known` stands to `asked`. */
function compare(asked: readonly Claim[], known: readonly Claim[]): Relation | undefined {
  const onTopic = (claim: Claim) => known.filter(({ topic }) => topic === claim.topic);
  const clashes = (a: Claim, b: Claim) =>
    a.isOrder && b.isOrder && (a.choice === b.choice ? a.forbids !== b.forbids : !a.forbids && !b.forbids);
  if (asked.some((claim) => onTopic(claim).some((other) => clashes(claim, other)))) return 'contradicts';
  // What to do instead is a detail of a ban, and what to shun a detail of a choice.
  const chosen = asked.filter(({ forbids, choice }) => !forbids && rivalOptionsOf(choice).length > 0);
  const main = [chosen, asked.filter(({ forbids }) => forbids), asked].find((claims) => claims.length > 0);
  const isSaid = (claim: Claim) =>
    onTopic(claim).some(({ forbids, choice }) => forbids === claim.forbids && choice === claim.choice);
  return main?.every(isSaid) ? 'same' : undefined;
}
