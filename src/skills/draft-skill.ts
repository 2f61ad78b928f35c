import path from 'node:path';
import { shortLine } from '../inbox/candidate';
import { maskSecrets } from '../inbox/mask-secrets';
import { judgeWords } from '../inbox/words/judge-words';
import { citation } from '../misses/citations';
import { saysNothing } from '../misses/cell-text';
import type { Miss } from '../misses/entries';
import { MisslogError } from '../project/errors';
import { relativePath } from '../project/paths';
import { asSentence, listed, oneLine } from '../project/wording';
import { transcriptsOf } from '../sessions/read-sessions';
import type { SessionIndex } from '../sessions/session-index';
import { COMMON_MISTAKES } from './common-mistakes';
import { withoutDeadEnds } from './dead-ends';
import { type Deed, isOnFile } from './deed';
import { portable } from './portable';
import { asDescription, asProse } from './prose';
import { gistOf, isOrder, nameFrom, rulesIn } from './requests';
import { readWork } from './session-work';
import { stepLines } from './steps';
import { closeness, RELATED, subjectOf } from './subject';

/** Skills are advised to stay under 500 lines. */
const MOST = { deeds: 100, mistakes: 10, rules: 8, places: 3, promptLength: 4000 };
const CORRECTS_FROM = 0.5;

export interface SkillDraft {
  /** A suggestion. */
  readonly name: string;
  readonly description: string;
  /** The Markdown below the front matter. */
  readonly body: readonly string[];
  /** The numbers of the misses that it cites. */
  readonly misses: readonly number[];
}

export async function draftSkill(
  index: SessionIndex,
  { agent, session }: { agent: string; session: string },
  misses: readonly Miss[],
): Promise<SkillDraft> {
  const parts = transcriptsOf(index, agent, session);
  const root = parts[0]?.root;
  if (!root) throw new MisslogError('That session is not on this machine, or has not been read yet.');
  const work = await readWork(parts);
  const deeds = withoutDeadEnds(work.deeds, root);
  const [firstDeed] = deeds;
  if (!firstDeed)
    throw new MisslogError('This session has no steps to keep: it only looked around, or its calls failed.');

  const shareable = async (text: string) => portable(await maskSecrets(text), root);
  const prompts = await Promise.all(work.requests.map((text) => shareable(opening(text))));
  const headings = prompts.map((text, turn) =>
    turn > 0 && judgeWords(text, '').score >= CORRECTS_FROM ? undefined : gistOf(text),
  );
  // A session may open with questions. Its task is the request that the work began on.
  const upToWork = headings.slice(0, (firstDeed.turn ?? 0) + 1).filter((each) => each !== undefined);
  const task = upToWork.findLast(isOrder) ?? upToWork.at(-1) ?? (await shareable(parts[0]?.title ?? 'Untitled'));
  const places = placesOf(deeds, root);
  const name = [task, `change ${places.join(' ').replaceAll('/', ' ')}`].map(nameFrom).find(Boolean) ?? '';

  const related = relatedMisses(misses, session, name, task);
  const mistakes = await Promise.all(related.map((miss) => mistakeLine(miss, shareable)));
  const rules = [...new Set(prompts.flatMap(rulesIn))].filter((rule) => rule !== task).slice(0, MOST.rules);
  const left = deeds.length - MOST.deeds;
  const body = [
    `# ${asProse(task)}`,
    ...section('## Steps', [
      'These steps worked once. Adapt the names and values in them to the task at hand.',
      '',
      ...(await stepLines(deeds.slice(0, MOST.deeds), headings, root)),
      ...(left > 0 ? ['', `The session went on for ${left} more steps, which are left out.`] : []),
    ]),
    ...section(
      '## Keep in mind',
      rules.map((rule) => `- ${asProse(asSentence(rule))}`),
    ),
    ...section(COMMON_MISTAKES, mistakes),
  ];
  return { name, description: descriptionOf(task, places), body, misses: related.map(({ id }) => id) };
}

/** Cut between words, so that no half of a secret is left for masking to miss. */
function opening(prompt: string): string {
  return prompt.length > MOST.promptLength ? prompt.slice(0, MOST.promptLength).replace(/[!-~]{1,500}$/, '') : prompt;
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading, '', ...lines] : [];
}

/** The folders in which it changed files, or the files themselves at the root. */
function placesOf(deeds: readonly Deed[], root: string): string[] {
  const placeOf = (file: string) => relativePath(root, path.dirname(file) === root ? file : path.dirname(file));
  return [...new Set(deeds.filter(isOnFile).map((deed) => placeOf(deed.path)))].slice(0, MOST.places);
}

function descriptionOf(task: string, places: readonly string[]): string {
  const when = isOrder(task)
    ? `Use when asked to ${task.charAt(0).toLowerCase()}${task.slice(1)}, or for a task of the same kind.`
    : `Use for a request like "${task}".`;
  const text = places.length > 0 ? `${when} Gives the steps that worked, with changes in ${listed(places)}.` : when;
  return oneLine(asDescription(text), 1000);
}

/** Those that happened in this session first, then the most frequent. */
function relatedMisses(misses: readonly Miss[], session: string, name: string, task: string): Miss[] {
  const subject = subjectOf(name, task);
  const isLinked = ({ links = [] }: Miss) =>
    links.some(({ url }) => new URLSearchParams(url.slice(url.indexOf('?'))).get('session') === session);
  return misses
    .filter((miss) => isLinked(miss) || closeness(subject, miss) >= RELATED)
    .sort((a, b) => Number(isLinked(b)) - Number(isLinked(a)) || b.times - a.times)
    .slice(0, MOST.mistakes);
}

async function mistakeLine({ id, what, fix }: Miss, shareable: (text: string) => Promise<string>): Promise<string> {
  const sentence = async (text: string) => asSentence(shortLine(await shareable(text), 300));
  const direction = fix.replace(/^(?:check|guide|contain|guard|rule|steering|hook|skill):\s*/i, '');
  const remedy = saysNothing(direction) ? '' : ` Instead: ${await sentence(direction)}`;
  return `- ${asProse((await sentence(what)) + remedy)} ${citation(id)}`;
}
