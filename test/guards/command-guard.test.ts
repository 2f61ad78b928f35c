import assert from 'node:assert/strict';
import type { GuardDraft } from '../../src/guards/schema';
import { Scratch } from '../support/scratch';
import { messagesOf } from './judging';

const CASES: [guard: GuardDraft, refused: string[], allowed: string[]][] = [
  [
    { kind: 'command', program: 'git', args: ['push'], flags: ['--force', '-f'] },
    [
      'git push --force',
      'git push origin main -f',
      'git push -uf origin x',
      'git -C web push -f',
      'a && sh -c "git push -f"',
    ],
    [
      'git push',
      'git push --force-with-lease',
      'git fetch --force',
      'git stash push -f',
      'git commit -m "git push -f"',
    ],
  ],
  [
    { kind: 'command', program: 'git', args: ['reset', '--hard'] },
    ['git reset --hard HEAD~1', '/usr/bin/git reset HEAD --hard'],
    ['git reset --soft', 'git reset -- --hard'],
  ],
  [
    { kind: 'command', program: 'npm' },
    ['npm i', 'sudo npm i', 'CI=1 npm test'],
    ['pnpm i', 'which npm', 'echo npm i'],
  ],
  [
    { kind: 'command', match: 'shared\\.db' },
    ['sqlite3 shared.db', 'DB=shared.db npm test', 'echo x > shared.db', 'D=shared; sqlite3 $D.db'],
    ['sqlite3 own.db', 'git commit -am "Stop using shared.db"', 'cat <<EOF\nshared.db\nEOF', 'echo shared.db'],
  ],
];

describe('a command guard', () => {
  for (const [guard, refused, allowed] of CASES) {
    for (const script of [...refused, ...allowed]) {
      const isRefused = refused.includes(script);
      it(`${isRefused ? 'refuses' : 'allows'} ${JSON.stringify(script)}`, async () => {
        assert.equal((await messagesOf(Scratch.folder(), guard, script)).length, Number(isRefused));
      });
    }
  }

  it('stops a regex that would never end', async () => {
    const judged = messagesOf(Scratch.folder(), { kind: 'command', match: '^x (a+)+$' }, `x ${'a'.repeat(60)}!`);
    await assert.rejects(judged, /its regex ran for over/);
  });
});
