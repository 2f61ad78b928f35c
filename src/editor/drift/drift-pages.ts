import * as vscode from 'vscode';
import type { Line } from '../../drift/describe-run';
import type { RunOptions } from '../../drift/run-drift';
import { titleOf } from '../../drift/titles';
import type { CommandContext } from '../commands/command-context';
import { cancellable } from '../display/progress';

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
): Promise<Result | undefined> {
  return cancellable(title, ({ signal, onProgress }) =>
    work({ signal, onProgress: (done, total, id) => onProgress(done, total, titleOf(id)) }),
  );
}
