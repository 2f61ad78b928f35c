import { agentById } from '../agents/agents';
import { MisslogError } from '../project/errors';
import { type Plan, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { planPointer } from './memory-index';
import { textAt, type Tracked } from './versions';

export function planRestore(project: Project, tracked: Tracked, number: number): Plan {
  const text = restorableText(project, tracked, number);
  return planText(project, tracked, text, `Restore version ${number} of the memory "${tracked.title}"`);
}

export function planDelete(project: Project, tracked: Tracked): Plan {
  if (tracked.state === 'deleted') throw new MisslogError(`"${tracked.title}" is already deleted.`);
  return planText(project, tracked, null, `Delete the memory "${tracked.title}"`);
}

/** What to tell an agent whose memories only it can change. A request to edit ends where the person types on. */
export function requestToPaste(
  project: Project,
  tracked: Tracked,
  change: 'delete' | 'edit' | { restore: number },
): string {
  const { title, key } = tracked;
  const memory = `your memory ${JSON.stringify(title)}${key && key !== title ? ` (id ${key})` : ''}`;
  if (change === 'delete') return `Delete ${memory}. Leave all your other memories as they are.`;
  if (change === 'edit')
    return `Update ${memory}, which now reads:\n\n${fenced(tracked.content)}\n\nChange only this: `;
  const text = fenced(restorableText(project, tracked, change.restore));
  if (tracked.state !== 'deleted') return `Replace the text of ${memory} with this, word for word:\n\n${text}`;
  return `Save this as a memory for ${tracked.scope === 'global' ? 'all my projects' : 'this repository'}, word for word:\n\n${text}`;
}

function planText(project: Project, tracked: Tracked, text: string | null, title: string): Plan {
  const { path, agent, state, content } = tracked;
  if (path === undefined) {
    const name = agentById(agent ?? undefined)?.name ?? 'its agent';
    throw new MisslogError(`Only ${name} can change "${tracked.title}". Paste the request into its chat.`);
  }
  const edits = planFile(project, path, (now) => {
    if (state === 'deleted' ? !now?.trim() : now === content) return text;
    throw new MisslogError(`${path} has changed since it was listed. Look at it again first.`);
  });
  const comesOrGoes = text === null || state === 'deleted';
  return { title, edits: [...edits, ...(comesOrGoes ? planPointer(project, tracked, text !== null) : [])] };
}

function restorableText(project: Project, tracked: Tracked, number: number): string {
  const text = textAt(project, tracked, number);
  if (text !== null) return text;
  throw new MisslogError(`"${tracked.title}" did not exist at version ${number}. Choose a version that has text.`);
}

/** Longer than any run of backticks inside, so that the text cannot end its own quotation. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
