import * as vscode from 'vscode';
import type { Catch } from '../gate/allowances';
import { MisslogError } from '../project/errors';
import type { Finding } from '../project/finding';
import type { Problem } from '../project/problem';
import type { Host } from '../setup/runtime';
import type { Messages } from './messages';
import type { PlanPreview } from './plan-preview';
import type { Repository } from './repository';
import type { Workspace } from './workspace';

/** What a row, a light bulb or a button hands to a command. From the palette there is none, and the command asks. */
export interface Target {
  readonly repository: Repository;
  readonly miss?: number;
  readonly proposal?: string;
  readonly check?: string;
  readonly problem?: Problem;
  readonly finding?: Finding;
  readonly caught?: Catch;
  /** Words to start from. */
  readonly text?: string;
}

export interface Services {
  readonly workspace: Workspace;
  readonly messages: Messages;
  readonly preview: PlanPreview;
  readonly host: Host;
  readonly misses: { readonly isVisible: boolean };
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
