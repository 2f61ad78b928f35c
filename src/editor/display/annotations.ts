// What stands beside a row or a line of code.
import * as vscode from 'vscode';
import { oneLine } from '../../project/wording';
import { asMarkdown, inert, visible } from './plain-text';
import { startOf } from './rows';

/** The editor cuts a range off at the line's end. */
const LAST_COLUMN = 10_000;

/** A bold title, then one paragraph for each text that is there. */
export function hover(title: string, ...paragraphs: (string | false | undefined)[]): vscode.MarkdownString {
  const body = paragraphs.flatMap((text) => (text ? [asMarkdown(text)] : []));
  return new vscode.MarkdownString([...(title.trim() ? [`**${asMarkdown(title)}**`] : []), ...body].join('\n\n'));
}

export function lens(line: number, command: vscode.Command): vscode.CodeLens {
  return new vscode.CodeLens(startOf(line), { ...command, title: inert(command.title) });
}

export function quickFix(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  const action = new vscode.CodeAction(visible(oneLine(title)), vscode.CodeActionKind.QuickFix);
  return Object.assign(action, { command: { title: action.title, command, arguments: args } });
}

interface Remark {
  readonly line: number;
  readonly column?: number;
  readonly message: string;
  readonly severity?: 'error' | 'warning' | 'info';
  /** The check or guard that found it. */
  readonly item?: string;
  readonly code?: string;
}

export function diagnosticOf({ line, column = 1, message, severity = 'error', item, code }: Remark): vscode.Diagnostic {
  const { Error: error, Warning: warning, Information: info } = vscode.DiagnosticSeverity;
  const { start } = startOf(line);
  const range = new vscode.Range(start.line, Math.max(column - 1, 0), start.line, LAST_COLUMN);
  return Object.assign(new vscode.Diagnostic(range, visible(message), { error, warning, info }[severity]), {
    source: item === undefined ? 'Misslog' : `Misslog: ${visible(item)}`,
    code: code && visible(code),
  });
}
