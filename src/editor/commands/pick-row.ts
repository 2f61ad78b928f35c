import * as vscode from 'vscode';
import { pick } from '../display/ask';
import type { Row } from '../display/project-tree';

/** Offers rows in a quick pick, and does what a click on the chosen one would. */
export async function pickRow(title: string, rows: readonly Row[]): Promise<void> {
  const choices = rows.map(({ label, description, command }) => ({
    label,
    description: typeof description === 'string' ? description : undefined,
    command,
  }));
  const { command } = (await pick(choices, { title, matchOnDescription: true })) ?? {};
  if (command) await execute(command);
}

export async function execute({ command, arguments: args = [] }: vscode.Command): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}
