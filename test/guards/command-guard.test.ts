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
      'git push --force=yes',
      'git --git-dir a push -f',
      'git --no-pager push -f',
      'a && sh -c "git push -f"',
    ],
    [
      'git push',
      'git push --force-with-lease',
      'git fetch --force',
      'git stash push -f',
      'git --git-dir=a stash push -f',
      'hg push -f',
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
  [
    { kind: 'command', program: ' /usr/bin/gh  pr ', args: ['merge', 'main', '--admin', '-d'] },
    ['gh pr merge main --admin -d', 'gh -R a/b pr merge -d 7 main --admin'],
    [
      'gh pr merge main --admin',
      'gh pr main merge --admin -d',
      'gh pr merge --admin -d',
      'gh issue merge main --admin -d',
      'gh --admin -d',
    ],
  ],
  [{ kind: 'command', program: 'rm', flags: ['-r'] }, ['rm -r a', 'rm a -r'], ['rm a', 'rm -- -r']],
  [{ kind: 'command', program: 'git push' }, ['git push'], ['git pull']],
  [
    { kind: 'command', program: 'git', flags: ['-m', '--message'] },
    ['git commit -m a', 'git commit --message=a', 'git commit -m"a b"'],
    ['git commit'],
  ],
  [
    { kind: 'command', match: 'secret' },
    [
      'cat < secret',
      'ls; cat secret',
      'python -m secret',
      'git add secret -m a',
      'git log --grep-reflog secret',
      'git add a-m secret',
      'git add "a-m secret"',
    ],
    [
      'printf secret',
      'gh pr create --body secret',
      'gh pr create --title="a secret"',
      'git commit -m secret',
      'git commit -m"our secret"',
      'git commit -am"a secret"',
    ],
  ],
  [
    { kind: 'command', program: 'rm', except: [{ command: 'rm -r build' }, { flags: ['-i', '-v'] }] },
    ['rm -r src', 'rm -r build src', 'rm -i a', 'ls | xargs rm -r build', 'rm -r build; rm a'],
    ['rm -r build', 'rm -iv a'],
  ],
  [
    { kind: 'command', program: 'mv', except: [{ operands: ['tmp/*', 'old'] }] },
    [
      'mv src/a old',
      'mv tmp/a older',
      'mv tmp/a old b',
      'mv tmp/../a old',
      'mv tmp/a:b old',
      'mv tmp/$A old',
      'mv tmp/a old -S$A',
      'mv tmpa old',
    ],
    ['mv tmp/a old', 'mv -f tmp/a.b old'],
  ],
  [
    { kind: 'command', program: 'git', args: ['push'], except: [{ branches: ['try/*', 'draft'] }] },
    [
      'git push o main',
      'git push o try/a main',
      'git push o try/a:main',
      'git push',
      'git push --tags',
      'git switch draft; git push --all',
      'git switch draft; git push --mirror',
      'git switch draft; git push --branches',
    ],
    [
      'git push o try/a draft',
      'git push o main:try/a',
      'git switch draft; git push',
      'git push -o a o draft',
      'git push --push-option a o draft',
    ],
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

  it('quotes the first command that it refuses, without its prose', async () => {
    assert.deepEqual(
      await messagesOf(
        Scratch.folder(),
        { kind: 'command', program: 'git' },
        'A=1 git commit --message=a < in > out; git push',
      ),
      ['This would run `A=1 git commit --message < in > out`, which is not allowed.'],
    );
  });

  it('stops a regex that would never end', async () => {
    const judged = messagesOf(Scratch.folder(), { kind: 'command', match: '^x (a+)+$' }, `x ${'a'.repeat(60)}!`);
    await assert.rejects(judged, /its regex ran for over/);
  });
});
