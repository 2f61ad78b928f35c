import * as vscode from 'vscode';
import type { Plan } from '../../project/plan';
import { nameIn } from '../../proposals/proposal';
import type { Target } from '../commands/command-context';
import type { Page } from '../proposals/evidence-page';
import { Owner } from '../workspace/owner';

const SCHEME = 'misslog-plan';
const FOLLOW = 'misslog.followEvidence';

/** Shows a plan in the diff editor. While a proposal's tab is active, its title bar has Approve, Edit and Reject. */
export class PlanPreview extends Owner {
  private readonly texts = new Map<string, string>();
  private readonly open = new Map<string, Target>();
  private readonly pages = new Map<string, Page>();
  private shown = 0;

  constructor() {
    super();
    this.own(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
      }),
    );
    this.own(
      vscode.languages.registerDocumentLinkProvider(
        { scheme: SCHEME },
        { provideDocumentLinks: ({ uri }) => this.linksOf(uri.toString()) },
      ),
    );
    // A link can carry only text, and a command's target is more than that.
    this.own(
      vscode.commands.registerCommand(FOLLOW, (page: string, line: number) => {
        const { command, arguments: args = [] } = this.pages.get(page)?.[line]?.command ?? {};
        return command && vscode.commands.executeCommand(command, ...(args as unknown[]));
      }),
    );
    const update = () =>
      vscode.commands.executeCommand('setContext', 'misslog.reviewing', this.activeTarget?.proposal !== undefined);
    this.own(vscode.window.tabGroups.onDidChangeTabs(update));
    this.own(vscode.window.tabGroups.onDidChangeTabGroups(update));
  }

  get activeTarget(): Target | undefined {
    return this.open.get(this.titleOf(vscode.window.tabGroups.activeTabGroup.activeTab));
  }

  async show(title: string, plan: Plan, target: Target, evidence?: Page): Promise<void> {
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
    const page = evidence && uriOf('Evidence (not a file)', 'page', evidence.map(({ text }) => text).join('\n'));
    if (evidence && page) {
      this.pages.set(page.toString(), evidence);
      resources.unshift([page, undefined, page]);
    }
    this.open.set(title, target);
    await vscode.commands.executeCommand('vscode.changes', title, resources);
  }

  /** The API does not say what a multi-file diff tab holds, so ours are known by their titles. */
  async close({ repository, proposal }: Target): Promise<void> {
    const titles = [...this.open]
      .filter(([, each]) => each.repository === repository && nameIn(each.proposal) === nameIn(proposal))
      .map(([title]) => title);
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const closing = tabs.filter((tab) => titles.includes(this.titleOf(tab)));
    for (const title of titles) this.open.delete(title);
    await vscode.window.tabGroups.close(closing);
    if (this.open.size === 0) for (const each of [this.texts, this.pages]) each.clear();
  }

  /** The editor adds a count of files to a title, and one of ours may start with another. */
  private titleOf(tab: vscode.Tab | undefined): string {
    const matching = [...this.open.keys()].filter((title) => tab?.label.startsWith(title));
    return matching.sort((a, b) => b.length - a.length)[0] ?? '';
  }

  private linksOf(page: string): vscode.DocumentLink[] {
    return (this.pages.get(page) ?? []).flatMap(({ text, command }, line) => {
      const target = vscode.Uri.from({
        scheme: 'command',
        path: FOLLOW,
        query: encodeURIComponent(JSON.stringify([page, line])),
      });
      const link = new vscode.DocumentLink(new vscode.Range(line, 2, line, text.length), target);
      return command ? [Object.assign(link, { tooltip: command.title })] : [];
    });
  }
}
