import * as vscode from 'vscode';
import type { Messages } from '../display/messages';
import type { Services } from './command-context';
import { PROJECT_COMMANDS } from './command-table';

/** All that a person or a link can call. A call waits until Misslog has started, and says so where it fails. */
export function registerCommands(started: Promise<Services>, messages: Messages): vscode.Disposable {
  const guarded =
    <Args extends unknown[]>(run: (services: Services, ...args: Args) => Promise<void>) =>
    (...args: Args) =>
      started.then((services) => run(services, ...args)).catch((error: unknown) => messages.fail(error));
  const register = (name: string, run: (services: Services, ...args: unknown[]) => Promise<void>) =>
    vscode.commands.registerCommand(`misslog.${name}`, guarded(run));

  return vscode.Disposable.from(
    ...PROJECT_COMMANDS.map((command) =>
      register(command.name, async (services, ...args) =>
        (await import('./run-command')).runCommand(command, args, services),
      ),
    ),
    register('showImpact', async (services, clicked) =>
      (await import('../harness/impact-command')).showImpact(services, clicked),
    ),
    register('refresh', ({ workspace }) => workspace.readAfresh()),
    vscode.window.registerUriHandler({
      handleUri: guarded(async (services, link: vscode.Uri) =>
        (await import('../sessions/session-commands')).followTurnLink(services, link),
      ),
    }),
  );
}
