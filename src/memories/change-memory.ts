import { agentById } from '../agents/agents';
import { readJournal } from '../changes/journal';
import { MisslogError } from '../project/errors';
import { type FileEdit, type Plan, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { fenceFor, listed } from '../project/wording';
import { planPointer } from './memory-index';
import { fieldsAt, textAt, type Tracked } from './versions';

export function planRestore(project: Project, tracked: Tracked, number: number): Plan {
  const text = restorableText(project, tracked, number);
  return planText(project, tracked, text, `Restore version ${number} of the memory "${tracked.title}"`);
}

export function planDelete(project: Project, tracked: Tracked): Plan {
  refuseDeleted(tracked);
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
  if (change === 'delete') {
    refuseDeleted(tracked);
    return `Delete ${memory}. Leave all your other memories as they are.`;
  }
  if (change === 'edit')
    return `Update ${memory}, which now reads:\n\n${quoted(tracked.content, tracked.fields)}\n\nChange only this: `;
  const fields = fieldsAt(project, tracked, change.restore);
  const text = quoted(restorableText(project, tracked, change.restore), fields);
  const empty = Object.keys(fields ?? {}).filter((name) => !fields?.[name]);
  const wanted = `word for word:\n\n${text}${empty.length > 0 ? `\n\nLeave ${listed(empty)} empty.` : ''}`;
  if (tracked.state !== 'deleted')
    return fields ? `Set these fields of ${memory}, ${wanted}` : `Replace the text of ${memory} with this, ${wanted}`;
  const scope = tracked.scope === 'global' ? 'all my projects' : 'this repository';
  return `Save a memory for ${scope} with ${fields ? 'these fields' : 'this text'}, ${wanted}`;
}

function refuseDeleted({ state, title }: Tracked): void {
  if (state === 'deleted') throw new MisslogError(`"${title}" is already deleted.`);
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
  }).map((edit) => (edit.before === null ? { ...edit, entry: entryWhenDeleted(project, path) } : edit));
  const comesOrGoes = text === null || state === 'deleted';
  return { title, edits: [...edits, ...(comesOrGoes ? planPointer(project, tracked, text !== null) : [])] };
}

function entryWhenDeleted(project: Project, path: string): FileEdit['entry'] {
  const edits = readJournal(project).flatMap((plan) => plan.edits);
  return edits.findLast((edit) => edit.path === path && edit.after === null)?.entry;
}

function restorableText(project: Project, tracked: Tracked, number: number): string {
  const text = textAt(project, tracked, number);
  if (text !== null) return text;
  throw new MisslogError(`"${tracked.title}" did not exist at version ${number}. Choose a version that has text.`);
}

/** A row is quoted by its fields, since the agent has never seen the text that is made of them. */
function quoted(text: string, fields: Tracked['fields']): string {
  if (!fields) return fenced(text);
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}:\n${fenced(value)}` : []))
    .join('\n\n');
}

function fenced(text: string): string {
  const fence = fenceFor(text);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
