import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import type { GuardDraft } from '../../src/guards/schema';
import { Scratch } from '../support/scratch';
import { messagesOf } from './judging';

const GUARD: GuardDraft = { kind: 'paths', paths: ['db/seed/rooms.sql'] };
const [DELETES, CHANGES] = ['delete', 'change'].map((verb) => [
  `This would ${verb} db/seed/rooms.sql, which is protected.`,
]);

describe('a paths guard', () => {
  let scratch: Scratch;
  before(() => {
    scratch = Scratch.repository({ 'db/seed/rooms.sql': 'a\n', 'db/seed/notes.md': '', 'tmp/rooms.sql': '' });
    symlinkSync('db/seed', scratch.path('link'));
  });

  const DELETING = [
    'rm db/seed/rooms.sql',
    'rm -f -- ./db/seed/../seed/rooms.sql',
    'rm -rf db',
    'rm -r .',
    'rm db/*/*.sql',
    'rm db/seed/{rooms,users}.sql',
    'cd db && rm seed/rooms.sql',
    'rm "$(git rev-parse --show-toplevel)/db/seed/rooms.sql"',
    'rm "$PWD"/db/seed/rooms.sql',
    'rm link/rooms.sql',
    'git rm -r db/seed',
    'git -C db rm seed/rooms.sql',
    'mv db/seed/rooms.sql /tmp/',
    'git mv db/seed db/old',
    "find . -name '*.sql' -delete",
    'find db -type f -exec rm {} +',
    'npx rimraf db',
  ];
  for (const script of DELETING) {
    it(`sees the deletion in: ${script}`, async () =>
      assert.deepEqual(await messagesOf(scratch, GUARD, script), DELETES));
  }

  const CHANGING = [
    '> db/seed/rooms.sql',
    'echo x >> db/seed/rooms.sql',
    'cat <<EOF > db/seed/rooms.sql\nx\nEOF',
    'echo x | sudo tee -a db/seed/rooms.sql',
    "sed -i 's/a/b/' db/seed/rooms.sql",
    "perl -pi -e 's/a/b/' db/seed/rooms.sql",
    'cp tmp/rooms.sql db/seed/',
    'truncate -s 0 db/seed/rooms.sql',
    'dd if=/dev/null of=db/seed/rooms.sql',
  ];
  for (const script of CHANGING) {
    it(`sees the change in: ${script}`, async () =>
      assert.deepEqual(await messagesOf(scratch, GUARD, script), CHANGES));
  }

  const HARMLESS = [
    'cat db/seed/rooms.sql > /tmp/copy',
    'cp db/seed/rooms.sql tmp/',
    "sed 's/a/b/' db/seed/rooms.sql",
    "sed -i 's/absent/x/' db/seed/*",
    'sqlite3 dev.db < db/seed/rooms.sql',
    'rm db/seed/notes.md tmp/rooms.sql',
    'rm db',
    'rm link',
    'cd tmp && rm -rf db',
    'git rm --cached db/seed/rooms.sql',
    'git restore db/seed/rooms.sql',
    'git commit -m "rm db/seed/rooms.sql"',
    "find db -name '*.md' -delete",
    'rm "$UNKNOWN"',
  ];
  for (const script of HARMLESS) {
    it(`lets through: ${script}`, async () => assert.deepEqual(await messagesOf(scratch, GUARD, script), []));
  }

  it("judges an agent's own tools, by absolute path and through a symlink", async () => {
    assert.deepEqual(
      await messagesOf(scratch, GUARD, { kind: 'write', path: scratch.path('link/rooms.sql') }),
      CHANGES,
    );
    assert.deepEqual(await messagesOf(scratch, GUARD, { kind: 'delete', path: 'db' }), DELETES);
  });

  it('makes exceptions, and does nothing when switched off', async () => {
    assert.deepEqual(await messagesOf(scratch, { kind: 'paths', paths: ['db', '!**/*.md'] }, 'rm -r db'), DELETES);
    assert.deepEqual(await messagesOf(scratch, { ...GUARD, mode: 'off' }, 'rm -r db'), []);
  });
});
