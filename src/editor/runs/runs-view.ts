import type * as vscode from 'vscode';
import { counted } from '../../project/wording';
import { sumOf } from '../../statistics/rates';
import type { Messages } from '../display/messages';
import type { ViewContent } from '../display/project-tree';
import type { Row } from '../display/rows';
import { EvalRows } from '../evals/eval-rows';
import { Owner } from '../workspace/owner';
import type { Repository, State } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';
import { LoopRows } from './loop-rows';

/** One project's rows of one kind of run. It calls the repository's `refreshSoon` when they have changed. */
export interface RowProvider extends vscode.Disposable {
  rows(state: State): Row[];
  /** Called for each new state, also while the view is hidden. It gives the number of checkpoints that wait. */
  update?(): number;
}

const PROVIDERS: readonly (new (repository: Repository, messages: Messages) => RowProvider)[] = [LoopRows, EvalRows];

export class RunsView extends Owner implements ViewContent {
  readonly whenEmpty = 'Nothing can be run here';
  readonly needsGit = 'Loops, flows and evals';
  private readonly providers = new Map<Repository, RowProvider[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly messages: Messages,
  ) {
    super();
    this.follow(workspace.repositories);
    this.own(workspace.onDidChange(() => this.follow(workspace.repositories)));
    this.own({ dispose: () => this.follow([]) });
  }

  rowsOf(repository: Repository, state: State): Row[] {
    const rows = this.providers.get(repository)?.flatMap((provider) => provider.rows(state)) ?? [];
    // What waits or goes on stands above every group. Only groups have no icon.
    return rows.sort((a, b) => Number(!a.iconPath) - Number(!b.iconPath));
  }

  decorate(): { badge?: vscode.ViewBadge } {
    this.follow(this.workspace.repositories);
    const read = [...this.providers].flatMap(([{ state }, providers]) => (state ? providers : []));
    const value = sumOf(read, (provider) => provider.update?.() ?? 0);
    return value > 0 ? { badge: { value, tooltip: counted(value, 'checkpoint waits', 'checkpoints wait') } } : {};
  }

  private follow(open: readonly Repository[]): void {
    for (const [repository, providers] of this.providers) {
      if (open.includes(repository)) continue;
      for (const provider of providers) provider.dispose();
      this.providers.delete(repository);
    }
    for (const repository of open.filter((each) => !this.providers.has(each)))
      this.providers.set(
        repository,
        PROVIDERS.map((Provider) => new Provider(repository, this.messages)),
      );
  }
}
