import * as vscode from 'vscode';
import { applyPlan } from '../../changes/journal';
import { isTimeToOfferSkill, planLessonsSkill } from '../../lessons/lessons-skill';
import { faultInLesson, planLesson, planRelease } from '../../lessons/plan-lesson';
import { quarantined, quarantinedAs } from '../../lessons/quarantine';
import type { Lesson } from '../../lessons/read-lessons';
import { MisslogError } from '../../project/errors';
import type { Plan } from '../../project/plan';
import type { Project } from '../../project/project';
import type { CommandContext } from '../commands/command-context';
import { askText, pick } from '../display/ask';
import { offerUndo, pathsOf } from '../plans/plan-commands';
import { previewAndApply } from '../plans/preview-and-apply';
import { markAsOwn } from './memory-reading';

export async function recordLesson(context: CommandContext): Promise<void> {
  const { repository, text } = context;
  const fact = await askText({
    title: 'Record a Lesson',
    prompt: 'One fact that the code does not show. The file opens next, for any details.',
    placeHolder: 'The API tests need TZ=UTC',
    value: text,
    ignoreFocusOut: true,
    flawIn: (typed) => faultInLesson({ fact: typed }),
  });
  if (fact === undefined) return;
  const plan = await planLesson(repository.project, { fact });
  await applyPlan(repository.project, plan);
  const [file = ''] = pathsOf(plan);
  await vscode.window.showTextDocument(repository.uriOf(file));
  await markAsOwn(repository, ({ path }) => path === file);
  if (!(await offerSkill(context, plan))) offerUndo(context, 'Recorded the lesson.', plan);
}

/** `text` is the lesson's path. */
export async function releaseLesson(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const lesson = context.text === undefined ? await chooseWaiting(project) : quarantinedAs(project, context.text);
  if (!lesson) return;
  const plan = await planRelease(project, lesson);
  await previewAndApply(context, plan);
  await offerSkill(context, plan);
}

export async function addLessonsSkill(context: CommandContext): Promise<void> {
  const { project, agents } = await context.repository.current();
  await previewAndApply(context, await planLessonsSkill(project, agents));
}

async function chooseWaiting(project: Project): Promise<Lesson | undefined> {
  const items = quarantined(project).map((lesson) => ({
    label: lesson.title,
    detail: lesson.path,
    lesson,
  }));
  if (items.length === 0) throw new MisslogError('Nothing is in quarantine.');
  return (await pick(items, { title: 'Release from Quarantine' }))?.lesson;
}

async function offerSkill({ repository, messages }: CommandContext, plan: Plan): Promise<boolean> {
  if (!(await isTimeToOfferSkill(repository.project, plan))) return false;
  messages.inform('That is the first lesson. A short skill can tell agents to consult the lessons before they start.', {
    'Add the Skill': () => vscode.commands.executeCommand('misslog.addLessonsSkill', { repository }),
  });
  return true;
}
