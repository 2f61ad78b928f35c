import * as vscode from 'vscode';
import { impactOf } from '../../impact/impact-of';
import { type Entry, sectionsOf, summaryOf } from '../../impact/impact-sections';
import { KnowledgeGraph } from '../../impact/knowledge-graph';
import { MisslogError } from '../../project/errors';
import type { Services } from '../commands/command-context';
import { forQuickPick } from '../display/plain-text';
import { details } from '../display/project-tree';
import type { Repository } from '../workspace/repository';

/** Reading fewer files is over before a notification could be read. */
const NOTIFIED_FROM = 300;
const ICONS: Record<Entry['kind'], string> = { file: 'file-code', test: 'beaker', miss: 'warning', lesson: 'book' };

/** Made on first use, and gone with its project. */
const graphs = new WeakMap<Repository, KnowledgeGraph>();

/** A context menu gives the file. From the palette it is the active one. */
export async function showImpact({ workspace, messages }: Services, clicked: unknown): Promise<void> {
  const uri = clicked instanceof vscode.Uri ? clicked : vscode.window.activeTextEditor?.document.uri;
  const repository = workspace.holding(uri);
  if (!uri || !repository) throw new MisslogError('Open a file of the project first, or right-click one.');
  const graph = graphs.get(repository) ?? new KnowledgeGraph(repository.project);
  graphs.set(repository, graph);
  if (!(await updateWithProgress(graph))) return;

  const impact = await impactOf(repository.project, graph, uri.fsPath);
  const items = sectionsOf(impact).flatMap(({ title, entries }): (vscode.QuickPickItem & { entry?: Entry })[] => [
    { label: title, kind: vscode.QuickPickItemKind.Separator },
    ...entries.map((entry) => ({
      label: `$(${ICONS[entry.kind]}) ${forQuickPick(entry.label)}`,
      description: forQuickPick(entry.reason),
      entry,
    })),
  ]);
  if (items.length === 0) {
    messages.inform(`${summaryOf(impact)} No miss or lesson names it. ${impact.note ?? ''}`.trim());
    return;
  }
  const placeHolder = details('Pick one to open it', impact.note);
  const { entry } =
    (await vscode.window.showQuickPick(items, { title: summaryOf(impact), placeHolder, matchOnDescription: true })) ??
    {};
  if (!entry) return;
  const selection = new vscode.Range(entry.line - 1, 0, entry.line - 1, 0);
  await vscode.window.showTextDocument(repository.uriOf(entry.path), { selection });
}

/** False where the person cancels it. A short update shows in the status bar, and a long one gets a bar. */
async function updateWithProgress(graph: KnowledgeGraph): Promise<boolean> {
  const control = new AbortController();
  const title = 'Misslog is reading imports';
  let [bar, shown] = [undefined as vscode.Progress<{ increment: number }> | undefined, 0];
  const updated: Promise<void> = graph.update({
    signal: control.signal,
    onProgress({ done, total }) {
      if (done === 1 && total >= NOTIFIED_FROM) {
        const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
        void vscode.window.withProgress(options, async (progress, token) => {
          bar = progress;
          token.onCancellationRequested(() => control.abort());
          await Promise.allSettled([updated]);
        });
      }
      const percent = Math.floor((100 * done) / total);
      if (percent > shown) bar?.report({ increment: percent - shown });
      shown = percent;
    },
  });
  try {
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () => updated);
  } catch (error) {
    if (!control.signal.aborted) throw error;
  }
  return !control.signal.aborted;
}
