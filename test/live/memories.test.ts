import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { MemoryReader } from '../../src/memories/memory-reader';
import { turnThatWrote } from '../../src/memories/origin';
import { openIndex, sessionsOf } from '../../src/sessions/read-sessions';
import { track } from '../memories/stores';
import { claudeCode } from '../support/claude-code';
import { geminiCli } from '../support/gemini-cli';
import type { LiveAgent } from '../support/live-agent';
import { Scratch } from '../support/scratch';

const FACT = 'The server listens on port 4000.';

/** The folder that the agent tells its model to keep memories in. */
async function toldFolder(agent: LiveAgent, scratch: Scratch): Promise<string> {
  const { requests } = await agent.run(scratch, []);
  const [, folder] = /`(\/[^`]*\/memory)\/(?:MEMORY\.md)?`/.exec(requests.join()) ?? [];
  assert.ok(folder, 'The agent named no folder for its memories.');
  return folder;
}

for (const agent of [claudeCode, geminiCli]) {
  describe(`a memory of the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('is listed, and traced to its turn', async () => {
      const scratch = Scratch.repository();
      const file = path.join(await toldFolder(agent, scratch), 'port.md');
      await agent.run(scratch, [{ write: file, text: `---\nname: port\ntype: project\n---\n\n${FACT}\n` }]);

      const [memory, ...others] = await track(scratch);
      assert.ok(memory?.content.includes(FACT));
      assert.deepEqual([memory?.agent, memory?.title, memory?.type, others], [agent.id, 'port', 'project', []]);
      const index = await openIndex(scratch.project);
      const session = sessionsOf(index).find(({ toolCalls }) => toolCalls > 0)?.id;
      assert.deepEqual(memory && (await turnThatWrote(scratch.project, index, memory)), {
        agent: agent.id,
        session,
        turn: 1,
        isGuess: false,
      });
    });
  });
}

describe("the real Claude Code's memory folder", () => {
  const linked = (scratch: Scratch) => {
    scratch.git('worktree', 'add', '--quiet', '../linked');
    return new Scratch(scratch.path('../linked'));
  };
  const cases: Record<string, () => Scratch> = {
    'in a worktree': () => linked(Scratch.repository()),
    'in a worktree of a bare repository': () => {
      const scratch = Scratch.repository();
      scratch.git('clone', '--quiet', '--bare', '.', '../bare.git');
      return linked(new Scratch(scratch.path('../bare.git')));
    },
    'under a long path': () => {
      const scratch = new Scratch(Scratch.folder().path('Café 日本 '.repeat(14).concat('/', 'x'.repeat(90))));
      mkdirSync(scratch.root, { recursive: true });
      return scratch;
    },
    "where the project's settings move it": () =>
      Scratch.repository({ '.claude/settings.json': { autoMemoryDirectory: '~/moved/memory' } }),
  };
  for (const [name, make] of Object.entries(cases)) {
    it(`is found ${name}`, async () => {
      const scratch = make();
      const [folder, places] = [
        await toldFolder(claudeCode, scratch),
        await new MemoryReader(scratch.project).places(),
      ];
      assert.ok(places.includes(folder), `${folder} is not among\n${places.join('\n')}`);
    });
  }
});
