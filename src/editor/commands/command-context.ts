import * as vscode from 'vscode';
import type { Slot } from '../../evals/runs/run';
import type { Action } from '../../flows/stages/actions';
import type { Catch } from '../../gate/allowances';
import type { SuggestionGroup } from '../../inbox/suggestion';
import type { Checked } from '../../overview/memories';
import { MisslogError } from '../../project/errors';
import type { Finding } from '../../project/finding';
import type { Problem } from '../../project/problem';
import type { OptionId } from '../../proposals/revisions';
import type { Host } from '../../setup/runtime';
import type { Messages } from '../display/messages';
import type { ReadOnlyDocuments } from '../display/read-only-documents';
import type { PlanPreview } from '../plans/plan-preview';
import type { Repository } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

/** A place in a session: a turn by its number, or the one that was under way at a time. */
export interface Exchange {
  readonly agent: string;
  readonly session: string;
  readonly turn?: number;
  readonly at?: number;
}

/** What a row, a light bulb or a button hands to a command. From the palette there is none, and the command asks. */
export interface Target {
  readonly repository: Repository;
  readonly miss?: number;
  readonly proposal?: string;
  /** The proposal's diff is open. */
  readonly isRead?: boolean;
  /** One of the proposal's options, to be chosen. */
  readonly option?: OptionId;
  /** A plan's number in the journal. */
  readonly plan?: number;
  readonly memory?: string;
  /** As they were shown, since a review is of those versions. */
  readonly memories?: readonly Checked[];
  readonly version?: number;
  readonly line?: number;
  readonly check?: string;
  readonly problem?: Problem;
  readonly finding?: Finding;
  readonly caught?: Catch;
  readonly item?: string;
  readonly exchange?: Exchange;
  /** An eval's task, a run's id, and a trial in that run. */
  readonly task?: string;
  readonly run?: string;
  readonly slot?: Slot;
  /** A loop or a flow, and in one of its runs an artefact, a file, and what to do at a checkpoint. */
  readonly flow?: string;
  readonly artefact?: string;
  readonly file?: string;
  readonly action?: Action;
  readonly group?: SuggestionGroup;
  /** Words to start from. */
  readonly text?: string;
}

export interface Services {
  readonly workspace: Workspace;
  readonly messages: Messages;
  readonly preview: PlanPreview;
  readonly documents: ReadOnlyDocuments;
  readonly host: Host;
  /** Whether the Misses view is in sight. */
  readonly showsMisses: () => boolean;
}

export type CommandContext = Services & Target;

/** Plans are made from the disk. Writing under unsaved edits would set the two against each other. */
export function refuseUnsaved(repository: Repository, paths: readonly string[]): void {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && paths.includes(repository.pathOf(uri)),
  );
  if (unsaved)
    throw new MisslogError(`Save or revert ${repository.pathOf(unsaved.uri)} first: it has unsaved changes.`);
}
