import assert from 'node:assert/strict';
import { callKiroHook, kiroStops } from '../support/hooks';
import { CLI, Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem, setUpRepository } from '../support/set-up';

const prompt = (scratch: Scratch, text = 'Go on') => callKiroHook(scratch, 'prompt', { prompt: text });

describe('the stop hook', () => {
  it('hands a failure back with its place and fix, and lets go when it is mended', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    await prompt(scratch);
    scratch.write({ 'src/app.js': '\n// BUG\n' });
    const lines = (await kiroStops(scratch))?.split('\n');
    assert.deepEqual(lines?.slice(0, 3), [
      'Misslog: 1 failure in bugs.',
      'bugs: src/app.js:2: // BUG',
      '  Fix: Take the bug out. Log: .git/misslog/checks/bugs.log',
    ]);
    assert.equal((await listedItem(scratch, 'bugs')).hits, 1);

    scratch.write({ 'src/app.js': '' });
    assert.equal(await kiroStops(scratch), undefined);
  });

  it('keeps its reply to 20 lines', async () => {
    const checks = Object.fromEntries(Array.from('abcdefghij', (id) => [id, BUG_CHECK]));
    const scratch = await setUpRepository({ checks });
    scratch.write({ 'src/app.js': 'BUG\n'.repeat(50) });
    const lines = (await kiroStops(scratch))?.split('\n') ?? [];
    assert.match(lines[0] ?? '', /^Misslog: 500 failures/);
    assert.ok(lines.length <= 20);
  });

  it('runs nothing for a turn that changed nothing, or nothing that the check covers', async () => {
    const scratch = await setUpRepository({ checks: { spy: { run: 'echo > ../ran', files: ['src/**'] } } });
    scratch.write({ 'src/dirty.js': '' });
    await prompt(scratch);
    await kiroStops(scratch);
    await kiroStops(scratch.write({ 'README.md': '' }));
    assert.ok(!scratch.has('../ran'));

    await kiroStops(scratch.write({ 'src/new.js': '' }).commit());
    assert.ok(scratch.has('../ran'));
  });

  it('blocks three times for one request, also when its reply comes back as a prompt', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    await prompt(scratch);
    const blocked: boolean[] = [];
    for (const round of [1, 2, 3, 4]) {
      const reason = await kiroStops(scratch.write({ 'src/app.js': `BUG ${round}` }));
      blocked.push(reason !== undefined);
      await prompt(scratch, reason);
    }
    assert.deepEqual(blocked, [true, true, true, false]);
    assert.ok(await kiroStops(scratch.write({ 'src/app.js': 'BUG in the next turn' })));
  });

  it('does not blame the agent for a failure from before the turn', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } }, { 'src/old.js': 'BUG' });
    await scratch.misslog('check');
    await prompt(scratch);
    assert.equal(await kiroStops(scratch.write({ 'src/app.js': '' })), undefined);
    assert.match((await kiroStops(scratch.write({ 'src/app.js': 'BUG' }))) ?? '', /1 failure.*\n.*src\/app.js/);
  });

  const NO_VERDICT: [check: object, notice: RegExp][] = [
    [{ run: 'no-such-tool' }, /did not start: .*not found/],
    [{ run: 'sleep 30', timeout: 0.2 }, /timed out after 0.2 s/],
    [{ run: 'node --test' }, /ran no test/],
  ];
  for (const [check, notice] of NO_VERDICT) {
    it(`tells the person, and lets the agent go, when a check ${notice.source}`, async () => {
      const scratch = await setUpRepository({ checks: { it: check } });
      const { exitCode, stdout, stderr } = await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop');
      assert.deepEqual([exitCode, stdout], [0, '']);
      assert.match(stderr, notice);
    });
  }

  it('runs the accepted command until a person accepts the new one', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    scratch.write({ 'src/app.js': 'BUG', '.misslog/config.json': { checks: { bugs: { run: 'echo > ../ran' } } } });
    assert.ok(await kiroStops(scratch));
    assert.ok(!scratch.has('../ran'));

    await scratch.json('accept');
    assert.equal(await kiroStops(scratch), undefined);
    assert.ok(scratch.has('../ran'));
  });

  it("gives checks the person's PATH and certificates, though the hook had a bare PATH", async () => {
    const scratch = await setUpRepository({ checks: { mine: { run: 'my-tool' } } });
    const tools = Scratch.folder().write({ 'my-tool': '#!/bin/sh\necho "$NODE_EXTRA_CA_CERTS" > ../ran\n' }, 0o755);
    await scratch.run(process.execPath, [CLI, 'accept'], { env: { PATH: `${tools.root}:${scratch.env.PATH}` } });
    await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop', {}, { NODE_EXTRA_CA_CERTS: '/dev/null' });
    assert.equal(scratch.read('../ran'), '/dev/null\n');
  });
});
