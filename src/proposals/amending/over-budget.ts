// Always-loaded text that is over its budget: scope a section, move one to a skill, or remove a sentence.
import path from 'node:path';
import { agentById, agentsWithIds } from '../../agents/agents';
import type { Item } from '../../harness/item';
import { entryAt } from '../../project/file-kind';
import { appendLines } from '../../project/lines';
import { isLocal } from '../../project/local-files';
import { type FileEdit, planFile } from '../../project/plan';
import { listed, oneLine, withCommas } from '../../project/wording';
import { alwaysLoaded } from '../../rules/always-loaded';
import { HEADING } from '../../rules/lessons-section';
import { loadingOf } from '../../rules/loading';
import { scopeOf } from '../../rules/native-globs';
import { placeOf } from '../../rules/written-rules';
import { faultInName, planSkill } from '../../skills/plan-skill';
import { asDescription } from '../../skills/prose';
import { nameFrom } from '../../skills/requests';
import { type FileTree, globFor, treeOf } from '../../steering/file-tree';
import { amend, amendmentName } from '../amendment';
import { placesIn } from '../drafting/places';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import { describeLoad, leastNeeded, SAFETY } from '../take-away';
import { quoted, removal } from './repeats';
import { type Section, sectionsOf, standsAlone } from './sections';
import { changeable, type Sign, textsOf } from './sign';

/** A smaller section saves less than its file or its description would cost. */
const LEAST_CHARACTERS = 400;
const [OFFERED_SECTIONS, NAMED_PARTS] = [3, 8];

const LANGUAGES = { python: 'py', rust: 'rs', go: 'go', ruby: 'rb', java: 'java', css: 'css', sql: 'sql' };

/** An agent opens a skill too late for what it must never do, and for what every task needs. */
const MUST_STAY = /\b(?:never|must not|do not|don['’]t|critical|mandatory)\b|禁止|必ず/i;
/** Some agents load a scoped file only once they have touched its paths. */
const KEEPS_OUT = /\b(?:never|not|don['’]t) (?:\w+ )?(?:edit|modify|change|touch|delete|read|create)/i;
const PROCEDURE = /^\s*(?:```|~~~|2[.)] )/m;
const FOR_EVERY_TASK =
  /overview|status|rules?\b|principles|conventions|style|standards|guidelines|general|essential|core|important|commands|instructions|概要|ルール|規約/i;

interface Move {
  readonly title: string;
  readonly edits: readonly FileEdit[];
}

export async function overBudget(situation: Situation): Promise<Sign[]> {
  const { agent, before, budget, files } = await alwaysLoaded(situation, []);
  if (before <= budget) return [];
  const mayChange = await changeable(situation);
  const loaded = files.flatMap((file) => situation.items.find(({ id }) => id === file) ?? []);
  const item = loaded.find(mayChange) ?? loaded[0];
  if (!item) return [];
  const [tokens, most] = [before, budget].map(withCommas);
  const share = loaded.length === 1 ? 'all' : item === loaded[0] ? 'the largest part' : 'part';
  const reason = `${agentById(agent)?.name} always loads about ${tokens} tokens, over the budget of ${most}. This is ${share} of that.`;
  const evidence = loaded.map(({ path: file }) => ({ path: file, text: 'Always loaded' }));
  if (!mayChange(item)) return [{ item, reason, evidence, proposals: [] }];

  const proposals: Proposal[] = [];
  for (const section of isLocal(situation.project) ? [] : movable(situation, item)) {
    if (proposals.length === OFFERED_SECTIONS) break;
    const move = (await scoped(situation, item, section)) ?? (await asSkill(situation, item, section));
    if (!move) continue;
    const cut = planFile(situation.project, item.path, (text) => text && withoutSection(text, section));
    const edits = [...cut, ...move.edits];
    const [name, notes] = [amendmentName('trim', `${item.id} ${section.title}`), [await savingOf(situation, edits)]];
    const place = [{ path: item.path, line: section.line, text: section.title }];
    const about = { name, reason, notes, evidence: place, items: [item.id], edits };
    proposals.push(amend({ ...about, title: move.title, change: 'refine', route: 'guide' }));
  }
  const { rule, why = '' } = (await leastNeeded(situation, [item.id])) ?? {};
  if (rule && standsAlone(situation, rule)) {
    const [name, title] = [
      amendmentName('trim', `${item.id} ${rule.meant}`),
      `Remove the sentence at ${placeOf(rule)}`,
    ];
    proposals.push(...removal(situation, [rule], { name, title, reason, evidence: [quoted(rule)], notes: [why] }));
  }
  return [{ item, reason, evidence, proposals }];
}

/** The largest first. An import or a relative link would lead nowhere from another folder. */
function movable(situation: Situation, item: Item): Section[] {
  const text = textsOf(situation)(item.path);
  return sectionsOf(situation, item.path)
    .filter(({ body, start }) => body.length >= LEAST_CHARACTERS && !text.startsWith(HEADING, start))
    .filter(({ title, body }) => !SAFETY.test(title) && !/(?:^|\s)@[\w.~]\S*[./]\w|\]\((?!\w+:)/.test(body))
    .sort((a, b) => b.body.length - a.body.length);
}

/** Only where each agent that loads it now has files that load for some paths alone. */
async function scoped(situation: Situation, item: Item, { title, body }: Section): Promise<Move | undefined> {
  const { project } = situation;
  const [globs, stem] = [scopeOf(project.root, globsFor(await treeOf(project), title)), nameFrom(title)];
  if (globs.length === 0 || !stem || KEEPS_OUT.test(body)) return undefined;
  const [loading, edits] = [await loadingOf(situation), [] as FileEdit[]];
  for (const agent of agentsWithIds(readersOf(situation, item))) {
    if (loading(agent.id, edits).some((each) => edits.some((edit) => edit.path === each.path))) continue;
    const { folder } = await agent.rules(project.root);
    const file = `${folder?.paths.team}/${stem}${folder?.extension}`;
    if (!folder?.paths.team || entryAt(path.join(project.root, file))) return undefined;
    const lines = ['---', ...folder.fields(globs), '---', '', `## ${title}`, '', ...body.split(/\r?\n/)];
    edits.push({ path: file, before: null, after: appendLines('', lines) });
  }
  return edits.length > 0 ? { title: `Load "${title}" only for ${globs.join(', ')}`, edits } : undefined;
}

/** What a heading is about beyond doubt: a path, a folder at the top, or a language that is one of several. */
function globsFor(tree: FileTree, title: string): string[] {
  const words = title.toLowerCase().match(/[a-z]+/g) ?? [];
  const folders = words
    .filter((word) => /^(?:frontend|backend|mobile|web|server|client|ios|android|infra|terraform)$/.test(word))
    .flatMap((word) => tree.endingIn(`${word}/`).filter((entry) => entry.split('/').length <= 3));
  const languages = Object.entries(LANGUAGES)
    .filter(([language]) => words[0] === language)
    .map(([, extension]) => `**/*.${extension}`)
    .filter((glob) => tree.matching([glob]).length > 0);
  return [placesIn(tree, title), folders.map(globFor), languages].find((globs) => globs.length > 0) ?? [];
}

async function asSkill(situation: Situation, item: Item, { title, body }: Section): Promise<Move | undefined> {
  const name = nameFrom(title);
  const isForOneTask = PROCEDURE.test(body) && !FOR_EVERY_TASK.test(title) && !MUST_STAY.test(body);
  if (!isForOneTask || (await faultInName(situation.project, name))) return undefined;
  const topic = title.replace(/^[^\p{L}]+/u, '');
  const parts = [...body.matchAll(/^### +(.+)/gm)].slice(0, NAMED_PARTS).map(([, part = '']) => oneLine(part, 60));
  const description = `This project's notes on "${topic}". Use when a task involves ${listed(['that', ...parts], 'or')}.`;
  const draft = {
    name,
    description: asDescription(description),
    body: [`# ${topic}`, '', ...body.split(/\r?\n/)],
    misses: [],
  };
  const plan = await planSkill(situation.project, draft, readersOf(situation, item)).catch(() => undefined);
  return plan?.edits.length ? { title: `Move "${topic}" from ${item.path} to a skill`, edits: plan.edits } : undefined;
}

function readersOf({ agents }: Situation, item: Item): readonly string[] {
  return agents.length > 0 ? item.agents.filter((id) => agents.includes(id)) : item.agents;
}

function withoutSection(text: string, { start, end }: Section): string {
  const before = text.slice(0, start);
  return end < text.length ? before + text.slice(end) : before.replace(/(\r?\n)\s*$/, '$1');
}

async function savingOf(situation: Situation, edits: readonly FileEdit[]): Promise<string> {
  return describeLoad(await alwaysLoaded(situation, edits));
}
