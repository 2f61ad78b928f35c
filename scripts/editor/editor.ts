import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { cleanEnv } from '../clean-env';

/** An editor's settings, extensions and home, all under one scratch folder. */
export interface Profile {
  readonly home: string;
  readonly extensions: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
}

export interface Window {
  readonly page: Page;
  close(): Promise<void>;
}

/** A real VS Code: the desktop application, or code-server in Chromium. */
export interface Editor {
  /** Runs its command line, as for `--install-extension`. */
  manage(profile: Profile, args: readonly string[]): Promise<void>;
  /** Opens a folder for a person, until they close it. */
  show(profile: Profile, folder: string): Promise<void>;
  /** Opens a folder for a script to click in. */
  drive(profile: Profile, folder: string, options?: { askForTrust?: boolean }): Promise<Window>;
  /** Runs a mocha bundle inside the extension host, and gives its exit code. */
  runSuite(
    profile: Profile,
    workspaceFile: string,
    suite: string,
    options?: { askForTrust?: boolean },
  ): Promise<number>;
}

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'typescript.disableAutomaticTypeAcquisition': true,
  'npm.fetchOnlinePackageInfo': false,
};

export async function createProfile(home: string, settings: object = {}): Promise<Profile> {
  const [userData, extensions] = [path.join(home, 'editor-data'), path.join(home, 'editor-extensions')];
  await mkdir(path.join(userData, 'User'), { recursive: true });
  await writeFile(path.join(userData, 'User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  return { home, extensions, args: ['--user-data-dir', userData, '--extensions-dir', extensions], env: cleanEnv(home) };
}
