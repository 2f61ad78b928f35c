import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { powerShellDigests, RECORDING, type Recording } from '../support/powershell-recording';
import type { Ran } from '../support/scratch';
import { FIX, GUARDED, runShellCase, type Shell, SHELL_CASES, type ShellCase } from '../support/shell-cases';

const posixShell = (program: string): Shell => ({
  side: 'posix',
  program,
  args: (command) => ['-c', command],
  inline: (command, payload) => `${command} <<'END'\n${payload}\nEND`,
});

function assertOutcome({ agent, expects, prepare }: ShellCase, ran: Ran | undefined): void {
  assert.ok(ran);
  const isByExitCode = expects === 'refusal' && agent === 'kiro';
  assert.equal(ran.exitCode, isByExitCode ? 2 : 0);
  // Some agents show a hook's stderr to the person, so only a fault may write to it.
  if (!isByExitCode && !prepare) assert.equal(ran.stderr, '');
  if (expects === 'silence') {
    assert.equal(ran.stdout, '');
    return;
  }
  const said = isByExitCode ? ran.stderr : ran.stdout;
  if (agent !== 'kiro') assert.equal(typeof JSON.parse(said), 'object');
  for (const part of expects === 'notice' ? ['guards and checks are off'] : [GUARDED, FIX]) {
    assert.ok(said.includes(part), said);
  }
}

describe('a hook command in sh', () => {
  for (const [name, shellCase] of Object.entries(SHELL_CASES)) {
    it(name, async () => assertOutcome(shellCase, await runShellCase(posixShell('/bin/sh'), shellCase)));
  }
});

describe('a hook command in bash', () => {
  // Only the exit code and the handling of errors differ from sh.
  for (const [name, shellCase] of Object.entries(SHELL_CASES).filter(([, { agent }]) => agent === 'kiro')) {
    it(name, async () => assertOutcome(shellCase, await runShellCase(posixShell('/bin/bash'), shellCase)));
  }
});

describe('a hook command in PowerShell, as recorded', () => {
  const { digests, runs } = JSON.parse(readFileSync(RECORDING, 'utf8')) as Recording;

  it('was recorded with the commands and scripts of today', () => {
    assert.deepEqual(digests, powerShellDigests(), 'Run "npx tsx scripts/record-powershell.ts" again.');
  });

  for (const [name, shellCase] of Object.entries(SHELL_CASES)) it(name, () => assertOutcome(shellCase, runs[name]));
});
