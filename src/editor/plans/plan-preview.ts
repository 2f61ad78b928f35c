import * as vscode from 'vscode';
import type { Plan } from '../../project/plan';
import { nameIn } from '../../proposals/proposal';
import type { Target } from '../commands/command-context';
import type { Page } from '../proposals/evidence-page';
import { Owner } from '../workspace/owner';
import { EvidencePane } from './evidence-pane';

const SCHEME = 'misslog-plan';

/** Shows a plan in the diff editor. While a proposal's tab is active, its title bar has Approve, Edit and Reject. */
export class PlanPreview extends Owner {
  private readonly texts = new Map<string, string>();
  private readonly open = new Map<string, Target>();
  private readonly evidence = this.own(new EvidencePane());
  private work: Promise<unknown> = Promise.resolve();
  private shown = 0;

  constructor() {
    super();
    this.own(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
      }),
    );
    const update = () => {
      void vscode.commands.executeCommand('setContext', 'misslog.reviewing', this.activeTarget?.proposal !== undefined);
      if (this.evidence.target) this.inTurn(() => this.closeStrayEvidence()).catch(() => undefined);
    };
    this.own(vscode.window.tabGroups.onDidChangeTabs(update));
    this.own(vscode.window.tabGroups.onDidChangeTabGroups(update));
  }

  get activeTarget(): Target | undefined {
    return this.evidence.isActive
      ? this.evidence.target
      : this.open.get(this.titleOf(vscode.window.tabGroups.activeTabGroup.activeTab));
  }

  show(title: string, plan: Plan, target: Target, evidence?: Page): Promise<void> {
    return this.inTurn(async () => {
      await this.evidence.close();
      await this.closeDiffs(target);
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
      // The evidence comes first, since the diff waits for the editor to load each of its files' languages.
      if (evidence) await this.evidence.show(evidence, target);
      await vscode.commands.executeCommand('vscode.changes', title, resources);
    });
  }

  close(target: Target): Promise<void> {
    return this.inTurn(async () => {
      await this.closeDiffs(target);
      await this.closeStrayEvidence();
    });
  }

  /** A double click must not set one proposal's evidence beside another's diff. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.work.then(step);
    this.work = done.catch(() => undefined);
    return done;
  }

  /** The API does not say what a multi-file diff tab holds, so ours are known by their titles. */
  private async closeDiffs({ repository, proposal }: Target): Promise<void> {
    const titles = [...this.open]
      .filter(([, each]) => each.repository === repository && nameIn(each.proposal) === nameIn(proposal))
      .map(([title]) => title);
    const closing = allTabs().filter((tab) => titles.includes(this.titleOf(tab)));
    for (const title of titles) this.open.delete(title);
    await vscode.window.tabGroups.close(closing);
    if (this.open.size === 0) this.texts.clear();
  }

  /** The evidence goes with its diff. */
  private async closeStrayEvidence(): Promise<void> {
    const { target } = this.evidence;
    if (target && !allTabs().some((tab) => this.open.get(this.titleOf(tab)) === target)) await this.evidence.close();
  }

  /** The editor adds a count of files to a title, and one of ours may start with another. */
  private titleOf(tab: vscode.Tab | undefined): string {
    const matching = [...this.open.keys()].filter((title) => tab?.label.startsWith(title));
    return matching.sort((a, b) => b.length - a.length)[0] ?? '';
  }
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}
