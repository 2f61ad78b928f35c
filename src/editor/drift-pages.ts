import * as vscode from 'vscode';
import type { Line } from '../drift/describe-run';
import type { RunOptions } from '../drift/run-drift';
import { titleOf } from '../drift/titles';
import type { CommandContext } from './command-context';
import { forNotification } from './plain-text';

/** A text in which each finding is a link to its place. */
export async function showLines(
  { repository, documents }: Pick<CommandContext, 'repository' | 'documents'>,
  title: string,
  lines: readonly Line[],
): Promise<void> {
  const found = lines.flatMap(({ text, finding }, index) => {
    if (!finding?.path) return [];
    const target = repository.uriOf(finding.path).with({ fragment: `L${finding.line ?? 1}` });
    const place = text.startsWith(`  ${finding.path}`) ? text.indexOf(': ', finding.path.length) : -1;
    return new vscode.DocumentLink(new vscode.Range(index, 2, index, place < 0 ? text.length : place), target);
  });
  await documents.show(`${repository.name}/${title}`, `${lines.map(({ text }) => text).join('\n')}\n`, 1, found);
}

/** Undefined where the person cancels it. */
export function withDriftProgress<Result>(
  title: string,
  work: (options: RunOptions) => Promise<Result>,
): Thenable<Result | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const control = new AbortController();
    token.onCancellationRequested(() => control.abort());
    const onProgress = (done: number, total: number, id: string) =>
      progress.report({ message: forNotification(titleOf(id)), increment: done === 0 ? 0 : 100 / total });
    return work({ signal: control.signal, onProgress }).catch((error: unknown) => {
      if (control.signal.aborted) return undefined;
      throw error;
    });
  });
}
