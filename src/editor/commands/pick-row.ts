import * as vscode from 'vscode';
import { pick } from '../display/ask';
import type { Row } from '../display/rows';

/** Offers rows in a quick pick, and does what a click on the chosen one would. Gives that row. */
export async function pickRow(title: string, rows: readonly Row[]): Promise<Row | undefined> {
  const choices = rows.map((row) => ({
    label: row.label,
    description: row.description,
    row,
  }));
  const { row } = (await pick(choices, { title, matchOnDescription: true })) ?? {};
  if (row?.command) await execute(row.command);
  return row;
}

export async function execute({ command, arguments: args = [] }: vscode.Command): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}
