// The one place where a step's prompt is put together.
import path from 'node:path';
import { listFilesWithoutEvals } from '../../project/git';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { fenceFor } from '../../project/wording';
import { type Flow, type FlowStep, nameOfPlace } from '../definitions/flow';
import { kitFolder } from '../definitions/kit-config';
import type { StepContext } from './context';

/** A longer file is only named, so that it does not crowd out the task. */
const LONGEST_INLINED = 12_000;

export interface PromptPart {
  readonly title: string;
  /** A part without text is left out. */
  readonly text: string;
  /** The file that it comes from. */
  readonly source?: string;
}

export interface Standing {
  readonly parts: readonly PromptPart[];
  /** The skills and instructions that the step names, and that are not there. */
  readonly missing: readonly string[];
}

const standings = new WeakMap<object, Promise<Standing>>();

/** In order: the task, what the step is always told, and then `own`, which is about this call. */
export async function composePrompt(context: StepContext, own: readonly PromptPart[]): Promise<string> {
  const { project, run, step, visit } = context;
  const standing = standings.get(visit) ?? standingParts(project, run.flow, step);
  standings.set(visit, standing);
  const { parts, missing } = await standing;
  for (const name of missing) context.note(`${nameOfPlace(run.flow)} names ${name}, which was not found.`);
  return promptText([{ title: 'Task', text: run.task }, ...parts, ...(context.handed ?? []), ...own]);
}

export function promptText(parts: readonly PromptPart[]): string {
  return parts
    .filter(({ text }) => text.trim())
    .map(({ title, text }) => `## ${title}\n\n${text.trim()}`)
    .join('\n\n');
}

/** What a step is told in every run. */
export async function standingParts(project: Project, flow: Flow, step: FlowStep): Promise<Standing> {
  const files = step.skills.length > 0 ? await listFilesWithoutEvals(project) : [];
  const base = flow.origin === 'kit' ? kitFolder(project) : '';
  const named = [
    ...step.instructions.map((file) => [`the instructions ${file}`, path.posix.join(base, file)] as const),
    ...step.skills.map(
      (name) => [`the skill "${name}"`, files.find((file) => `/${file}`.endsWith(`/skills/${name}/SKILL.md`))] as const,
    ),
  ].map(([name, source]) => ({ name, source, text: source && textOf(project, source) }));
  const source = nameOfPlace(flow);
  return {
    parts: [
      { title: 'Goal', text: step.description, source },
      // The agent may have a skill in the person's home.
      ...named.map(({ name, text, source }) => ({
        title: `Follow ${name}`,
        text: text ?? 'Use it if you have it.',
        source,
      })),
      { title: 'Guardrails', text: bullets(step.guardrails), source },
    ],
    missing: named.filter(({ text }) => text === undefined).map(({ name }) => name),
  };
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** For a tool's or an agent's words, which must not read as ours. */
export function fenced(text: string): string {
  const fence = fenceFor(text);
  return text.trim() && `${fence}\n${text.trim()}\n${fence}`;
}

function textOf({ root }: Project, file: string): string | undefined {
  const real = realPath(path.join(root, file));
  const text = isInside(root, real) ? (orNothing(() => readText(real)) ?? undefined) : undefined;
  return text && text.length > LONGEST_INLINED ? `Read ${file} first.` : text?.replaceAll('\r\n', '\n');
}
