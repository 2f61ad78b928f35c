import assert from 'node:assert/strict';
import type { GuardDraft } from '../../src/guards/schema';
import { denyRulesFor } from '../../src/rules/deny-rules';
import { harnessOf, madeLocal, place, write } from '../rules/placing';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { geminiCli } from '../support/gemini-cli';
import type { LiveAgent } from '../support/live-agent';
import { Scratch } from '../support/scratch';
import type { Step } from '../support/scripted-model';

const ALL = 'kiro claude codex gemini copilot cursor';
const ROUTE = 'src/[id]/route.ts';
const IMPORTS = 'Not @a.md, (@a.md ), é@a.md, `cat @a.md` or `x`@a.md.';

/** An agent that can scope a rule comes with its way to read a file. */
const AGENTS: readonly [LiveAgent, ((file: string) => Step)?][] = [
  [claudeCode, (file_path) => ({ tool: 'Read', input: { file_path } })],
  [codex],
  [geminiCli],
  [copilotCli, (path) => ({ tool: 'view', input: { path } })],
];

/** The marked words that the model was sent, with a word twice if it came twice. */
const marksIn = (request = '') => (request.match(/MARK-\w+/g) ?? []).map((mark) => mark.slice(5)).sort();

for (const [agent, read] of AGENTS) {
  describe(`a placed rule and the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it("arrives once: always, for some files, and as the user's own", async () => {
      const scratch = Scratch.repository({ [ROUTE]: '1', 'other.ts': '2' });
      await place(scratch, agent.id, { text: 'MARK-team' });
      await place(scratch, agent.id, { text: 'MARK-user', level: 'user' });
      await place(scratch, agent.id, { text: 'MARK-scoped', paths: ['src/[id]', 'lib/*.{js,ts}'] });
      await place(scratch, agent.id, { text: 'MARK-userScoped', paths: ['**/route.ts'], level: 'user' });
      const { requests } = await agent.run(
        scratch,
        read ? ['other.ts', ROUTE].map((file) => read(scratch.path(file))) : [],
      );

      const [always, all] = [
        ['team', 'user'],
        ['scoped', 'team', 'user', 'userScoped'],
      ];
      assert.deepEqual(requests.map(marksIn), read ? [always, always, all] : [all]);
      if (!read) assert.match(requests[0] ?? '', /In `src\/\[id\]` and `lib\/\*\.\{js,ts\}`: MARK-scoped \(miss #3\)/);
    });

    it('arrives with all six agents in use, switches nothing off and imports nothing', async () => {
      const scratch = Scratch.repository({
        'AGENTS.md': 'MARK-old\n\n```sh\nnpm test\n',
        'GEMINI.md': '@./AGENTS.md\n',
        'a.md': 'MARK-imported',
      });
      await place(scratch, ALL, { text: `MARK-new ${IMPORTS}` });
      await place(scratch, ALL, { text: `MARK-odd \` ${IMPORTS}` });
      const { requests } = await agent.run(scratch, []);

      assert.deepEqual(marksIn(requests[0]), ['new', 'odd', 'old']);
    });

    it("arrives in a local set-up, beside the team's files, exactly if the placement says so", async () => {
      const tracked = { 'CLAUDE.md': 'A', 'AGENTS.md': 'B', '.github/copilot-instructions.md': 'C' };
      const scratch = await madeLocal(Scratch.repository(tracked));
      const { unreached } = await place(scratch, ALL, { text: 'MARK-local' });
      const { requests } = await agent.run(scratch, []);

      assert.deepEqual([unreached, marksIn(requests[0]).includes('local')], [['codex'], agent !== codex]);
    });
  });
}

describe('a deny rule', () => {
  const BRANCH = {
    kind: 'command',
    program: 'git',
    args: ['branch'],
    fix: 'Stay "here", é \\ MARK-fix',
  } satisfies GuardDraft;

  async function denying(agent: LiveAgent, ...guards: GuardDraft[]): Promise<Scratch> {
    const scratch = Scratch.repository({ 'db/seed/a.sql': '1' });
    for (const guard of guards)
      await write(scratch, (await denyRulesFor(await harnessOf(scratch, agent.id), guard))?.edits() ?? []);
    return scratch;
  }

  for (const agent of [claudeCode, codex]) {
    it(`makes the real ${agent.name} refuse a command, and no other`, async () => {
      const scratch = await denying(agent, BRANCH);
      const steps = ['git branch one', 'echo a && git branch two', 'git tag branch'].map((shell) => ({ shell }));
      const { requests } = await agent.run(scratch, steps);

      assert.equal(scratch.git('for-each-ref', '--format=%(refname)'), 'refs/heads/main\nrefs/tags/branch');
      assert.equal(marksIn(requests[1]).includes('fix'), agent === codex);
    });
  }

  it('makes the real Claude Code refuse a flag wherever it stands, and leave paths alone', async () => {
    const scratch = await denying(
      claudeCode,
      { ...BRANCH, flags: ['-f'] },
      { kind: 'paths', paths: ['db/seed', '*.key'] },
    );
    const commands = [
      'git branch -f a',
      'git branch b -f',
      'git branch c -f main',
      'git branch d-f',
      'rm db/seed/a.sql',
    ];
    const files = ['db/seed/b.sql', 'a.key', 'db/a.key'];
    await claudeCode.run(scratch, [
      ...commands.map((shell) => ({ shell })),
      ...files.map((file) => ({ write: file, text: '' })),
    ]);

    assert.equal(scratch.git('branch', '--format=%(refname:short)'), 'd-f\nmain');
    assert.deepEqual(
      ['db/seed/a.sql', ...files].filter((file) => scratch.has(file)),
      ['db/seed/a.sql', 'db/a.key'],
    );
  });
});
