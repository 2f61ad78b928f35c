// Runs the hook commands in a real PowerShell, and keeps what it showed for test/agents/shells.test.ts.
// Usage: npm run build && npx tsx scripts/record-powershell.ts, with micromamba on PATH.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { mochaHooks as isolation } from '../test/support/isolation';
import { powerShellDigests, RECORDING, type Recording } from '../test/support/powershell-recording';
import { runShellCase, type Shell, SHELL_CASES } from '../test/support/shell-cases';
import { condaPackages } from './tool-cache';

const VERSION = '7.6.6';

const prefix = await condaPackages(`powershell-${VERSION}`, [`powershell=${VERSION}`]);

const powerShell: Shell = {
  side: 'windows',
  // bin/pwsh is a script, which needs more on PATH than a hook gets.
  program: path.join(prefix, 'powershell/pwsh'),
  env: { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
  args: (command) => ['-NoProfile', '-NonInteractive', '-Command', command],
  inline(command, payload, scratch) {
    const file = scratch.write({ '~/payload.json': payload }).path('~/payload.json');
    return `Get-Content -LiteralPath '${file}' -Raw | & { $input | ${command} }`;
  },
};

const runs: Recording['runs'] = {};
try {
  for (const [name, shellCase] of Object.entries(SHELL_CASES)) {
    isolation.beforeEach();
    // One command starts PowerShell again, by its name on Windows.
    mkdirSync(path.join(homedir(), 'bin'));
    symlinkSync(powerShell.program, path.join(homedir(), 'bin/powershell'));
    runs[name] = await runShellCase(powerShell, shellCase);
    console.log(`${name}: exit ${runs[name].exitCode}`);
  }
} finally {
  isolation.afterAll();
}
const recording: Recording = {
  version: `PowerShell ${VERSION} on ${process.platform}`,
  digests: powerShellDigests(),
  runs,
};
writeFileSync(RECORDING, `${JSON.stringify(recording, null, 2)}\n`);
