import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { healthOf, hookRuns } from '../support/doctor';
import { geminiCli } from '../support/gemini-cli';
import type { LiveAgent, RunOptions } from '../support/live-agent';
import { BUG_CHECK, listedItem, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

const IN_SUBFOLDER = { cwd: 'db' };
const UNTRUSTED = { untrusted: true };

/** Each agent, with a way of starting it in which it skips our hooks without a word. */
const AGENTS: readonly [LiveAgent, RunOptions][] = [
  [claudeCode, IN_SUBFOLDER],
  [codex, UNTRUSTED],
  [geminiCli, UNTRUSTED],
  [copilotCli, UNTRUSTED],
];

for (const [agent, skipsHooks] of AGENTS) {
  describe(`the real ${agent.name}`, () => {
    const setUp = (config: object) => setUpRepository({ agents: [agent.id], ...config });

    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('is refused in the shell and in its own edit tool, hears the fix-it text, and goes on', async () => {
      const scratch = await setUp({ guards: { seed: SEED_GUARD } });
      const steps = [{ shell: `rm ${SEED}` }, { write: 'db/seed/new.sql', text: 'é' }, { shell: 'touch allowed' }];
      const { requests } = await agent.run(scratch, steps);

      assert.deepEqual(
        [SEED, 'db/seed/new.sql', 'allowed'].map((file) => scratch.has(file)),
        [true, false, true],
      );
      assert.doesNotMatch(requests[0] ?? '', /Write a migration instead/);
      assert.match(requests[1] ?? '', /would delete db\/seed\/rooms.sql.{0,200}Write a migration instead/);
      assert.match(requests[2] ?? '', /would \w+ db\/seed\/new.sql.{0,200}Write a migration instead/);
      assert.equal((await listedItem(scratch, 'seed')).hits, 2);
      const { firing, faults, silentSessions } = await healthOf(scratch, agent.id);
      assert.deepEqual([firing, faults, silentSessions], ['yes', [], []]);
    });

    it('is sent back to work by a failing check, and stops once it passes', async () => {
      const scratch = await setUp({ checks: { bugs: BUG_CHECK } });
      const steps = [{ shell: 'echo BUG > src/new.js' }, { say: 'Done.' }, { shell: 'echo fine > src/new.js' }];
      const { requests } = await agent.run(scratch, steps);

      assert.match(requests[2] ?? '', /1 failure.{0,200}src\/new.js:1: BUG.{0,200}Take the bug out/);
      assert.deepEqual([requests.length, scratch.read('src/new.js')], [4, 'fine\n']);
    });

    it('is let go after three blocks', async () => {
      const scratch = await setUp({ checks: { bugs: BUG_CHECK } });
      const { requests, exitCode } = await agent.run(scratch, [{ shell: 'echo BUG > src/new.js' }]);

      assert.deepEqual([exitCode, requests.length], [0, 5]);
      assert.doesNotMatch(requests[3] ?? '', /This is the last try/);
      assert.match(requests[4] ?? '', /This is the last try/);
    });

    it('goes on where Misslog is not installed', async () => {
      const scratch = await setUp({ guards: { seed: SEED_GUARD } });
      rmSync(scratch.path('~/.misslog'), { recursive: true });
      const { requests, exitCode } = await agent.run(scratch, [{ shell: `rm ${SEED}` }]);

      assert.deepEqual([exitCode, requests.length, scratch.has(SEED)], [0, 2, false]);
    });

    it('runs our hooks from a subfolder exactly if doctor says so', async () => {
      const scratch = await setUp({ guards: { seed: SEED_GUARD } });
      await agent.run(scratch, [{ shell: 'rm seed/rooms.sql' }], IN_SUBFOLDER);

      assert.equal((await healthOf(scratch, agent.id)).ignoresRootHooks, !scratch.has(SEED));
    });

    it('is flagged by doctor after a session that used tools and ran no hook', async () => {
      const scratch = await setUp({});
      await agent.run(scratch, [{ shell: 'echo hello' }], skipsHooks);

      assert.deepEqual(await hookRuns(scratch), []);
      const { firing, trusted, silentSessions } = await healthOf(scratch, agent.id);
      assert.deepEqual([firing, trusted === 'no', silentSessions.length], ['no', skipsHooks === UNTRUSTED, 1]);
    });
  });
}
