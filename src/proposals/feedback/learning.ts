// Feedback becomes defaults: a proposal for each habit of correcting, and an example for a step that is often rerun.
import { readJournal } from '../../changes/journal';
import { markFor } from '../../flows/scopes/attribution';
import { placeInScope } from '../../flows/scopes/learned';
import { describeScope, type FlowScope, type Scope } from '../../flows/scopes/scope';
import { type Reaction, readReactions } from '../../flows/stages/reactions';
import { agentNames } from '../../agents/agents';
import { groupBy } from '../../project/group-by';
import { orNothing } from '../../project/or-nothing';
import { counted, listed, oneLine } from '../../project/wording';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import { revisionOf } from '../revisions';
import type { Situation } from '../situation';
import { weigh } from '../take-away';
import { isAlreadySaid } from './already-said';
import { type Correction, correctionsIn, type FeedbackKind } from './corrections';
import { proposeExamples } from './for-example';
import { describeCorrection, instructionFor } from './pattern-text';
import { FEWEST_RUNS, habitsIn, type Pattern, runsIn } from './patterns';
import { runsOf, scopeOptions } from './scope-options';

/** A habit that shows only in older runs has passed. */
const LATEST_RUNS = 100;
const MOST_INSTRUCTIONS = 6;
const PERSONAL =
  /\bI(?:['’]d| would| really| personally| do not| don['’]t)? (?:prefer|like|rather|love|hate|dislike|find)\b|\bfor me\b|\bmy (?:taste|preference|style)\b|私は|個人的|好み/i;

const CAUSES: Record<FeedbackKind, string> = {
  process: 'The same way of working was asked for',
  preference: 'The same wish was stated',
  comparison: 'Versions were picked by the same trait',
  implicit: 'The same edit was made',
};

/** Those that were rejected are among them. */
export async function proposeFromFeedback(situation: Situation): Promise<Proposal[]> {
  const all = readReactions(situation.project);
  const runs = new Set([...new Set(all.map(({ run }) => run))].slice(-LATEST_RUNS));
  if (runs.size < FEWEST_RUNS) return [];
  const reactions = all.filter(({ run }) => runs.has(run));
  const tasks = new Map(runsOf(situation).map(({ id, task }) => [id, task]));
  const taskOf = (run: string) => tasks.get(run) ?? '';
  const standing = new Set(readJournal(situation.project).flatMap(({ names = [] }) => names.slice(0, 1)));
  const isFresh: IsFresh = (name, { at }) =>
    !standing.has(name) || approvalsOf(situation, name).every((approval) => Date.parse(approval.at) < Date.parse(at));
  const habits = habitsIn(await correctionsIn(reactions), taskOf);
  const rules = await Promise.all(habits.map((habit) => proposeRule(situation, habit, taskOf, isFresh)));
  return [...rules.flat(), ...(await proposeExamples(situation, reactions, isFresh))];
}

/** What was approved, and then taken out by hand or by a teammate, comes back only on feedback given since. */
export type IsFresh = (name: string, reaction: Reaction) => boolean;

async function proposeRule(
  situation: Situation,
  habit: readonly Pattern[],
  taskOf: (run: string) => string,
  isFresh: IsFresh,
): Promise<Proposal[]> {
  const open = habit
    .map((pattern) => {
      const text = instructionFor(pattern, taskOf);
      return {
        text,
        cases: pattern.filter(({ reaction, step }) => !isAlreadySaid(situation, reaction.flow, step, text)),
      };
    })
    .filter(({ cases }) => runsIn(cases).length >= FEWEST_RUNS)
    .slice(0, MOST_INSTRUCTIONS);
  const [first] = open[0]?.cases ?? [];
  if (!first) return [];
  const name = amendmentName('learned', `${first.reaction.run} ${first.step} ${first.unit} ${first.text}`);
  const cases = open[0]?.cases.filter(({ reaction }) => isFresh(name, reaction)) ?? [];
  const [runs, text] = [runsIn(cases), open.map((each) => each.text).join(' ')];
  if (runs.length < FEWEST_RUNS) return [];

  const subject = `${name} ${approvalsOf(situation, name).length}`;
  const { scope: chosen } = revisionOf(situation.events, subject);
  const { scope: fitting, why, others } = scopesOf(cases);
  const scope = chosen ?? fitting;
  const placement = await placeInScope(situation, scope, {
    text,
    citation: await markFor(situation.project, name, runs),
  });
  const edits = orNothing(() => placement.edits());
  const { notes } = await weigh(situation, [text], []);
  const unreached = listed(agentNames(placement.unreached), 'or');
  const proposal = amend({
    name,
    // A narrow view shows only the first words.
    title: `${oneLine(text, 100)} For ${describeScope(scope)}`,
    change: 'append',
    route: 'guide',
    reason: `${CAUSES[first.kind]} in ${counted(runs.length, 'run')}, ${why}.`,
    items: placement.files,
    edits: edits ?? [],
    evidence: cases.map((each) => ({ at: each.reaction.at, text: describeCorrection(each) })),
    times: runs.length,
    notes: [...notes, ...(unreached ? [`No such file reaches ${unreached}.`] : [])],
  });
  // Where there is no file to write, the person hears why, and can choose another scope.
  const plan = async () => ({ ...(await proposal.plan()), edits: edits ?? placement.edits() });
  return [{ ...proposal, subject, plan, options: scopeOptions(scope, others), isRevised: chosen !== undefined }];
}

/** The narrowest scope that holds every case. */
function scopesOf(cases: readonly Correction[]): { scope: Scope; why: string; others: FlowScope[] } {
  const byStep = groupBy(cases, ({ reaction, step }) => `${reaction.flow}/${step}`);
  const steps = [...byStep.values()].flatMap(([each]) => (each ? [{ flow: each.reaction.flow, step: each.step }] : []));
  const flows = [...new Set(steps.map(({ flow }) => flow))].map((flow) => ({ flow }));
  const others = [...steps, ...flows];
  if (steps[0] && steps.length === 1) return { scope: steps[0], why: 'always at this one step', others };
  if (flows[0] && flows.length === 1) return { scope: flows[0], why: `at ${steps.length} steps of this flow`, others };
  const isPersonal = cases.some(({ unit, text }) => unit === 'comment' && PERSONAL.test(text));
  return {
    scope: isPersonal ? 'user' : 'team',
    why: `in ${flows.length} flows${isPersonal ? ', as your own taste' : ''}`,
    others,
  };
}

function approvalsOf({ events }: Situation, name: string) {
  return events.filter((event) => event.type === 'approved' && event.what === name);
}
