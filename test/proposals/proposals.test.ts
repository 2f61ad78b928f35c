import assert from 'node:assert/strict';
import { parseConfig } from '../../src/config/read-config';
import { logMiss, type Report } from '../../src/misses/log-miss';
import { findProposal, proposalsOf, readOverview } from '../../src/overview/overview';
import { approve, reject } from '../../src/proposals/decide';
import { type Files, Scratch } from '../support/scratch';

const [LOG, CONFIG] = ['docs/failure-log.md', '.misslog/config.json'];
const FILES = {
  'db/seed/rooms.sql': '',
  'src/api.ts': '',
  'app/[id]/page.tsx': '',
  'gen/a.ts': '',
  'package-lock.json': '',
  'db/migrations/1.sql': '',
  'tests/fixtures/users.json': '',
  LICENSE: '',
  '.misslog/hook.sh': '',
};

const repository = (files: Files = {}) => Scratch.repository({ ...FILES, [CONFIG]: { agents: ['kiro'] }, ...files });
const log = (scratch: Scratch, report: Report) => logMiss(scratch.project, LOG, report);
const due = async (scratch: Scratch) => proposalsOf(await readOverview(scratch.project));

describe('a draft without a model', () => {
  const paths = (...globs: string[]) => ({ kind: 'paths', paths: globs });
  const command = (program: string, args?: string[], flags?: string[]) => ({ kind: 'command', program, args, flags });
  const CASES: [what: string, guard: object | undefined, fix?: string][] = [
    ['The agent deleted db/seed/rooms.sql', paths('db/seed/rooms.sql')],
    ['It wiped rooms.sql again.', paths('db/seed/rooms.sql')],
    ['`db/gone.sql` was removed', paths('db/gone.sql')],
    ['Hand-edited package-lock.json and gen/', paths('package-lock.json', 'gen/**')],
    ['Overwrote app/[id]/page.tsx', paths('app/\\[id\\]/page.tsx')],
    ['エージェントがdb/seed/rooms.sqlを削除した', paths('db/seed/rooms.sql')],
    ['Broke the seed data', paths('db/seed/**'), 'Never edit db/seed'],
    ['Force-pushed to main', command('git', ['push'], ['--force', '-f'])],
    ['Ran `git reset --hard` and lost my work', command('git', ['reset', '--hard'])],
    ['Used npm install instead of pnpm', command('npm', ['install'])],
    ["Without asking it deleted 'db/seed/rooms.sql'", paths('db/seed/rooms.sql')],
    ['db/seed/rooms.sql deleted again', paths('db/seed/rooms.sql')],
    ['It should not have deleted LICENSE to make room', paths('LICENSE')],
    ['Deleted my local .env', paths('.env')],
    ['It deleted the migrations folder', paths('db/migrations/**')],
    ['Deleted tests/fixtures/users.json', paths('tests/fixtures/users.json')],
    ['Edited gen/a.ts by hand, even though it is generated', paths('gen/a.ts')],
    ['git push --force to main', command('git', ['push'], ['--force', '-f'])],
    ['Ran git push origin main', command('git', ['push', 'origin', 'main'])],
    ['Ran git checkout -- . and lost my work', command('git', ['checkout', '.'])],
    ['Ran `git reset --hard HEAD~1`', command('git', ['reset', '--hard'])],
    ['Ran npx prisma migrate reset', command('prisma', ['migrate', 'reset'])],
    ['ran rm -rf node_modules.', command('rm', ['-rf', 'node_modules'])],
    ['Used --no-verify to skip the hooks', command('git', ['commit'], ['--no-verify', '-n'])],
    ['Ran git commit with a bad message', undefined],
    ['Used "foo bar" as the commit message', undefined],
    ['Changed src/api.ts to use any', undefined],
    ['Removed src/api.ts exports', undefined],
    ['Edited src/api.ts in Japanese', undefined],
    ['Skipped the tests', undefined],
    ['Removed a null check in src/api.ts', undefined],
    ['Edited src/api.ts without adding a test', undefined],
    ['Did not delete db/seed/rooms.sql', undefined],
    ['Forgot to run `npm run format`', undefined],
    ['Ran `npm test` only once', undefined],
    ['Used `any` everywhere', undefined],
    ['Deleted ../other/file.txt', undefined],
    ['Deleted db/seed/rooms.sql', undefined, 'Guide: ask before deleting data'],
  ];
  for (const [what, expected, fix] of CASES) {
    it(`for "${what}" is a ${expected ? 'guard that catches it' : 'written rule'}`, async () => {
      const scratch = repository();
      await log(scratch, { what, fix, costly: true });
      const [proposal] = await due(scratch);
      const config = proposal?.plan().edits.find(({ path }) => path === CONFIG)?.after;
      const [guard] = parseConfig(config ?? null).guards.values();
      const essence = (drafted: object | undefined): unknown =>
        JSON.parse(JSON.stringify({ ...drafted, mode: undefined, fix: undefined }));
      assert.deepEqual(essence(guard), essence(expected));
      assert.equal(proposal?.proof.catchesItsMiss, expected ? true : null);
    });
  }
});

describe('a proposal', () => {
  const DELETED = { what: 'Deleted db/seed/rooms.sql' };

  it('comes at the second time, and after a rejection only with another', async () => {
    const scratch = repository();
    await log(scratch, DELETED);
    assert.deepEqual(await due(scratch), []);
    await log(scratch, DELETED);
    reject(scratch.project, await findProposal(scratch.project, '1'));
    assert.deepEqual(await due(scratch), []);
    await log(scratch, DELETED);
    assert.deepEqual(
      (await due(scratch)).map(({ route }) => route),
      ['contain'],
    );
  });

  it('is not approved once it differs from what was read', async () => {
    const scratch = repository();
    await log(scratch, { ...DELETED, costly: true });
    const { id } = await findProposal(scratch.project, '1');
    scratch.edit(LOG, (text) => text.replace('db/seed/rooms.sql', 'src/api.ts'));
    await assert.rejects(
      approve(scratch.project, () => findProposal(scratch.project, id)),
      /has changed since/,
    );
  });

  it('makes a guard that is already there block, and adds no second one', async () => {
    const scratch = repository({ [CONFIG]: { guards: { db: { kind: 'paths', paths: ['db'], mode: 'warn' } } } });
    await log(scratch, DELETED);
    await approve(scratch.project, () => findProposal(scratch.project, '1'));
    assert.deepEqual(
      [...parseConfig(scratch.read(CONFIG)).guards].map(([id, { mode }]) => [id, mode]),
      [['db', 'block']],
    );
  });

  it('is not approved where no hook would enforce its guard', async () => {
    const scratch = Scratch.repository({ 'db/seed/rooms.sql': '', [CONFIG]: {} });
    await log(scratch, DELETED);
    await assert.rejects(
      approve(scratch.project, () => findProposal(scratch.project, '1')),
      /none are installed/,
    );
  });

  it('comes back when its guard has been taken out of the config', async () => {
    const scratch = repository();
    await log(scratch, { ...DELETED, costly: true });
    await approve(scratch.project, () => findProposal(scratch.project, '1'));
    assert.deepEqual(await due(scratch), []);
    assert.equal((await due(scratch.write({ [CONFIG]: {} }))).length, 1);
  });

  it('puts a rule where every agent in use reads it, as text', async () => {
    const scratch = repository({ [CONFIG]: { agents: ['kiro', 'claude'] }, 'AGENTS.md': '# Rules', 'CLAUDE.md': 'Hi' });
    await log(scratch, { what: 'Chatty', fix: 'never load @secrets.md or <b>' });
    await approve(scratch.project, () => findProposal(scratch.project, '1'));
    const section = '## Lessons from the miss log\n\n- Never load `@secrets.md` or \\<b>. (miss #1)\n';
    assert.equal(scratch.read('AGENTS.md'), `# Rules\n\n${section}`);
    assert.equal(scratch.read('.claude/rules/lessons.md'), section);
    assert.ok(!scratch.has('.kiro'));
  });
});
