import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { canBeAllowed } from '../../gate/allowances';
import { oneLine } from '../../project/wording';
import type { Messages } from '../display/messages';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

/** Tells the person when an agent is blocked, once for each guard or check in a session, with their ways out. */
export class BlockNotices extends Owner {
  private readonly openedAt = new Date().toISOString();
  private readonly seenEvents = new WeakMap<Repository, number>();
  private readonly told = new Set<string>();

  constructor(
    workspace: Workspace,
    private readonly messages: Messages,
  ) {
    super();
    this.own(
      workspace.onDidChange(() => {
        for (const repository of workspace.repositories) this.notice(repository);
      }),
    );
  }

  private notice(repository: Repository): void {
    const events = repository.state?.events ?? [];
    const fresh = events
      .slice(this.seenEvents.get(repository))
      .filter(canBeAllowed)
      .filter(({ at, mode }) => at > this.openedAt && mode === 'block');
    this.seenEvents.set(repository, events.length);
    const caught = fresh.findLast(({ item, session }) => !this.told.has(`${session} ${item}`));
    if (!caught || !vscode.workspace.getConfiguration('misslog').get('notifyOnBlock')) return;

    this.told.add(`${caught.session} ${caught.item}`);
    const run = (command: string) => () => vscode.commands.executeCommand(command, { repository, caught });
    this.messages.inform(`${caught.item} stopped ${agentById(caught.agent)?.name}: ${oneLine(caught.detail, 200)}`, {
      'Allow for This Session': run('misslog.allow'),
      'This Was Wrong': run('misslog.markWrong'),
    });
  }
}
