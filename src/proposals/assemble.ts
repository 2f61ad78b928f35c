// From a draft to a proposal, the same way for every topic and every author.
import type { Level } from '../agents/formats/rules';
import { readAccepted } from '../config/accepted';
import { inForce } from '../config/in-force';
import type { Item } from '../harness/item';
import { citation } from '../misses/citations';
import { addMechanisms } from '../misses/edit-log';
import { dayOf } from '../project/dates';
import { messageOf, MisslogError } from '../project/errors';
import { orNothing } from '../project/or-nothing';
import { mergeEdits, planFile } from '../project/plan';
import { sha256 } from '../project/sha256';
import { listed, oneLine } from '../project/wording';
import { removeRule } from '../rules/edit-rule';
import { placeOf } from '../rules/written-rules';
import { contain } from './containment';
import type { Draft, Question } from './draft';
import { fitIntoScope, scopeOptions, scopesNear } from './feedback/scope-options';
import { fitCheck, fitGuard } from './fit-config';
import { fitRule } from './fit-rule';
import { planConfig } from './plan-config';
import type { Option, Proposal, Topic } from './proposal';
import { revisionOf, storedDraft } from './revisions';
import type { Situation } from './situation';
import { type TakeAway, weigh } from './take-away';

/** What Misslog drafts by itself. */
export interface PlainDraft {
  readonly draft: Draft;
  readonly question?: Question;
  readonly level?: Level;
  readonly skills?: readonly Item[];
  readonly notes?: readonly string[];
}

export async function assemble(situation: Situation, topic: Topic, plain: PlainDraft): Promise<Proposal> {
  const { project, config, events } = situation;
  const { miss, subject } = topic;
  const revision = revisionOf(events, subject);
  const own = ownDraft(situation, subject);
  const { draft, deny, options: ways } = await contain(situation, own.draft ?? plain.draft, revision);
  const isOnlyRule = !draft.guards?.length && !draft.check;
  const scope = isOnlyRule ? (revision.scope ?? plain.level ?? 'team') : 'team';
  const level = scope === 'user' ? scope : 'team';

  const taken = new Set<string>();
  const guards = await Promise.all((draft.guards ?? []).map((part) => fitGuard(project, config, part, taken)));
  const entries = [...(deny ? [] : guards), ...(draft.check ? [fitCheck(config, draft.check, taken)] : [])];
  // A number means nothing outside its repository.
  const cited = miss && level === 'team' ? citation(miss.id) : '';
  const guide =
    draft.rule &&
    (await (typeof scope === 'string'
      ? fitRule(situation, draft.rule, { level, citation: cited, miss, skills: plain.skills })
      : fitIntoScope(situation, scope, draft.rule, cited)));

  const said = [draft.rule?.text, ...(draft.guards ?? []).map(({ guard }) => guard.fix)].filter(
    (text) => text !== undefined,
  );
  const guideEdits = () => guide?.edits() ?? [];
  const { takeAway, ...weighed } = await weigh(
    situation,
    said,
    orNothing(guideEdits) ?? [],
    guide?.refines ?? topic.enforces,
  );
  const removed = revision.removes ? takeAway?.rule : undefined;
  const steeringEdits = () =>
    mergeEdits([...guideEdits(), ...(removed ? removeRule(project, removed.item.path, removed) : [])]);
  const { loaded } = removed ? await weigh(situation, [], orNothing(steeringEdits) ?? []) : weighed;

  const parts = draft.route === 'guide' && guide ? [guide, ...entries] : [...entries, ...(guide ? [guide] : [])];
  const title = deny ? `${draft.guards?.[0]?.title} in ${listed(deny.files)}` : (parts[0]?.title ?? '');
  const items = [...entries.map(({ id }) => id), ...(deny?.files ?? []), ...(guide?.items ?? [])];
  const settings = entries.flatMap((entry) => entry.settings);
  const waiting = inForce(config, readAccepted(project))
    .waiting.filter(({ section, id }) => section === 'checks' && items.includes(id))
    .map(({ summary }) => `${summary} Approving this also accepts that.`);
  const digest = sha256(
    JSON.stringify([
      topic.words,
      items,
      settings,
      waiting,
      draft.rule,
      deny && draft.guards,
      guide?.refines?.text,
      removed?.text,
    ]),
  );
  const id = `${topic.name}-${digest.slice(0, 4)}`;
  const isNew = settings.some(([path]) => path.length === 2) || deny !== undefined || guide?.change === 'append';
  return {
    ...topic,
    id,
    title,
    change: isNew ? 'append' : settings.length > 0 || guide?.change === 'refine' ? 'refine' : 'link',
    route: draft.route,
    reason: draft.reason,
    draft,
    isRevised: Object.keys(revision).length > 0 || own.note !== undefined,
    question: own.draft ? undefined : plain.question,
    options: [
      ...ways,
      ...(isOnlyRule && (miss ?? topic.memory) ? scopeOptions(scope, miss ? scopesNear(situation, miss) : []) : []),
      ...removalOptions(takeAway, removed !== undefined),
    ],
    notes: [own.note ?? [], own.draft ? [] : (plain.notes ?? []), guide?.notes ?? [], waiting, weighed.notes].flat(),
    loaded,
    guards: guards.flatMap(({ id, guard }) => (guard ? [[id, guard] as const] : [])),
    items,
    async plan() {
      if (own.error) throw own.error;
      const mechanisms = items.map((item) => ({ item, date: dayOf() }));
      const row = miss ? planFile(project, config.log, (text) => addMechanisms(text, miss.id, mechanisms)) : [];
      const { edits, wiring, notes } = await planConfig(situation, entries);
      const all = mergeEdits([...edits, ...(deny?.edits() ?? []), ...steeringEdits(), ...row, ...wiring]);
      return { title, isApproval: true, names: [topic.name, id, ...items], notes, edits: all };
    },
  };
}

function ownDraft({ project }: Situation, subject: string): { draft?: Draft; note?: string; error?: Error } {
  try {
    const { draft, by } = storedDraft(project, subject) ?? {};
    return { draft, note: draft && (by ? `${by} drafted this.` : 'You have edited this draft.') };
  } catch (error) {
    return { error: new MisslogError(messageOf(error)), note: messageOf(error) };
  }
}

function removalOptions(takeAway: TakeAway | undefined, isChosen: boolean): Option[] {
  if (!takeAway) return [];
  const label = `Take away ${placeOf(takeAway.rule)}: "${oneLine(takeAway.rule.text, 80)}"`;
  const remove: Option = { id: 'remove', label, cost: takeAway.why, chosen: isChosen };
  return isChosen
    ? [remove, { id: 'keep', label: 'Take nothing away', cost: 'The sentence stays.', chosen: false }]
    : [remove];
}
