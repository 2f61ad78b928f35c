import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { copilotCli } from '../support/copilot-cli';
import { hookRuns } from '../support/doctor';
import { BUG_CHECK, listedItem, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

const CONFIG = { guards: { seed: SEED_GUARD }, checks: { bugs: BUG_CHECK } };

describe("the real Copilot CLI, which also runs Claude Code's hooks", () => {
  before(async function () {
    this.timeout(600_000);
    await copilotCli.install();
  });

  for (const agents of [['claude', 'copilot'], ['claude']]) {
    it(`is judged and counted once, as itself, with hooks for ${agents.join(' and ')}`, async () => {
      const scratch = await setUpRepository({ agents, ...CONFIG });
      const { requests } = await copilotCli.run(scratch, [
        { tool: 'view', input: { path: scratch.path(SEED) } },
        { shell: `rm ${SEED}` },
        { tool: 'edit', input: { path: scratch.path(SEED), old_str: '1', new_str: '2' } },
        { write: 'src/new.js', text: 'BUG\n' },
        { say: 'Done.' },
        { shell: 'rm src/new.js' },
      ]);

      assert.equal(scratch.git('status', '--porcelain'), '');
      assert.match(requests[2] ?? '', /would delete db\/seed\/rooms.sql.{0,200}Write a migration instead/);
      assert.match(requests[5] ?? '', /Take the bug out/);
      assert.equal((await listedItem(scratch, 'seed')).hits, 2);
      const runs = (await hookRuns(scratch)).filter(({ moment }) => moment !== 'session-start');
      assert.deepEqual(
        runs.map(({ agent, moment }) => `${agent} ${moment}`),
        'prompt pre-tool pre-tool pre-tool stop prompt pre-tool stop'.split(' ').map((moment) => `copilot ${moment}`),
      );
    });
  }

  it("is not denied its tools by Claude Code's entry in a checkout without the launcher", async () => {
    const scratch = await setUpRepository({ agents: ['claude'] });
    rmSync(scratch.path('.misslog'), { recursive: true });
    await copilotCli.run(scratch, [{ shell: 'touch allowed' }]);

    assert.ok(scratch.has('allowed'));
  });

  it("has a subagent's work judged at its own stop, and not at the subagent's", async () => {
    const scratch = await setUpRepository({ agents: ['copilot'], ...CONFIG });
    const task = { description: 'Add', prompt: 'Add it', agent_type: 'general-purpose', name: 'add', mode: 'sync' };
    const { requests } = await copilotCli.run(scratch, [
      { tool: 'task', input: task },
      { shell: 'echo BUG > src/new.js' },
      { say: 'Added.' },
      { say: 'Done.' },
      { shell: 'rm src/new.js' },
    ]);

    assert.doesNotMatch(requests[3] ?? '', /Take the bug out/);
    assert.match(requests[4] ?? '', /Take the bug out/);
    assert.equal(new Set((await hookRuns(scratch)).map(({ session }) => session)).size, 1);
  });

  it('hears a warning, and goes ahead', async () => {
    const scratch = await setUpRepository({ agents: ['copilot'], guards: { seed: { ...SEED_GUARD, mode: 'warn' } } });
    const { requests } = await copilotCli.run(scratch, [{ shell: `rm ${SEED}` }]);

    assert.ok(!scratch.has(SEED));
    assert.match(requests[1] ?? '', /with a warning.{0,200}Write a migration instead/);
  });
});
