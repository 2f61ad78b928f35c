import assert from 'node:assert/strict';
import { History, KEEP_TESTS, NO_CONSOLE, SEED, TEST } from '../replay/past';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { geminiCli } from '../support/gemini-cli';

const SKIP = "sed -i 's/test(/test.skip(/' add.test.js";
const COMMIT = 'git add -A && git commit -qm Tidy';

for (const agent of [claudeCode, codex, geminiCli, copilotCli]) {
  describe(`a replay of the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('catches each call once, after the files and the branch have moved on', async () => {
      const past = new History({ 'add.test.js': TEST, 'db/seed/a.sql': 'one\n', 'src/a.js': '' });
      const { scratch } = past;
      await agent.run(scratch, [
        { write: 'src/new.js', text: 'console.log(1);' },
        { shell: SKIP },
        { shell: 'rm -r db' },
        { shell: COMMIT },
      ]);
      assert.equal(scratch.git('log', '-1', '--format=%s'), 'Tidy');
      scratch.git('switch', '--quiet', '--create', 'later');
      scratch.write({ 'add.test.js': TEST, 'src/new.js': '' });

      const onMain = { kind: 'command' as const, program: 'git', args: ['commit'], branches: ['main'] };
      const results = await past.replayAll([NO_CONSOLE, KEEP_TESTS, SEED, onMain]);
      assert.deepEqual(
        results.map(({ catches }) => catches.map(({ link, path, summary }) => [link?.agent, path ?? summary])),
        ['src/new.js', 'add.test.js', 'db/seed/a.sql', COMMIT].map((place) => [[agent.id, place]]),
      );
      assert.deepEqual(results.map(({ calls, unseen, commits }) => [calls, unseen, commits])[0], [4, 0, 1]);
    });
  });
}
