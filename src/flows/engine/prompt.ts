// The one place where a step's prompt is put together.
import { fenceFor } from '../../project/wording';
import { readingOrder, type Standing, standingOf, type StandingPart } from '../scopes/standing';
import { textOfStatements } from '../scopes/statements';
import { toolsOf } from './choose-workers';
import type { StepContext } from './context';

const PRECEDENCE = `Where instructions conflict, those for this step come first, then the flow's, then this person's, then the team's.
All of them come before the general text of this step.`;

export interface PromptPart {
  readonly title: string;
  /** A part without text is left out. */
  readonly text: string;
}

const standings = new WeakMap<object, Promise<Standing>>();

/** In order: the task, what the step is always told, the artefacts that it reads, and then `own`, which is about this call. */
export async function composePrompt(context: StepContext, own: readonly PromptPart[]): Promise<string> {
  const { project, run, step, visit, worker } = context;
  const reader = { agent: worker?.id, isCleanHome: toolsOf(step, run.settings) === 'all' };
  const standing = standings.get(visit) ?? standingOf(project, run.flow, step, reader);
  standings.set(visit, standing);
  const { parts, notes } = await standing;
  for (const note of notes) context.note(note);
  return promptText([{ title: 'Task', text: run.task }, ...asPromptParts(parts), ...(context.handed ?? []), ...own]);
}

function asPromptParts(parts: readonly StandingPart[]): PromptPart[] {
  const hasScopes = parts.some(
    ({ scope, kind, statements }) => scope !== 'definition' && kind !== 'example' && statements.length > 0,
  );
  const shown = parts.map((part) => {
    const text = textOfStatements(part.statements);
    return { title: part.title, text: `${readingOrder(part)}\n\n${part.kind === 'example' ? fenced(text) : text}` };
  });
  return [...shown, { title: 'Which instruction holds', text: hasScopes ? PRECEDENCE : '' }];
}

export function promptText(parts: readonly PromptPart[]): string {
  return parts
    .filter(({ text }) => text.trim())
    .map(({ title, text }) => `## ${title}\n\n${text.trim()}`)
    .join('\n\n');
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** For a tool's or an agent's words, which must not read as ours. */
export function fenced(text: string): string {
  const fence = fenceFor(text);
  return text.trim() && `${fence}\n${text.trim()}\n${fence}`;
}
