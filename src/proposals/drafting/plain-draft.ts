// The draft that needs no model: contain, else check, else guide.
import type { Level } from '../../agents/formats/rules';
import { guardSchema } from '../../guards/schema';
import { citation } from '../../misses/citations';
import type { Miss } from '../../misses/entries';
import { asSentence, oneLine } from '../../project/wording';
import { plainLine } from '../../rules/rule-text';
import { guardsForRule, placeOf, type WrittenRule } from '../../rules/written-rules';
import { skillFor } from '../../skills/common-mistakes';
import type { DraftedGuard } from '../../steering/drafted-guard';
import { treeOf } from '../../steering/file-tree';
import { guardsFor } from '../../steering/guards-for';
import type { PlainDraft } from '../assemble';
import { guardPart, REASONS, type RulePart } from '../draft';
import { ruleBehind } from '../fit-rule';
import { type LinkedTurn, skillsUsedIn } from '../linked-turns';
import type { Situation } from '../situation';
import { mechanismsOf } from '../standing';
import { draftForBranch } from './branch';
import type { Case, Drafter, Idea } from './case';
import { draftForNamedCommand, draftForNewDependency } from './commands';
import { draftForCommittedFile } from './committed';
import { draftForMissingTests, draftForMissingUpdate } from './companions';
import { draftForConvention, draftForLayers, draftForPackageManager } from './conventions';
import { directionOf, draftFromDirection, forAgent, routeAskedFor } from './direction';
import { draftForHarm, draftForUnnamedCommand } from './from-calls';
import { draftForDuplicates, draftForHabit } from './habits';
import { levelOf } from './level';
import { draftForNamedFiles, draftForUnnamedFiles } from './off-limits';
import { placesIn } from './places';
import { asSaid, isOfTheMoment, ruleFrom, sentenceOf } from './rule-text';
import { draftForSharedResource } from './shared-resource';
import { draftForStrayFiles } from './stray-files';
import { draftCheck, draftForVerifying } from './verifying';
import { draftAgainstWeakening } from './weakening';

/** The first that knows the miss drafts it. Those that go by a name come before those that go by a phrase. */
const DRAFTERS: readonly Drafter[] = [
  draftFromDirection,
  draftFromRuleInWords,
  draftForMissingTests,
  draftAgainstWeakening,
  draftForPackageManager,
  draftForMissingUpdate,
  draftForNamedFiles,
  draftForNamedCommand,
  draftForSharedResource,
  draftForCommittedFile,
  draftForNewDependency,
  draftForLayers,
  draftForBranch,
  draftForUnnamedCommand,
  draftForStrayFiles,
  draftForUnnamedFiles,
  draftForDuplicates,
  draftForHabit,
  draftForConvention,
  draftForVerifying,
  draftForHarm,
  askForWording,
];

/** Some agents load a scoped rule only once they have touched its files, which is too late for these. */
const COMES_FIRST =
  /\b(?:delet|overwr|touch|creat|moved|ran\b|wrong (?:folder|place|dir)|(?:instead of|rather than) (?:in )?\S+\/)/i;

/** What goes on for longer is pasted output, and some patterns take quadratic time. */
const READ_OF_A_CELL = 800;

export async function draftPlainly(
  situation: Situation,
  whole: Miss,
  linked: readonly LinkedTurn[],
  answer: string | undefined,
): Promise<PlainDraft> {
  const { project, config, items } = situation;
  const miss = { ...whole, what: oneLine(whole.what, READ_OF_A_CELL), fix: oneLine(whole.fix, READ_OF_A_CELL) };
  const [direction, asked, standing] = [directionOf(miss), routeAskedFor(miss), mechanismsOf(situation, miss)];
  const known: Case = { project, config, miss, direction, answer, turns: linked.map(({ calls }) => calls) };
  const level = levelOf(miss);
  const written = ruleBehind(situation, miss, direction, level);
  const idea = level === 'user' ? {} : await bestIdea(known, written);
  const partsIn = (mode?: 'observe') =>
    idea.guards?.map((each) => guardPart(each, { fix: fixOf(each, known), ...(mode && { mode }) }));
  const guards = partsIn();
  const canTell = guards !== undefined || idea.check !== undefined;

  // A guide that was asked for gives way once it has been tried and missed.
  if (canTell && (asked !== 'guide' || standing.length > 0)) {
    const isHarmful =
      idea.harmful === true || miss.costly || asked === 'contain' || idea.guards?.some(({ harmful }) => harmful);
    const route = guards && isHarmful && guards.every(({ guard }) => guard.kind !== 'together') ? 'contain' : 'check';
    const notes = written ? [`${placeOf(written)} says so already and was not enough, so this enforces it.`] : [];
    return { draft: { route, reason: REASONS[route], guards, check: idea.check }, notes };
  }
  const skills = skillFor(project, items, miss, skillsUsedIn(situation, linked));
  const question = asked === 'guide' && standing.length === 0 ? undefined : idea.question;
  const route = !question || idea.reason ? 'guide' : idea.harmful || asked === 'contain' ? 'contain' : 'check';
  const reason =
    route === 'guide'
      ? reasonToGuide(idea, asked === 'guide', level === 'user')
      : `${route === 'contain' ? 'It is harmful when it happens' : 'A machine can tell'}, but one detail is missing, and without it only a rule is written.`;
  return {
    draft: { route, reason, rule: await ruleOf(known, idea, level), guards: partsIn('observe'), check: idea.check },
    question,
    level,
    // What a skill's line did not prevent goes where it is always read.
    skills: skills.some(({ id }) => standing.includes(id)) ? [] : skills,
  };
}

async function ruleOf({ project, miss, direction }: Case, idea: Idea, level: Level): Promise<RulePart> {
  const worded = forAgent(direction) ?? idea.rule ?? idea.guards?.[0]?.guard.fix ?? ruleFrom(miss.what);
  const text = oneLine(worded ?? `Do not repeat this mistake: ${asSentence(oneLine(miss.what))}`, 1000);

  if (idea.rule ?? idea.guards ?? (level === 'user' || COMES_FIRST.test(miss.what))) return { text };
  const tree = await treeOf(project);
  // The one file in which it last happened says little about where it will happen next.
  const folders = placesIn(tree, miss.what).filter((glob) => glob.endsWith('**'));
  // A rule about what happens in a file holds there. One against changing the file must be known before it is opened.
  const where = forAgent(direction) ?? /\b(?:in|inside|under) .*/.exec(worded ?? '')?.[0];
  const paths = [...new Set([...folders, ...placesIn(tree, where ?? '')])];
  return paths.length > 0 ? { text, paths } : { text };
}

async function bestIdea(known: Case, written: WrittenRule | undefined): Promise<Idea> {
  let idea: Idea | undefined;
  for (const drafter of DRAFTERS) {
    idea ??= await drafter(known);
    if (idea?.guards?.some(({ guard }) => !guardSchema.safeParse(guard).success)) idea = undefined;
  }
  if (idea?.guards ?? idea?.check) return idea;
  const guards = written ? await guardsForRule(known.project, written) : [];
  if (guards.length > 0) return { ...idea, guards };
  const isCheckWanted = routeAskedFor(known.miss) === 'check' && !idea?.question;
  return isCheckWanted ? draftCheck(known, undefined, known.direction ?? '') : (idea ?? {});
}

/** A miss from the inbox is often worded as the rule itself. */
async function draftFromRuleInWords({ project, miss }: Case): Promise<Idea | undefined> {
  const guards = isOfTheMoment(miss.what) ? [] : await guardsFor(project, asSaid(miss.what));
  return guards.length > 0 ? { guards } : undefined;
}

function askForWording({ miss, direction, answer }: Case): Idea | undefined {
  if (direction !== undefined || !isOfTheMoment(miss.what)) return undefined;
  const reason = 'Its words were meant for one moment';
  return answer
    ? { reason, rule: sentenceOf(answer) }
    : { reason, question: { text: 'How should the rule read?', options: [] } };
}

function fixOf({ guard }: DraftedGuard, { miss, direction }: Case): string | undefined {
  // Some kinds word their own fix for each finding.
  if (!guard.fix) return undefined;
  const hasWayOut = /[.] \w/.test(guard.fix) || guard.kind === 'together';
  const wayOut = forAgent(direction) ?? (hasWayOut ? '' : 'If the task seems to need it, stop and ask the user.');
  return plainLine(`${guard.fix} ${wayOut} ${citation(miss.id)}`);
}

function reasonToGuide({ guards, check, reason }: Idea, wasAsked: boolean, isPersonal: boolean): string {
  if (isPersonal) return 'It is a matter of your own taste, so it is a rule for you alone.';
  if (guards ?? check)
    return `The fix direction asks for a rule, and a ${check ? 'check' : 'guard'} beside it shows whether it is kept.`;
  if (wasAsked) return 'The fix direction asks for a rule.';
  return `${reason ?? 'Its words name no file, command or text to watch for'}, so no machine can tell.`;
}
