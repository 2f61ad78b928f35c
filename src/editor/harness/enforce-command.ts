import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { enforceableRules } from '../../proposals/enforceable';
import { nameOfRule } from '../../proposals/for-rules';
import type { CommandContext } from '../commands/command-context';
import { showProposal } from '../proposals/proposal-commands';
import { onLine } from './enforce-rule';

/** From the palette, it is the rule under the cursor. */
export async function enforceRule(context: CommandContext): Promise<void> {
  const { repository, proposal } = context;
  if (proposal !== undefined) return showProposal(context, proposal);
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.isDirty) throw new MisslogError('Save the file first.');
  await repository.refresh('harness');
  const all = await enforceableRules(await repository.current());
  const found = editor ? onLine(repository, all, editor.document, editor.selection.active.line) : [];
  const open = found.find(({ enforcedBy }) => !enforcedBy);
  if (open) return showProposal(context, nameOfRule(open.rule));
  throw new MisslogError(
    found[0]
      ? `The guard ${found[0].enforcedBy} already enforces this rule.`
      : 'No guard follows from this line. Put the cursor on a rule of steering that forbids a file, a command or some code.',
  );
}
