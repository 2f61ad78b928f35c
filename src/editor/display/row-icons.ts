import * as vscode from 'vscode';

export type Icon = readonly [id: string, colour?: string];

export const PASSED = ['pass', 'testing.iconPassed'] as const;
export const FAILED = ['error', 'testing.iconFailed'] as const;

export function verdictIcon(hasPassed: boolean): vscode.ThemeIcon {
  return hasPassed ? coloured(...PASSED) : coloured(...FAILED);
}

export function coloured(...[id, colour]: Icon): vscode.ThemeIcon {
  return new vscode.ThemeIcon(id, colour === undefined ? undefined : new vscode.ThemeColor(colour));
}
