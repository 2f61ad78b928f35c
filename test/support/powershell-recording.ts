import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import { MOMENTS, POWERSHELL_LAUNCHER_PATH } from '../../src/agents/formats/hook-dialect';
import { sha256 } from '../../src/project/sha256';
import { launcherFiles } from '../../src/setup/launcher';
import { RUN_SCRIPTS } from '../../src/setup/run-scripts';
import { hostRecord } from '../../src/setup/runtime';
import { AGENT_IDS, dialectOf } from './payloads';
import type { Ran } from './scratch';

export const RECORDING = path.join(REPOSITORY, 'test/fixtures/powershell.json');

export interface Recording {
  readonly version: string;
  readonly digests: Record<string, string>;
  readonly runs: Record<string, Ran>;
}

/** Of all that PowerShell is given to run. A recording holds only while these are the same. */
export function powerShellDigests(): Record<string, string> {
  const editor = { extensionId: 'a.b', extensionsFolder: '/extensions', userFolder: '/user' };
  const commands = AGENT_IDS.flatMap((agent) => MOMENTS.map((moment) => dialectOf(agent).commands(moment).windows));
  return {
    commands: sha256(commands.join('\n')),
    launcher: sha256(launcherFiles()[POWERSHELL_LAUNCHER_PATH] ?? ''),
    runtime: sha256(RUN_SCRIPTS['run.ps1']),
    host: sha256(hostRecord({ version: '', dist: '', node: '/[editor]/1.0/node', editor })),
  };
}
