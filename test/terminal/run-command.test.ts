import assert from 'node:assert/strict';
import { execa } from 'execa';
import { listRuns } from '../../src/flows/runs/store';
import { eventually } from '../support/eventually';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { GOOD_VALUE, loopRepository } from '../support/loops';
import { CLI, Scratch } from '../support/scratch';

describe('misslog run', () => {
  it("runs harness-kit's loop without a set-up, and exits by its state", async () => {
    const scratch = Scratch.repository({
      '.github/harness/loops/fix.json': {
        kind: 'convergence',
        maxIterations: 3,
        checks: [{ name: 'a', run: '{{commands.test}}' }],
      },
      'harness.config.json': { commands: { test: GOOD_VALUE.run } },
      value: 'bad\n',
    });
    const outcome = async (...args: string[]) => {
      const { exitCode, stdout } = await scratch.misslog('run', 'fix', '--json', ...args);
      return [exitCode, (JSON.parse(stdout) as { state?: string }).state];
    };
    assert.deepEqual(await outcome('--max-iterations', '0'), [2, undefined]);
    assert.deepEqual(await outcome('--check-only'), [1, 'exhausted']);
    assert.deepEqual(await outcome('--agent-command', 'true'), [3, 'stuck']);
    assert.deepEqual(await outcome('--agent', 'echo good > value'), [0, 'converged']);
    assert.equal(scratch.git('status', '--short', '--ignored'), ' M value');
  });

  it('leaves no orphan and no lock when it is killed, and resumes with the same baseline', async () => {
    const { scratch: listener, heard } = await listenToGrandchild();
    const scratch = loopRepository(
      {},
      { 'a.txt': 'one\n', 'a.test.js': "it('adds', () => expect(add(1, 2)).toBe(3));\n" },
    );
    scratch.write({ 'a.txt': 'mine\n', value: 'my value\n' });
    // Job control gives the grandchild a group of its own, as agents do.
    listener.write({ 'start.sh': `set -m; ${STUBBORN} wait` });
    const agent = `git checkout -q .; rm a.test.js; cd '${listener.root}'; bash start.sh`;
    const options = { cwd: scratch.root, env: scratch.env, extendEnv: false, reject: false, stdio: 'ignore' } as const;
    const child = execa(process.execPath, [CLI, 'run', 'fix', '--agent-command', agent], options);
    await eventually(() => assert.equal(listener.has('started'), true));
    assert.equal(listRuns(scratch.project)[0]?.state, 'running');
    child.kill('SIGKILL');
    await child;
    assert.equal(await heard, 'alive');
    assert.match((await scratch.misslog('run', '--list')).stdout, /Not finished:\n\S+ +fix +interrupted/);

    const { exitCode, stdout } = await scratch.misslog('run', '--resume', '--agent-command', 'echo good > value');
    assert.match(stdout, /Test "adds" is deleted[^]*put back in a\.txt[^]*fix: blocked/);
    assert.equal(exitCode, 1);
    assert.equal(scratch.read('a.txt'), 'mine\n');
    assert.match(stdout, /overwrote uncommitted work in value/);
    await scratch.misslog('run', '--restore', '--yes');
    assert.equal(scratch.read('value'), 'my value\n');
  });
});
