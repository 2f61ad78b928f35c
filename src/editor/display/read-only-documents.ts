import * as vscode from 'vscode';
import { Owner } from '../workspace/owner';
import { withoutCommandLinks } from './plain-text';
import { startOf } from './rows';

const SCHEME = 'misslog';
/** The editor may tell of a text's closing only after it was asked to open that text again. */
const KEPT_AFTER_CLOSING = 10;

/** Texts that Misslog writes for reading, such as a session. */
export class ReadOnlyDocuments extends Owner {
  private readonly texts = new Map<string, string>();
  private readonly links = new Map<string, vscode.DocumentLink[]>();
  private readonly closed = new Set<string>();
  private readonly changed = this.own(new vscode.EventEmitter<vscode.Uri>());

  constructor() {
    super();
    const provideTextDocumentContent = ({ path }: vscode.Uri) => {
      const text = this.texts.get(path);
      return text && path.endsWith('.md') ? withoutCommandLinks(text) : text;
    };
    this.own(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent,
      }),
    );
    const provideDocumentLinks = ({ uri }: vscode.TextDocument) => this.links.get(uri.path);
    this.own(vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, { provideDocumentLinks }));
    this.own(vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.release(uri.path)));
  }

  /** For a text that never changes under its name. */
  uriOf(name: string, text: string): vscode.Uri {
    this.texts.set(`/${name}`, text);
    this.closed.delete(`/${name}`);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}` });
  }

  /** The name's last part is the tab's title. */
  async show(name: string, text: string, line = 1, links: vscode.DocumentLink[] = []): Promise<void> {
    this.links.set(`/${name}`, links);
    const isStale = (this.texts.get(`/${name}`) ?? text) !== text;
    const uri = this.uriOf(name, text);
    if (isStale) await this.reload(uri);
    const editor = await vscode.window.showTextDocument(uri, { selection: startOf(line) });
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.AtTop);
  }

  private release(path: string): void {
    this.closed.add(path);
    for (const oldest of [...this.closed].slice(0, -KEPT_AFTER_CLOSING))
      for (const kept of [this.texts, this.links, this.closed]) kept.delete(oldest);
  }

  /** The editor takes a moment to ask for the new text, and the line to show may be in the new part. */
  private reload(uri: vscode.Uri): Promise<void> {
    return new Promise((resolve) => {
      const listener = vscode.workspace.onDidChangeTextDocument(
        ({ document }) => document.uri.path === uri.path && finish(),
      );
      const timer = setTimeout(finish, 1000);
      function finish() {
        listener.dispose();
        clearTimeout(timer);
        resolve();
      }
      this.changed.fire(uri);
    });
  }
}
