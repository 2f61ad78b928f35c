import assert from 'node:assert/strict';
import type { GuardDraft } from '../../src/guards/schema';
import { denyRulesFor } from '../../src/rules/deny-rules';
import { Scratch } from '../support/scratch';
import { harnessOf, madeLocal, write } from './placing';

const PUSH = { kind: 'command', program: 'git', args: ['push'], fix: 'Say "done"\nand stop.' } satisfies GuardDraft;
const SETTINGS = '.claude/settings.json';

async function deny(scratch: Scratch, guard: GuardDraft) {
  const rules = await denyRulesFor(await harnessOf(scratch, 'kiro claude codex cursor'), guard);
  if (rules) await write(scratch, rules.edits());
  return rules;
}

const permissionsIn = (scratch: Scratch, file: string) =>
  (JSON.parse(scratch.read(file)) as { permissions: { deny: string[] } }).permissions;

describe("the agents' own deny rules", () => {
  it('forbid a command, once', async () => {
    const scratch = Scratch.repository({ [SETTINGS]: '{\r\n\t"permissions": { "deny": ["Read(.env)"] }\r\n}\r\n' });
    const rules = await deny(scratch, PUSH);
    assert.deepEqual([rules?.agents, rules?.unreached, rules?.edits()], [['claude', 'codex', 'cursor'], ['kiro'], []]);
    assert.equal(
      scratch.read(SETTINGS),
      '{\r\n\t"permissions": { "deny": ["Read(.env)", "Bash(git push *)"] }\r\n}\r\n',
    );
    assert.equal(
      scratch.read('.codex/rules/no-git-push.rules'),
      'prefix_rule(pattern=["git", "push"], decision="forbidden", justification="Say \\"done\\" and stop.")\n',
    );
    assert.deepEqual(permissionsIn(scratch, '.cursor/cli.json'), {
      deny: ['Shell(git:push)', 'Shell(git:push *)'],
      allow: [],
    });
  });

  it('protect paths', async () => {
    const scratch = Scratch.repository({ 'db/seed/a.sql': '', Makefile: '' });
    const rules = await deny(scratch, { kind: 'paths', paths: ['db/seed', 'Makefile', '*.{pem,key}'] });
    assert.deepEqual(rules?.files, [SETTINGS, '.cursor/cli.json']);
    assert.deepEqual(permissionsIn(scratch, SETTINGS).deny, [
      'Edit(/*.key)',
      'Edit(/*.pem)',
      'Edit(/Makefile)',
      'Edit(/db/seed/**)',
    ]);
    assert.equal(permissionsIn(scratch, '.cursor/cli.json').deny.at(-1), 'Write(db/seed/**)');
  });

  it('leave a word that may stand anywhere to the agent that can find it there', async () => {
    for (const guard of [
      { ...PUSH, flags: ['--force'] },
      { ...PUSH, args: ['push', 'main'] },
    ])
      assert.deepEqual((await deny(Scratch.repository(), guard))?.agents, ['claude']);
  });

  const unsayable: Record<string, GuardDraft> = {
    'a regular expression': { ...PUSH, match: 'main' },
    'a branch': { ...PUSH, branches: ['main'] },
    'a warning': { ...PUSH, mode: 'warn' },
    'two words anywhere': { ...PUSH, args: ['push', 'main'], flags: ['-f'] },
    'a flag that a message may mention': { ...PUSH, args: ['commit'], flags: ['--no-verify'] },
    'a word that would be a wildcard': { kind: 'command', program: 'rm', args: ['*'] },
    'an exception': { kind: 'paths', paths: ['db', '!db/new'] },
    'new files only': { kind: 'paths', paths: ['*.md'], only: 'new' },
    'a name with brackets': { kind: 'paths', paths: ['app/(shop)/**'] },
    'another kind': { kind: 'keep-tests' },
  };
  for (const [title, guard] of Object.entries(unsayable))
    it(`do not say ${title}`, async () => assert.equal(await deny(Scratch.repository(), guard), undefined));

  it('leave alone a file that the agent would not read', async () => {
    const scratch = Scratch.repository({
      [SETTINGS]: '{ /* note */ }',
      '.cursor/cli.json': { permissions: { deny: 'all' } },
    });
    assert.deepEqual((await deny(scratch, PUSH))?.unreached, ['kiro', 'claude', 'cursor']);
  });

  it('change nothing that git sees in a local set-up', async () => {
    const scratch = await madeLocal(Scratch.repository({ [SETTINGS]: {}, '.cursor/cli.json': {} }));
    assert.deepEqual((await deny(scratch, PUSH))?.files, [
      '.claude/settings.local.json',
      '.codex/rules/no-git-push.rules',
    ]);
    assert.equal(scratch.git('status', '--short'), '');
  });
});
