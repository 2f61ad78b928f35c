import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { installClaudeCode, runClaudeCode } from '../support/claude-code';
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

  it('is sent back to work by a failing check, and stops once it passes', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    const steps = [{ shell: 'echo BUG > src/new.js' }, { say: 'Done.' }, { shell: 'echo fine > src/new.js' }];
    const { requests } = await runClaudeCode(scratch, steps);

    assert.match(requests[2] ?? '', /1 failure in bugs.*src\/new.js:1: BUG.*Take the bug out/);
    assert.equal(requests.length, 4);
  });

  it('is let go after three tries', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } });
    const { requests, stdout } = await runClaudeCode(scratch, [{ shell: 'echo BUG > src/new.js' }]);

    assert.equal(requests.length, 5);
    assert.match(requests[4] ?? '', /This is the last try/);
    assert.match(stdout, /let the agent stop after 3 tries/);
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
