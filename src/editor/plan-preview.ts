import * as vscode from 'vscode';
import type { Plan } from '../project/plan';
import type { Target } from './command-context';
import { Owner } from './owner';

const SCHEME = 'misslog-plan';

/** Shows a plan in the diff editor. While a proposal's tab is active, its title bar has Approve and Reject. */
export class PlanPreview extends Owner {
  private readonly texts = new Map<string, string>();
  private readonly open = new Map<string, Target>();
  private shown = 0;

  constructor() {
    super();
    this.own(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
      }),
    );
    const update = () =>
      vscode.commands.executeCommand('setContext', 'misslog.reviewing', this.activeTarget?.proposal !== undefined);
    this.own(vscode.window.tabGroups.onDidChangeTabs(update));
    this.own(vscode.window.tabGroups.onDidChangeTabGroups(update));
  }

  get activeTarget(): Target | undefined {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    return [...this.open].find(([title]) => tab?.label.startsWith(title))?.[1];
  }

  async show(title: string, plan: Plan, target: Target): Promise<void> {
    await this.close(target);
    this.shown += 1;
    const uriOf = (path: string, side: string, text: string | null) => {
      if (text === null) return undefined;
      const uri = target.repository.uriOf(path).with({ scheme: SCHEME, query: `${side}-${this.shown}` });
      this.texts.set(uri.toString(), text);
      return uri;
    };
    const resources = plan.edits.map(({ path, before, after }) => [
      target.repository.uriOf(path),
      uriOf(path, 'before', before),
      uriOf(path, 'after', after),
    ]);
    this.open.set(title, target);
    await vscode.commands.executeCommand('vscode.changes', title, resources);
  }

  /** The API does not say what a multi-file diff tab holds, so ours are known by their titles. */
  async close({ repository, proposal }: Target): Promise<void> {
    const titles = [...this.open]
      .filter(([, each]) => each.repository === repository && each.proposal === proposal)
      .map(([title]) => title);
    for (const title of titles) this.open.delete(title);
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter((tab) => titles.some((title) => tab.label.startsWith(title))));
    if (this.open.size === 0) this.texts.clear();
  }
}
