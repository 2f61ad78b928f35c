import path from 'node:path';
import { readFrontMatter } from '../agents/formats/front-matter';
import { secretKinds } from '../inbox/mask-secrets';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import { entryAt } from '../project/file-kind';
import { appendLines } from '../project/lines';
import { type Plan, renameEdits } from '../project/plan';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import { plainLine } from '../rules/rule-text';
import { asProse } from '../skills/prose';
import { harnessFile, type Lesson, LONGEST_TITLE, OWN_MEMORY, SHELVES } from './lesson';
import { LessonReader } from './read-lessons';

const LONGEST_DETAILS = 4000;
/** Files that the reader skips, and names that Windows keeps for devices. */
const RESERVED = /^(?:|readme|con|prn|aux|nul|(?:com|lpt)\d)$/;

export interface NewLesson {
  /** One sentence, which becomes the title. */
  readonly fact: string;
  /** The cause, or what worked. */
  readonly details?: string;
  readonly tags?: readonly string[];
  /** For what no person has agreed to. */
  readonly isQuarantined?: boolean;
}

/** Why this cannot be a lesson, if so. The answer never quotes the text. */
export async function faultInLesson({ fact, details = '', tags = [] }: NewLesson): Promise<string | undefined> {
  if (!/[\p{L}\p{N}]/u.test(fact)) return 'Say what was learned.';
  if (plainLine(fact).length > LONGEST_TITLE)
    return `A lesson is one fact of at most ${LONGEST_TITLE} characters. Put the rest into its details.`;
  if (details.length > LONGEST_DETAILS) return `A lesson's details take at most ${LONGEST_DETAILS} characters.`;
  return faultOfSecrets([fact, details, ...tags].flatMap((text) => [text, plainLine(text)]));
}

/** Always a new file, in the form that harness-kit reads too. */
export async function planLesson(project: Project, lesson: NewLesson): Promise<Plan> {
  const fault = await faultInLesson(lesson);
  if (fault) throw new MisslogError(fault);
  const { details = '', tags = [], isQuarantined } = lesson;
  const fact = plainLine(lesson.fact);
  const known = new LessonReader(project).read();
  const same = known.find(({ kind, title }) => kind === 'lesson' && title.toLowerCase() === fact.toLowerCase());
  if (same) throw new MisslogError(`That lesson is already in ${same.path}.`);

  const folder = `${OWN_MEMORY}/${isQuarantined ? SHELVES.quarantine : SHELVES.lesson}`;
  const names = new Set(known.map(({ name }) => name.toLowerCase()));
  const name = freeName(fact, (each) => names.has(each) || !!entryAt(path.join(project.root, folder, `${each}.md`)));
  const paragraphs = [fact, ...details.split(/[\r\n]+/)].filter(plainLine).map(asProse);
  const tagList = [...new Set(tags.map(plainLine).filter(Boolean))].map((tag) => JSON.stringify(tag));
  const after = appendLines('', [
    '---',
    `summary: ${JSON.stringify(fact)}`,
    'type: lesson',
    `status: ${isQuarantined ? 'quarantine' : 'promoted'}`,
    `created: ${dayOf()}`,
    ...(tagList.length > 0 ? [`tags: [${tagList.join(', ')}]`] : []),
    '---',
    ...paragraphs.flatMap((paragraph) => ['', paragraph]),
  ]);
  return { title: `Record the lesson "${name}"`, edits: [{ path: `${folder}/${name}.md`, before: null, after }] };
}

/** Moves it to the lessons or briefs beside its quarantine. The plan holds the text that the person was shown. */
export async function planRelease(project: Project, lesson: Lesson): Promise<Plan> {
  const { name, path: from, content, kind } = lesson;
  if (!lesson.isQuarantined) throw new MisslogError(`${from} is not in quarantine.`);
  const fault = await faultOfSecrets([content]);
  if (fault) throw new MisslogError(`${from} stays in quarantine. ${fault}`);
  const to = from.replace(`/${SHELVES.quarantine}/`, `/${SHELVES[kind]}/`);
  if (entryAt(path.join(project.root, to))) throw new MisslogError(`There is already ${to}. Rename ${from} first.`);
  const frontMatter = readFrontMatter(harnessFile(project.root, from, content));
  const isMarked = /^quarantined?$/i.test(String(frontMatter.fields.status));
  const after = isMarked ? frontMatter.withField('status', kind === 'brief' ? 'active' : 'promoted') : content;
  return { title: `Release "${name}" from quarantine`, edits: renameEdits(from, to, content, after) };
}

async function faultOfSecrets(texts: readonly string[]): Promise<string | undefined> {
  const kinds = [...new Set((await Promise.all(texts.map(secretKinds))).flat())];
  if (kinds.length === 0) return undefined;
  return `It seems to hold a secret (${listed(kinds)}), and lessons are committed. Say where the secret is kept instead.`;
}

export function slugOf(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return /^.{1,50}(?=-|$)|^.{1,50}/u.exec(words?.join('-') ?? '')?.[0] ?? '';
}

function freeName(fact: string, isTaken: (name: string) => boolean): string {
  const slug = slugOf(fact);
  const base = RESERVED.test(slug) ? `lesson-${slug}` : slug;
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}-${number}`;
  return name;
}
