import * as vscode from 'vscode';
import { diagnose } from '../../doctor/diagnose';
import type { Fault } from '../../doctor/fault';
import type { CommandContext } from '../commands/command-context';
import { forQuickPick } from '../display/plain-text';
import { details } from '../display/project-tree';

type Line = vscode.QuickPickItem & { readonly fault?: Fault };

export async function doctor({ repository, messages }: CommandContext): Promise<void> {
  const lineOf = (fault: Fault): Line => ({
    label: `$(error) ${forQuickPick(fault.message)}`,
    detail: forQuickPick(fault.mend),
    fault,
  });
  const lines = diagnose(repository.project).then(({ faults, agents }) => [
    ...faults.map(lineOf),
    ...agents.flatMap(({ name, faults: own, notes, lastRan }): Line[] => [
      { label: name, kind: vscode.QuickPickItemKind.Separator },
      ...own.map(lineOf),
      ...(own.length > 0
        ? []
        : [
            {
              label: `$(pass) ${name}`,
              description: details(
                'installed',
                lastRan ? `last ran ${new Date(lastRan).toLocaleString()}` : 'not seen running yet',
              ),
              detail: forQuickPick(notes.join(' ')) || undefined,
            },
          ]),
    ]),
  ]);
  const { fault } =
    (await vscode.window.showQuickPick(lines, {
      title: 'Examine the Hooks',
      placeHolder: 'Pick a fault to mend it',
    })) ?? {};
  if (fault?.remedy) await vscode.commands.executeCommand('misslog.setUp', { repository });
  else if (fault) messages.inform(`${fault.message} ${fault.mend}`);
}
