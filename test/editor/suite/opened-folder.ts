import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Target } from '../../../src/editor/commands/command-context';
import type { Row } from '../../../src/editor/display/rows';
import type { ViewName } from '../../../src/editor/start';
import type { Activated } from '../../../src/extension';
import { eventually } from '../../support/eventually';
import { Scratch } from '../../support/scratch';

/** One folder of the workspace, as the extension shows it. */
export class OpenedFolder extends Scratch {
  /** `ready` is set up, `fresh` is a repository that is not, and `plain` has no git. */
  constructor(name: 'ready' | 'fresh' | 'plain') {
    super(vscode.workspace.workspaceFolders?.find((folder) => folder.name === name)?.uri.fsPath ?? '');
  }

  async target(): Promise<Target> {
    const repository = (await surfaces()).workspace.holding(this.uri('.'));
    assert.ok(repository);
    return { repository };
  }

  uri(file: string): vscode.Uri {
    return vscode.Uri.file(this.path(file));
  }

  /** Waits for a row of a view, at any depth, by its label and description. */
  row(view: ViewName, text: RegExp): Promise<Row> {
    return eventually(async () => {
      const rows = await this.rows(view);
      const found = rows.find((row) => text.test(textOf(row)));
      assert.ok(found, `No row matches ${String(text)} in:\n${rows.map(textOf).join('\n')}`);
      return found;
    });
  }

  async rows(view: ViewName): Promise<Row[]> {
    const tree = (await surfaces())[view];
    const below = async (row?: Row): Promise<Row[]> =>
      (await Promise.all((await tree.getChildren(row)).map(async (child) => [child, ...(await below(child))]))).flat();
    // A project that is alone has no row of its own.
    if (vscode.workspace.workspaceFolders?.length === 1) return below();
    const own = (await tree.getChildren()).find((row) => row.id === this.root);
    return own ? below(own) : [];
  }

  diagnostics(file: string): vscode.Diagnostic[] {
    return vscode.languages.getDiagnostics(this.uri(file)).filter(({ source }) => source?.startsWith('Misslog'));
  }

  diagnostic(file: string, message: RegExp): Promise<vscode.Diagnostic> {
    return eventually(() => {
      const found = this.diagnostics(file).find((diagnostic) => message.test(diagnostic.message));
      assert.ok(found, `No diagnostic of ${file} matches ${String(message)}.`);
      return found;
    });
  }

  clears(file: string): Promise<void> {
    return eventually(() => assert.deepEqual(this.diagnostics(file), []));
  }

  /** The command behind an entry of the light bulb. */
  async quickFix(file: string, range: vscode.Range, title: string): Promise<vscode.Command> {
    await vscode.workspace.openTextDocument(this.uri(file));
    return eventually(async () => {
      const provide = 'vscode.executeCodeActionProvider';
      const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(provide, this.uri(file), range);
      const command = actions.find((action) => action.title === title)?.command;
      assert.ok(command, `The light bulb has: ${actions.map((action) => action.title).join(', ')}`);
      return command;
    });
  }

  /** Edits a file as a person does, in the active editor, and saves it. */
  async type(file: string, from: string, to: string): Promise<void> {
    const editor = await vscode.window.showTextDocument(this.uri(file));
    const { document } = editor;
    await eventually(() => assert.equal(document.getText(), this.read(file)));
    const start = document.getText().indexOf(from);
    assert.ok(start >= 0, `${file} does not hold ${from}`);
    const range = new vscode.Range(document.positionAt(start), document.positionAt(start + from.length));
    assert.ok(await editor.edit((builder) => builder.replace(range, to)));
    assert.ok(await document.save());
  }
}

export async function surfaces() {
  const extension = vscode.extensions.getExtension<Activated>('misslog.misslog');
  assert.ok(extension);
  const { started, trees, mcp } = await extension.activate();
  return { ...(await started), ...trees, mcp };
}

/** Waits, since a check that is running hides the other states for a while. */
export function statusReads(text: string): Promise<void> {
  return eventually(async () => assert.equal((await surfaces()).status.item.text, text));
}

export async function execute({ command, arguments: args = [] }: Omit<vscode.Command, 'title'>): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}

/** Runs a command, and presses Enter at each of its Quick Picks. */
export async function executeAccepting(command: Omit<vscode.Command, 'title'>): Promise<void> {
  const accept = () => void vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
  const timer = setInterval(accept, 300);
  await execute(command).finally(() => clearInterval(timer));
}

function textOf({ label, description = '' }: Row): string {
  return `${label} ${description}`;
}
