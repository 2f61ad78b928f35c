// What a person has made of a proposal so far: answers and choices in the history, and a draft of their own in a file.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { flowScopeWithId, type Scope, type ScopeId } from '../flows/scopes/scope';
import { type HistoryEvent, recordEvents } from '../history/history';
import { MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { isRecord, parseJsonc } from '../project/jsonc';
import { type Project, requireTrust } from '../project/project';
import { rememberedFor } from '../project/remembered';
import { replaceFile } from '../project/replace-file';
import { readText } from '../project/text-file';
import { type Draft, readDraft } from './draft';
import { draftOf, type Proposal } from './proposal';

const DRAFT_VERSION = 1;

const OPTIONS = {
  guard: { containment: 'guard' },
  deny: { containment: 'deny' },
  isolate: { containment: 'isolate' },
  team: { scope: 'team' },
  user: { scope: 'user' },
  remove: { removes: true },
  keep: { removes: false },
} as const;

export type OptionId = keyof typeof OPTIONS | ScopeId;

export interface Revision {
  readonly answer?: string;
  readonly containment?: 'guard' | 'deny' | 'isolate';
  readonly scope?: Scope;
  readonly removes?: boolean;
}

/** Each proposal asks, and the history is long. */
const revisionsIn = rememberedFor((events: readonly HistoryEvent[]) =>
  events.filter((each) => each.type === 'revised'),
);

/** `subject` stands for what a proposal is about, whatever its draft. */
export function revisionOf(events: readonly HistoryEvent[], subject: string): Revision {
  return revisionsIn(events).reduce((revision: Revision, event) => {
    if (event.subject !== subject) return revision;
    const { answer, option } = event;
    if (answer !== undefined) return { ...revision, answer };
    if (option === undefined) return {};
    const scope = flowScopeWithId(option);
    return { ...revision, ...(scope ? { scope } : OPTIONS[option as keyof typeof OPTIONS]) };
  }, {});
}

export function revise(project: Project, subject: string, change: { answer: string } | { option: OptionId }): void {
  requireTrust(project);
  recordEvents(project, [{ type: 'revised', subject, ...change }]);
}

export function startOver(project: Project, subject: string): void {
  requireTrust(project);
  rmSync(draftFile(project, subject), { force: true, recursive: true });
  recordEvents(project, [{ type: 'revised', subject }]);
}

export function draftsFolder(project: Project): string {
  return path.join(project.cloneState, 'drafts');
}

function draftFile(project: Project, subject: string): string {
  return path.join(draftsFolder(project), `${subject}.json`);
}

/** `by` names the model that wrote it. */
export async function storeDraft(project: Project, subject: string, draft: Draft, by?: string): Promise<void> {
  requireTrust(project);
  const text = JSON.stringify({ version: DRAFT_VERSION, by, ...draft }, null, 2);
  await replaceFile(draftFile(project, subject), `${text}\n`);
}

/** The file that holds the draft from now on. One that is there already is the person's, flaws and all. */
export async function editableDraft(project: Project, proposal: Proposal): Promise<string> {
  const [{ subject }, draft] = [proposal, draftOf(proposal)];
  if (!isFile(draftFile(project, subject))) await storeDraft(project, subject, draft);
  return draftFile(project, subject);
}

/** The file is edited by hand, so a flaw in it is an error and never passed over. */
export function storedDraft(project: Project, subject: string): { draft: Draft; by?: string } | undefined {
  const file = draftFile(project, subject);
  const text = readText(file);
  if (!text?.trim()) return undefined;
  const { value, syntaxError } = parseJsonc(text);
  if (syntaxError) throw new MisslogError(`${file}:${syntaxError.line}: ${syntaxError.message}`);
  const { version = DRAFT_VERSION, by } = isRecord(value) ? value : {};
  if (version !== DRAFT_VERSION) throw new MisslogError(`${file} was written by a newer Misslog. Update this one.`);
  return { draft: readDraft(value, file), by: typeof by === 'string' ? by : undefined };
}
