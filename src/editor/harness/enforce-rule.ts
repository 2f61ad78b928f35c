// Enforce This Rule: from a sentence of steering to its guard.
import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { oneLine } from '../../project/wording';
import { type Enforceable, enforceableRules } from '../../proposals/enforceable';
import { nameOfRule } from '../../proposals/for-rules';
import { describeBreaches } from '../../proposals/proof-summary';
import type { CommandContext, Target } from '../commands/command-context';
import type { Messages } from '../display/messages';
import { showProposal } from '../proposals/proposal-commands';
import type { Repository } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

/** The rules on a line that no guard enforces yet, as far as the text in the editor still has them. */
export function rulesAt(
  workspace: Workspace,
  document: vscode.TextDocument,
  line: number,
): (Target & { text: string })[] {
  const repository = workspace.holding(document.uri);
  const enforceable = repository?.proposals.latest.enforceable ?? [];
  return onLine(repository, enforceable, document, line).flatMap(({ rule, enforcedBy }) =>
    enforcedBy || !repository ? [] : [{ repository, proposal: nameOfRule(rule), text: rule.meant }],
  );
}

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

/** Once for each repository, the rule that agents broke most is told of. After that, it only waits in the view. */
export function announceBrokenRules(
  workspace: Workspace,
  messages: Messages,
  memory: vscode.Memento,
): vscode.Disposable {
  return workspace.onDidChange(() => {
    for (const repository of workspace.repositories) {
      const [first] = repository.proposals.latest.due;
      const key = `announced ${repository.project.root}`;
      if (!first?.enforces || !first.proof || memory.get(key)) continue;
      void memory.update(key, true);
      const review = () => vscode.commands.executeCommand('misslog.openProposal', { repository, proposal: first.name });
      messages.inform(`"${oneLine(first.enforces.meant, 100)}" ${describeBreaches(first.enforces, first.proof)}`, {
        Review: review,
      });
    }
  });
}

function onLine(
  repository: Repository | undefined,
  all: readonly Enforceable[],
  document: vscode.TextDocument,
  line: number,
) {
  const file = all.length > 0 && repository?.pathOf(document.uri);
  return all.filter(({ rule }) => {
    if (rule.item.path !== file || line + 1 < rule.line || line + 1 > rule.endLine) return false;
    return oneLine(document.getText(new vscode.Range(rule.line - 1, 0, rule.endLine, 0))).includes(oneLine(rule.text));
  });
}
