import assert from 'node:assert/strict';
import { HOOK_TIMEOUTS } from '../../src/agents/formats/hook-dialect';
import { readAccepted } from '../../src/config/accepted';
import { inForce } from '../../src/config/in-force';
import { readConfig } from '../../src/config/read-config';
import { atStop } from '../../src/gate/stop';
import { STOP_DEADLINE_MS } from '../../src/gate/stop-checks';
import { callKiroHook, kiroStops } from '../support/hooks';
import { CLI, Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem } from '../support/set-up';
import { hookedRepository } from './conversation';

const prompt = (scratch: Scratch, text = 'Go on') => callKiroHook(scratch, 'prompt', { prompt: text });

describe('the stop hook', () => {
  it('hands a failure back with its place and fix, and lets go when it is mended', async () => {
    const scratch = await hookedRepository({ checks: { bugs: BUG_CHECK } });
    await prompt(scratch);
    scratch.write({ 'src/app.js': '\n// BUG\n' });
    const lines = (await kiroStops(scratch))?.split('\n');
    assert.deepEqual(lines, [
      'Misslog: 1 failure: 1 in bugs.',
      'bugs: src/app.js:2: // BUG → Take the bug out.',
      'Full log: .git/misslog/turns/kiro-sess_1.stop.log',
      'If a person made one of these changes, or your work did not cause a failure, report it and do not revert it.',
      'Fix these, then run the checks again.',
    ]);
    assert.match(scratch.read('.git/misslog/turns/kiro-sess_1.stop.log'), /\$ ! grep -rn BUG src\nsrc\/app.js:2/);
    assert.equal((await listedItem(scratch, 'bugs')).hits, 1);

    scratch.write({ 'src/app.js': '' });
    assert.equal(await kiroStops(scratch), undefined);
  });

  it('keeps its reply to 20 lines', async () => {
    const checks = Object.fromEntries(Array.from('abcdefghij', (id) => [id, BUG_CHECK]));
    const scratch = await hookedRepository({ checks });
    scratch.write({ 'src/app.js': 'BUG\n'.repeat(50) });
    const lines = (await kiroStops(scratch))?.split('\n') ?? [];
    assert.match(lines[0] ?? '', /^Misslog: 500 failures/);
    assert.equal(lines.length, 20);
    assert.equal(new Set(lines.flatMap((line) => /^\w: /.exec(line) ?? [])).size, 10);
  });

  it('runs nothing for a turn that changed nothing, or nothing that the check covers', async () => {
    const scratch = await hookedRepository({ checks: { spy: { run: 'echo > ../ran', files: ['src/**'] } } });
    scratch.write({ 'src/dirty.js': '' });
    await prompt(scratch);
    await kiroStops(scratch);
    await kiroStops(scratch.write({ 'README.md': '' }));
    assert.ok(!scratch.has('../ran'));

    await kiroStops(scratch.write({ 'src/new.js': '' }).commit());
    assert.ok(scratch.has('../ran'));
  });

  it('blocks three times for one request, also when its reply comes back as a prompt', async () => {
    const scratch = await hookedRepository({ checks: { bugs: BUG_CHECK } });
    await prompt(scratch);
    const blocked: boolean[] = [];
    for (const round of [1, 2, 3, 4]) {
      const reason = await kiroStops(scratch.write({ 'src/app.js': `BUG ${round}` }));
      blocked.push(reason !== undefined);
      await prompt(scratch, reason && `<hook_context>x</hook_context>\n${reason}`);
    }
    assert.deepEqual(blocked, [true, true, true, false]);
    assert.ok(await kiroStops(scratch.write({ 'src/app.js': 'BUG in the next turn' })));
  });

  it('tells the person once of a failure from before the turn, and blocks only on a new one', async () => {
    const scratch = await hookedRepository({ checks: { bugs: BUG_CHECK } }, { 'src/old.js': 'BUG' });
    await scratch.misslog('check');
    await prompt(scratch.write({ 'src/persons.js': '' }));
    const [first, second] = [
      await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop'),
      await callKiroHook(scratch, 'stop'),
    ];
    assert.deepEqual([first.stdout, second.stdout, second.stderr], ['', '', '']);
    assert.match(first.stderr, /"bugs" has failures from before this turn/);
    assert.match(
      (await kiroStops(scratch.write({ 'src/old.js': 'BUG\nBUG' }))) ?? '',
      /^Misslog: 1 failure.*\n.*src\/old.js:2/,
    );
  });

  it('blocks on an old failure that was mended and brought back, or where the check must pass', async () => {
    const checks = { bugs: BUG_CHECK, strict: { run: 'false', mustPass: true } };
    const scratch = await hookedRepository({ checks }, { 'src/old.js': 'BUG' });
    await scratch.misslog('check');
    await prompt(scratch.write({ 'src/old.js': '' }));
    assert.match((await kiroStops(scratch.write({ 'src/old.js': 'BUG' }))) ?? '', /1 in bugs and 1 in strict/);
  });

  it('blocks on a failure that the person had reverted, wherever it shows', async () => {
    const checks = { test: { run: '! grep -q BUG src/app.js || { echo "src/test.js:1: wrong"; false; }' } };
    const scratch = await hookedRepository({ checks }, { 'src/test.js': '' });
    await scratch.write({ 'src/app.js': 'BUG' }).misslog('check');
    scratch.git('checkout', '.');
    await prompt(scratch);
    assert.ok(await kiroStops(scratch.write({ 'src/app.js': 'BUG' })));
  });

  it("knows an old failure from set-up's trial, also after the person has edited its file", async () => {
    const manifest = { scripts: { test: '! grep -rn BUG src' } };
    const scratch = Scratch.repository({ 'package.json': manifest, 'src/old.js': 'BUG\n' });
    await scratch.json('init', '--yes', '--agents', 'kiro');
    await prompt(scratch.write({ 'src/old.js': 'BUG\n// A remark\n' }));
    assert.match((await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop')).stderr, /from before this turn/);
  });

  it('runs the checks side by side, and only for the packages that were touched', async () => {
    const meet = (mine: string, theirs: string) => ({
      run: `touch ../../${mine}; until [ -f ../../${theirs} ]; do sleep 0.05; done`,
      cwd: 'src',
      timeout: 20,
    });
    const scratch = await hookedRepository({
      checks: { a: meet('a', 'b'), b: meet('b', 'a'), db: { run: 'false', cwd: 'db' } },
    });
    await prompt(scratch);
    const { stdout, stderr } = await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop');
    assert.deepEqual([stdout, stderr, scratch.has('../a')], ['', '', true]);
  });

  it("gives up on a check at its own deadline, which comes before the agent's", async () => {
    assert.ok(STOP_DEADLINE_MS < HOOK_TIMEOUTS.stop * 1000);
    const scratch = await hookedRepository({ checks: { slow: { run: 'sleep 100', timeout: 9000 } } });
    const { project } = scratch.write({ 'src/app.js': '' });
    const rules = inForce(readConfig(project), readAccepted(project));
    const gate = { project, rules, call: {}, by: { agent: 'kiro' }, isPaused: false };
    const { block, unchecked } = await atStop(gate, AbortSignal.timeout(300));
    assert.deepEqual([block, unchecked], [undefined, ['the check "slow" ran out of time']]);
  });

  it('marks a check that passes and fails on the same tree as flaky', async () => {
    const scratch = await hookedRepository({
      checks: { coin: { run: 'rm ../heads || ! touch ../heads' }, bugs: BUG_CHECK },
    });
    await scratch.write({ 'src/app.js': 'BUG' }).misslog('check', 'bugs');
    await scratch.write({ 'src/app.js': '' }).misslog('check');
    const { checks } = await scratch.json<{ checks: { id: string; flaky: boolean }[] }>('check');
    assert.deepEqual(
      checks.map(({ id, flaky }) => [id, flaky]),
      [
        ['coin', true],
        ['bugs', false],
      ],
    );
    assert.equal((await listedItem(scratch, 'coin')).history[0]?.type, 'flaky');
  });

  const NO_VERDICT: [check: object, notice: RegExp][] = [
    [{ run: 'no-such-tool' }, /did not start: .*not found/],
    [{ run: 'sleep 30', timeout: 0.2 }, /timed out after 0.2 s/],
    [{ run: 'node --test' }, /ran no test/],
  ];
  for (const [check, notice] of NO_VERDICT) {
    it(`tells the person, and lets the agent go, when a check ${notice.source}`, async () => {
      const scratch = await hookedRepository({ checks: { it: check } });
      const { exitCode, stdout, stderr } = await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop');
      assert.deepEqual([exitCode, stdout], [0, '']);
      assert.match(stderr, notice);
    });
  }

  it('runs the accepted command until a person accepts the new one', async () => {
    const scratch = await hookedRepository({ checks: { bugs: BUG_CHECK } });
    scratch.write({ 'src/app.js': 'BUG', '.misslog/config.json': { checks: { bugs: { run: 'echo > ../ran' } } } });
    assert.ok(await kiroStops(scratch));
    assert.ok(!scratch.has('../ran'));

    await scratch.json('accept');
    assert.equal(await kiroStops(scratch), undefined);
    assert.ok(scratch.has('../ran'));
  });

  it("keeps to each worktree's own accepted command", async () => {
    const scratch = await hookedRepository({ checks: { it: { run: 'true' } } });
    const worktree = new Scratch(`${scratch.root} tree`);
    scratch.git('worktree', 'add', '--quiet', '--detach', worktree.root);
    await worktree.edit('.misslog/config.json', (text) => text.replace('true', 'false')).json('accept');
    assert.equal(await kiroStops(scratch.write({ 'src/app.js': '' })), undefined);
    assert.ok(await kiroStops(worktree));
  });

  it("gives checks the person's PATH and certificates, though the hook had a bare PATH", async () => {
    const scratch = await hookedRepository({ checks: { mine: { run: 'my-tool' } } });
    const tools = Scratch.folder().write({ 'my-tool': '#!/bin/sh\necho "$NODE_EXTRA_CA_CERTS" > ../ran\n' }, 0o755);
    await scratch.run(process.execPath, [CLI, 'accept'], { env: { PATH: `${tools.root}:${scratch.env.PATH}` } });
    await callKiroHook(scratch.write({ 'src/app.js': '' }), 'stop', {}, { NODE_EXTRA_CA_CERTS: '/dev/null' });
    assert.equal(scratch.read('../ran'), '/dev/null\n');
  });
});
