import assert from 'node:assert/strict';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { commandsIn } from '../../src/shell/commands';
import { quoteForSh } from '../../src/shell/quote';

const spell = (script: string) =>
  commandsIn(script, '/repo')
    .filter(({ program }) => program !== '')
    .map(({ program, args }) => [program, ...args.map((word) => word.value)].join(' '));

describe('the commands of a shell script', () => {
  const RUNS_RM = [
    'rm a',
    '/bin/rm "a"',
    "r'm' \\a",
    'true && rm a || false',
    'echo x | rm a',
    '(rm a)',
    '{ rm a; }',
    'if true; then rm a; fi',
    'echo "$(rm a)"',
    'echo `rm a`',
    'sudo -u root env X=1 nice -n 5 rm a',
    'timeout 5 rm a',
    `bash -lc "sh -c 'rm a'"`,
    'eval rm a',
    'sh <<EOF\nrm a\nEOF',
    'F=a; rm "$F"',
    'export F=a; rm ${F}',
    'for f in b a; do rm $f; done',
  ];
  for (const script of RUNS_RM) {
    it(`include the rm of ${JSON.stringify(script)}`, () => assert.ok(spell(script).includes('rm a')));
  }

  const ONLY_MENTIONS_RM = [
    'echo rm a',
    'git commit -m "rm a"',
    "cat <<'EOF'\nrm a\n$(rm a)\nEOF",
    'git commit -m "$(cat <<EOF\nrm a\nEOF\n)"',
    "echo '$(rm a)'",
    '# rm a',
    'command -v rm a',
  ];
  for (const script of ONLY_MENTIONS_RM) {
    it(`have no rm in ${JSON.stringify(script)}`, () => assert.ok(!spell(script).includes('rm a')));
  }

  const FOLDERS: [script: string, cwd: string | undefined][] = [
    ['cd a && cd b && x', '/repo/a/b'],
    ['(cd a); x', '/repo'],
    ['cd a | cat; x', '/repo'],
    ['cd a; cd -; x', '/repo'],
    ['pushd a; pushd b; popd; x', '/repo/a'],
    ['cd "$SOMEWHERE"; x', undefined],
    ['cd "$SOMEWHERE"; cd /tmp; x', '/tmp'],
  ];
  for (const [script, cwd] of FOLDERS) {
    it(`end up in ${cwd} after ${script}`, () => assert.equal(commandsIn(script, '/repo').at(-1)?.cwd, cwd));
  }

  it('are refused past the limits of size and nesting', () => {
    assert.throws(() => commandsIn('x'.repeat(1_000_001), '/'), /longer than a million/);
    assert.throws(() => commandsIn(`${'eval '.repeat(12)}x`, '/'), /too deeply/);
    assert.throws(() => commandsIn(`${'for a in 1 2 3 4; do '.repeat(12)}x${'; done'.repeat(12)}`, '/'), /over 20000/);
  });

  it('read a quoted word as the text that the real shell gives', () => {
    const texts = fc.sample(fc.string({ unit: fc.constantFrom(...Array.from('a \'"\\$`*~#;\n!{é')) }));
    const script = `printf '%s\\0' ${texts.map(quoteForSh).join(' ')}`;
    assert.deepEqual(execaSync('sh', ['-c', script]).stdout.split('\0').slice(0, -1), texts);
    assert.deepEqual(
      commandsIn(script, '/')[0]
        ?.args.slice(1)
        .map((word) => word.value),
      texts,
    );
  });
});
