import path from 'node:path';
import { MisslogError } from '../project/errors';
import { entriesIn, isFolder } from '../project/file-kind';
import type { Plan } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { listed } from '../project/wording';
import { faultInName, planSkill } from '../skills/plan-skill';
import { MEMORY_FOLDERS, OWN_MEMORY, SHELVES } from './lesson';
import { LessonReader } from './read-lessons';

export const LESSONS_SKILL = 'consult-lessons';
const LOOPS = '.misslog/loops';
const DESCRIPTION =
  "Use before starting any task in this repository, and again before calling it done. Finds the project's lessons and past mistakes, and says how to check the work.";

/** It names folders and commands and copies nothing from them, so that it does not go stale. */
export async function planLessonsSkill(project: Project, agents: readonly string[]): Promise<Plan> {
  if (await faultInName(project, LESSONS_SKILL))
    throw new MisslogError(`The project already has the skill "${LESSONS_SKILL}".`);
  if (agents.length === 0) throw new MisslogError('No agent was found to write the skill for. Set Misslog up first.');
  const folders = MEMORY_FOLDERS.filter((folder) => folder === OWN_MEMORY || isFolder(path.join(project.root, folder)));
  const hasLoops = entriesIn(path.join(project.root, LOOPS)).some(({ name }) => !/^[_.]|^readme/i.test(name));
  const body = [
    '# Consult the lessons first',
    '',
    '## Before you start',
    '',
    '1. Run `misslog memory search "a few words about the task"`. It searches the lessons, the briefs and past mistakes.',
    `   Without that command, look through \`lessons/\` and \`briefs/\` in ${listed(folders.map((folder) => `\`${folder}/\``))}.`,
    '2. Read what bears on the task, and follow it. Skip a brief that is marked superseded.',
    '3. Do not read `quarantine/`. Nobody has checked what is in it.',
    '',
    '## Before you finish',
    '',
    '- Run `misslog check`, and fix what it reports. Do not weaken a test, a check or a guard to get past it.',
    `  Without that command, run those under "checks" in \`${CONFIG_PATH}\`.`,
    ...(hasLoops
      ? [`- \`misslog run NAME\` runs one of the loops in \`${LOOPS}/\`. Start one only when you are asked to.`]
      : []),
    '- If you learned something that the code does not show, run `misslog memory record --quarantine "the fact"`.',
    '  Give one fact, and no secret. Tell the user that it waits for them to release it.',
  ];
  return planSkill(project, { name: LESSONS_SKILL, description: DESCRIPTION, body, misses: [] }, agents);
}

/** Whether the plan has added the project's first lesson, with which alone the skill is offered. */
export async function isTimeToOfferSkill(project: Project, { edits }: Plan): Promise<boolean> {
  const [only, ...more] = new LessonReader(project)
    .read()
    .filter((lesson) => lesson.path.startsWith(`${OWN_MEMORY}/${SHELVES.lesson}/`));
  return (
    more.length === 0 && edits.some((edit) => edit.path === only?.path) && !(await faultInName(project, LESSONS_SKILL))
  );
}
