import type * as vscode from 'vscode';
import { counted } from '../../project/wording';
import { sumOf } from '../../statistics/rates';
import type { Messages } from '../display/messages';
import { ProjectTree, type Row } from '../display/project-tree';
import { EvalRows } from '../evals/eval-rows';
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

export class RunsView extends ProjectTree {
  private readonly providers = new Map<Repository, RowProvider[]>();

  constructor(
    workspace: Workspace,
    private readonly messages: Messages,
  ) {
    super('misslog.runs', workspace);
    this.follow(workspace.repositories);
    this.own(workspace.onDidChange(() => this.follow(workspace.repositories)));
    this.own({ dispose: () => this.follow([]) });
  }

  protected rowsOf(repository: Repository, state: State): Row[] {
    const rows = this.providers.get(repository)?.flatMap((provider) => provider.rows(state)) ?? [];
    // What waits or goes on stands above every group. Only groups have no icon.
    return rows.sort((a, b) => Number(!a.iconPath) - Number(!b.iconPath));
  }

  protected decorate(): void {
    this.follow(this.workspace.repositories);
    const read = [...this.providers].flatMap(([{ state }, providers]) => (state ? providers : []));
    const value = sumOf(read, (provider) => provider.update?.() ?? 0);
    this.view.badge =
      value > 0 ? { value, tooltip: counted(value, 'checkpoint waits', 'checkpoints wait') } : undefined;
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
