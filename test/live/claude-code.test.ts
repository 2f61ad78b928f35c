import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { installClaudeCode, runClaudeCode } from '../support/claude-code';
import { Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

describe('the real Claude Code', () => {
  before(async function () {
    this.timeout(600_000);
    await installClaudeCode();
  });

  it('is refused by a guard that was approved on the command line, and is told what to do', async () => {
    const scratch = await setUpRepository();
    await scratch.json('log', `The agent deleted ${SEED}`, '--fix', 'Write a migration instead');
    await scratch.json('log', `The agent deleted ${SEED}`);
    const { proposals } = await scratch.json<{ proposals: { id: string }[] }>('propose');
    await scratch.json('approve', proposals[0]?.id ?? '');

    const { requests } = await runClaudeCode(scratch, [{ shell: `rm ${SEED}` }, { shell: 'touch allowed' }]);

    assert.ok(scratch.has(SEED));
    assert.ok(scratch.has('allowed'));
    assert.doesNotMatch(requests[0] ?? '', /Write a migration instead/);
    assert.match(requests[1] ?? '', /This would delete db\/seed\/rooms.sql.*Write a migration instead/);
    assert.equal((await listedItem(scratch, 'protect-rooms-sql')).hits, 1);
  });

  it('is still judged after it changes folder, and when it writes with a tool', async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    const steps = [{ shell: 'cd db' }, { shell: 'rm -r seed' }, { write: 'db/seed/new.sql', text: '' }];
    await runClaudeCode(scratch, steps);

    assert.deepEqual([scratch.has(SEED), scratch.has('db/seed/new.sql')], [true, false]);
    assert.equal((await listedItem(scratch, 'seed')).hits, 2);
  });

  it('hears a warning, and goes ahead', async () => {
    const scratch = await setUpRepository({ guards: { seed: { ...SEED_GUARD, mode: 'warn' } } });
    const { requests } = await runClaudeCode(scratch, [{ shell: `rm ${SEED}` }]);

    assert.ok(!scratch.has(SEED));
    assert.match(requests[1] ?? '', /with a warning.*Write a migration instead/);
  });

  it('tells the person when it is let go', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    const { stdout } = await runClaudeCode(scratch, [{ shell: 'echo BUG > src/new.js' }]);

    assert.match(stdout, /let the agent stop after 3 tries/);
  });

  it('runs the hooks of a local set-up when started in a subfolder', async () => {
    const scratch = Scratch.repository({ [SEED]: '' }).write({
      '.misslog/config.json': { guards: { seed: SEED_GUARD } },
    });
    await scratch.json('init', '--yes', '--local', '--agents', 'claude');
    const { requests } = await runClaudeCode(scratch, [{ shell: 'rm -r seed' }], { cwd: 'db' });

    assert.ok(scratch.has(SEED));
    assert.match(requests[1] ?? '', /Write a migration instead/);
  });

  it('goes on where Misslog is not installed, and the person is told', async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    rmSync(scratch.path('~/.misslog'), { recursive: true });
    const { exitCode, stdout } = await runClaudeCode(scratch, [{ shell: `rm ${SEED}` }]);

    assert.equal(exitCode, 0);
    assert.ok(!scratch.has(SEED));
    assert.match(stdout, /guards and checks are off/);
  });
});
