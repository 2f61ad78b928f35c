// Enforce This Rule: from a sentence of steering to its guard.
import * as vscode from 'vscode';
import { oneLine } from '../../project/wording';
import type { Enforceable } from '../../proposals/enforceable';
import { nameOfRule } from '../../proposals/for-rules';
import { describeBreaches } from '../../proposals/proof-summary';
import type { Target } from '../commands/command-context';
import type { Messages } from '../display/messages';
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

export function onLine(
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
