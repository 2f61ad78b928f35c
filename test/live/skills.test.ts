import assert from 'node:assert/strict';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { geminiCli } from '../support/gemini-cli';
import { setUpRepository } from '../support/set-up';

for (const agent of [claudeCode, codex, geminiCli, copilotCli]) {
  describe(`a skill made from a session of the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('has the steps that worked, and is offered to the model in the next session', async () => {
      const scratch = await setUpRepository({ agents: [agent.id] });
      const first = await agent.run(scratch, [
        { shell: 'ls src' },
        { shell: 'git mv missing.txt other.txt' },
        { shell: 'echo Tidy > src/tidy.md' },
        { shell: 'chmod 444 src/tidy.md' },
      ]);
      const { sessions } = await scratch.json<{ sessions: { id: string }[] }>('sessions');
      const args = ['skill', sessions[0]?.id ?? '', '--name', 'tidy-the-docs', '--yes'];
      const { files } = await scratch.json<{ files: { path: string }[] }>(...args);

      assert.equal(files.length, 1);
      const steps = scratch.read(files[0]?.path ?? '').match(/^\d\. .*/gm);
      assert.match(steps?.join('\n') ?? '', /^1\. Write `src\/tidy.md`\.\n2\. Run `chmod 444 src\/tidy.md`\.$/);
      assert.doesNotMatch(first.requests[0] ?? '', /tidy-the-docs/);
      const [request = ''] = (await agent.run(scratch, [])).requests;
      // Codex lists a skill by its name and path alone.
      assert.match(
        request,
        agent === codex ? /tidy-the-docs\/SKILL.md/ : /tidy-the-docs.{0,100}Use when asked to tidy up/,
      );
    });
  });
}
