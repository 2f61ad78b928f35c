import * as vscode from 'vscode';
import { diagnose } from '../../doctor/diagnose';
import type { Fault } from '../../doctor/fault';
import type { CommandContext } from '../commands/command-context';
import { type Choice, pick, separator } from '../display/ask';
import { details } from '../display/rows';

type Line = Choice & { readonly fault?: Fault };

export async function doctor({ repository, messages, host }: CommandContext): Promise<void> {
  const lineOf = (fault: Fault): Line => ({
    icon: 'error',
    label: fault.message,
    detail: fault.remedy ? 'Pick this to set Misslog up, which mends it.' : fault.mend,
    fault,
  });
  const lines = diagnose(repository.project, host.version).then(({ faults, agents }) => [
    ...faults.map(lineOf),
    ...agents.flatMap(({ name, faults: own, notes, lastRan }): Line[] => [
      separator(name),
      ...own.map(lineOf),
      ...(own.length > 0
        ? []
        : [
            {
              icon: 'pass',
              label: name,
              description: details(
                'installed',
                lastRan ? `last ran ${new Date(lastRan).toLocaleString()}` : 'not seen running yet',
              ),
              detail: notes.join(' ') || undefined,
            },
          ]),
    ]),
  ]);
  const { fault } =
    (await pick(lines, {
      title: 'Examine the Hooks',
      placeHolder: 'Pick a fault to mend it',
    })) ?? {};
  if (fault?.remedy) await vscode.commands.executeCommand('misslog.setUp', { repository });
  else if (fault) messages.inform(`${fault.message} ${fault.mend}`);
}
