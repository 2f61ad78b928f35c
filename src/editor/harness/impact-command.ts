import * as vscode from 'vscode';
import { impactOf } from '../../impact/impact-of';
import { type Entry, sectionsOf, summaryOf } from '../../impact/impact-sections';
import { KnowledgeGraph } from '../../impact/knowledge-graph';
import { MisslogError } from '../../project/errors';
import type { Services } from '../commands/command-context';
import { type Choice, pick, separator } from '../display/ask';
import { inStatusBar, withBarIfLong } from '../display/progress';
import { details, startOf } from '../display/rows';
import type { Repository } from '../workspace/repository';

const LONG_FROM_FILES = 300;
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
  const items = sectionsOf(impact).flatMap(({ title, entries }): (Choice & { entry?: Entry })[] => [
    separator(title),
    ...entries.map((entry) => ({
      icon: ICONS[entry.kind],
      label: entry.label,
      description: entry.reason,
      entry,
    })),
  ]);
  if (items.length === 0) {
    messages.inform(`${summaryOf(impact)} No miss or lesson names it. ${impact.note ?? ''}`.trim());
    return;
  }
  const placeHolder = details('Pick one to open it', impact.note);
  const { entry } = (await pick(items, { title: summaryOf(impact), placeHolder, matchOnDescription: true })) ?? {};
  if (!entry) return;
  const selection = startOf(entry.line);
  await vscode.window.showTextDocument(repository.uriOf(entry.path), { selection });
}

/** False where the person cancels it. A short update shows in the status bar, and a long one gets a bar. */
async function updateWithProgress(graph: KnowledgeGraph): Promise<boolean> {
  const control = new AbortController();
  const title = 'Misslog is reading imports';
  const update = () =>
    withBarIfLong({ title, from: LONG_FROM_FILES, onCancel: () => control.abort() }, (report) =>
      graph.update({ signal: control.signal, onProgress: ({ done, total }) => report(done, total) }),
    );
  try {
    await inStatusBar(title, update);
  } catch (error) {
    if (!control.signal.aborted) throw error;
  }
  return !control.signal.aborted;
}
