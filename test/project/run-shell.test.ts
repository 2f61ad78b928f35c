import assert from 'node:assert/strict';
import { runShell } from '../../src/project/run-shell';
import { eventually } from '../support/eventually';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { Scratch } from '../support/scratch';

const run = (scratch: Scratch, command: string, signal = new AbortController().signal) =>
  runShell(command, { cwd: scratch.root, env: { ...scratch.env, WORD: 'hello' }, signal });

describe('running a shell command', () => {
  it('gives the exit code and plain output, and does not wait for input', async () => {
    const result = await run(Scratch.folder(), 'cat; printf "\\033[31m$WORD\\033[0m\\r\\n" >&2; exit 3');
    assert.deepEqual(result, { exitCode: 3, output: 'hello\n' });
  });

  it('keeps both ends of a flood of output', async () => {
    const { output } = await run(Scratch.folder(), 'echo first; yes filler | head -c 9000000; echo last');
    assert.deepEqual(output.match(/^first|\[…\]|last\n$/g), ['first', '[…]', 'last\n']);
    assert.ok(output.length < 4_000_000);
  });

  it('ends the whole process tree when cancelled', async () => {
    const { scratch, heard } = await listenToGrandchild();
    const controller = new AbortController();
    const running = run(scratch, `${STUBBORN} wait`, controller.signal);
    await eventually(() => assert.ok(scratch.has('started')));
    controller.abort();
    assert.equal((await running).exitCode, undefined);
    assert.equal(await heard, 'alive');
  });

  it('ends what a finished command left behind', async () => {
    const { scratch, heard } = await listenToGrandchild();
    assert.equal((await run(scratch, `${STUBBORN} until [ -f started ]; do sleep 0.05; done`)).exitCode, 0);
    assert.equal(await heard, 'alive');
  });

  it('starts nothing once cancelled', async () => {
    const scratch = Scratch.folder();
    await run(scratch, 'touch ran', AbortSignal.abort());
    assert.equal(scratch.has('ran'), false);
  });

  it('says why a command did not start', async () => {
    const { exitCode, output } = await run(new Scratch(Scratch.folder().path('missing')), 'true');
    assert.equal(exitCode, undefined);
    assert.match(output, /missing/);
  });
});
