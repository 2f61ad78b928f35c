import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execa } from 'execa';
import { _electron } from 'playwright-core';
import { CACHE, REPOSITORY } from '../tool-cache';
import type { Editor, Profile } from './editor';

const VERSION = process.env.MISSLOG_EDITOR_VERSION ?? '1.114.0';

export async function desktop(): Promise<Editor> {
  const executable = await downloadAndUnzipVSCode({ version: VERSION, cachePath: path.join(CACHE, 'vscode') });
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  // With a scratch home, the system's keyring would ask to be created.
  const argsOf = (profile: Profile) => [
    ...profile.args,
    ...asRoot,
    '--use-inmemory-secretstorage',
    '--skip-welcome',
    '--skip-release-notes',
  ];
  const inProfile = ({ env }: Profile) => execa({ env, extendEnv: false });

  return {
    async manage(profile, args) {
      await inProfile(profile)(resolveCliPathFromVSCodeExecutablePath(executable), [
        ...profile.args,
        ...asRoot,
        ...args,
      ]);
    },

    async show(profile, folder) {
      await inProfile(profile)(executable, [...argsOf(profile), '--disable-workspace-trust', folder]);
    },

    async drive(profile, folder, { askForTrust } = {}) {
      const args = [...argsOf(profile), ...(askForTrust ? [] : ['--disable-workspace-trust']), folder];
      const app = await _electron.launch({ executablePath: executable, args, env: profile.env });
      return { page: await app.firstWindow(), close: () => app.close() };
    },

    // The library's own `runTests` always switches workspace trust off.
    async runSuite(profile, workspaceFile, suite, { askForTrust } = {}) {
      const testing = [`--extensionDevelopmentPath=${REPOSITORY}`, `--extensionTestsPath=${suite}`];
      const args = [
        ...argsOf(profile),
        ...testing,
        ...(askForTrust ? [] : ['--disable-workspace-trust']),
        workspaceFile,
      ];
      return (await inProfile(profile)(executable, args, { stdio: 'inherit', reject: false })).exitCode ?? 1;
    },
  };
}
