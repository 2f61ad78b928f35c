// VS Code finds icons and links in several kinds of plain string. A user's words must not become either.
import * as vscode from 'vscode';
import { oneLine } from '../../project/wording';

export function forQuickPick(text: string): string {
  return oneLine(text).replaceAll('$(', '\\$(');
}

export function forNotification(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

/** A hover with a bold title, then one paragraph for each text that is there. */
export function hover(title: string, ...paragraphs: (string | false | undefined)[]): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString();
  const escape = (text: string) => oneLine(text, 1000).replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const body = paragraphs.flatMap((text) => (text ? [escape(text)] : []));
  return markdown.appendMarkdown([`**${escape(title)}**`, ...body].join('\n\n'));
}
