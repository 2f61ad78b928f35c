import assert from 'node:assert/strict';
import { editInTerminal } from '../../src/terminal/checkpoint-output';
import { Terminal } from '../../src/terminal/terminal';
import { SCRIPTED, Staged } from '../support/flows';
import { Scratch } from '../support/scratch';

describe('checkpoints in the terminal', () => {
  it('waits with exit code 1, takes a changed file with the approval, and shows the edit', async () => {
    const steps = [{ id: 'plan', tools: 'read-only', prompt: 'Plan.', checkpoint: true }];
    const { scratch } = new Staged({ '.misslog/flows/ship.json': { steps } });
    const { exitCode, stdout } = await scratch.misslog('run', 'ship', '--agent-command', SCRIPTED, '--yes', '--json');
    const { state, checkpoint } = JSON.parse(stdout) as { state: string; checkpoint: { file: string } };
    assert.deepEqual([exitCode, state], [1, 'waiting']);

    scratch.write({ [checkpoint.file]: 'Mine\n' });
    assert.equal((await scratch.json<{ checkpoint: null }>('decide', 'approve')).checkpoint, null);
    assert.match((await scratch.json<{ diff: string }>('runs', 'diff', 'plan')).diff, /-plan number 1\n\+Mine/);
    assert.match((await scratch.misslog('runs', 'show')).stdout, /plan 2, by a person\n.*edit 2\n.*approve 2/);
  });

  it('gives an editor with arguments a file of any name', () => {
    const scratch = Scratch.folder({ '$HOME `x`.md': 'old\n', 'new.md': 'new\n' });
    process.env.VISUAL = `cp "${scratch.path('new.md')}"`;
    editInTerminal(new Terminal(true, false), scratch.path('$HOME `x`.md'));
    assert.equal(scratch.read('$HOME `x`.md'), 'new\n');
  });
});
