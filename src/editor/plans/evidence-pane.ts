import * as vscode from 'vscode';
import type { Target } from '../commands/command-context';
import { execute } from '../commands/pick-row';
import { lens } from '../display/annotations';
import type { Page } from '../proposals/evidence-page';
import { Owner } from '../workspace/owner';

/** Also a language, whose defaults in the manifest wrap its lines and hide their numbers. */
const SCHEME = 'misslog-evidence';
const FOLLOW = 'misslog.followEvidence';
const DECISIONS = { Approve: 'misslog.approve', 'Edit…': 'misslog.editProposal', Reject: 'misslog.reject' };

/** The case for one proposal, beside its diff. Inside the diff it would read as text that the proposal adds. */
export class EvidencePane extends Owner {
  private shown: { readonly page: Page; readonly target: Target } | undefined;
  private count = 0;

  constructor() {
    super();
    const [{ workspace, languages, commands }, selector] = [vscode, { scheme: SCHEME }];
    const provideTextDocumentContent = () => this.shown?.page.map(({ text }) => text).join('\n') ?? '';
    this.own(workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }));
    this.own(languages.registerDocumentLinkProvider(selector, { provideDocumentLinks: () => this.links() }));
    this.own(languages.registerCodeLensProvider(selector, { provideCodeLenses: () => this.lenses() }));
    // A link can carry only text, and a command's target is more than that.
    this.own(
      commands.registerCommand(FOLLOW, (count: number, line: number) => {
        const command = count === this.count ? this.shown?.page[line]?.command : undefined;
        return command && execute(command);
      }),
    );
  }

  get target(): Target | undefined {
    return this.shown?.target;
  }

  get isActive(): boolean {
    return isEvidence(vscode.window.tabGroups.activeTabGroup.activeTab);
  }

  /** In another group, which leaves the active one to the diff. */
  async show(page: Page, target: Target): Promise<void> {
    this.shown = { page, target };
    const uri = vscode.Uri.from({ scheme: SCHEME, path: '/Evidence', query: String(++this.count) });
    const opened = await vscode.workspace.openTextDocument(uri);
    const document = await vscode.languages.setTextDocumentLanguage(opened, SCHEME);
    const other = vscode.window.tabGroups.all.find(({ isActive }) => !isActive);
    const viewColumn = other?.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(document, { viewColumn, preserveFocus: true, preview: false });
  }

  async close(): Promise<void> {
    this.shown = undefined;
    const { tabGroups } = vscode.window;
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(isEvidence));
  }

  private lenses(): vscode.CodeLens[] {
    const { target } = this;
    if (!target?.repository.project.trusted) return [];
    return Object.entries(DECISIONS).map(([title, command]) => lens(1, { title, command, arguments: [target] }));
  }

  private links(): vscode.DocumentLink[] {
    return (this.shown?.page ?? []).flatMap(({ text, command }, line) => {
      if (!command) return [];
      const query = encodeURIComponent(JSON.stringify([this.count, line]));
      const target = vscode.Uri.from({ scheme: 'command', path: FOLLOW, query });
      const link = new vscode.DocumentLink(new vscode.Range(line, 2, line, text.length), target);
      return [Object.assign(link, { tooltip: command.title })];
    });
  }
}

function isEvidence(tab: vscode.Tab | undefined): boolean {
  return tab?.input instanceof vscode.TabInputText && tab.input.uri.scheme === SCHEME;
}
