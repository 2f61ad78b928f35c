import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { predictEffects } from '../../src/effects/predict';
import { MisslogError } from '../../src/project/errors';
import { commandsIn } from '../../src/shell/commands';
import { Scratch } from '../support/scratch';
import { textsIn } from './texts-in';

const FILES = { 'a.txt': 'one\ntwo\n', 'b c.txt': 'b\n', 'dir/d.txt': 'd\n', 'dir/deep/e.md': 'e\n' };

/** Each letter in braces is filled with one of its choices. */
const CHOICES: Record<string, string[]> = {
  F: ['a.txt', './a.txt', '"b c.txt"', 'b\\ c.txt', 'dir/d.txt', 'n.txt', 'dir/n.txt', 'dir/../a.txt', '"$V"'],
  D: ['dir', 'dir/', 'dir/deep', 'new', 'new/sub'],
  G: ['*.txt', 'dir/*', '*/*.txt', '?.txt', '$W'],
  T: ['one', "'two  words'", '"$V"', '$W', "'$(x) *'", '""'],
  Q: ['-f', '-e', '-d', '! -f', '! -d'],
};
const WRITES = [
  ...['echo {T} > {F}', 'echo {T} >> {F}', "printf '%s\\n' {T} {T} > {F}", ': > {F}', 'touch {F} {F}'],
  ...['cat {F} {F} > {F}.new', 'cat {G} > all', 'echo {T} | tee -a {F} > /dev/null', 'head -n 1 < {F} >> top'],
  ...['rm -f {F}', 'rm -rf {D}', 'rm -rf {G}', 'mkdir -p {D}', 'mv {F} {F}', 'mv {F} {D}/', 'mv {D} {D}'],
  ...['cp {F} {F}', 'cp -r {G} {D}/', 'cp -R dir/deep {D}', "find . -name '*.txt' -delete", '(cd dir && rm -f d.txt)'],
];
const SHAPES = [
  ...WRITES,
  ...['[ {Q} {F} ] || {C}', 'test {Q} {D} && {C} || {C}', 'if [ {Q} {F} ]; then {C}; else {C}; fi'],
  ...['for V in {F} {F}; do {C}; done', 'V=n.txt'],
];

function filled(shape: string): fc.Arbitrary<string> {
  const parts = shape.split(/\{([A-Z])\}/).map((part, index) => {
    if (index % 2 === 0) return fc.constant(part);
    if (part === 'C') return fc.oneof(...WRITES.map(filled)).map((command) => `{ ${command} || exit; }`);
    return fc.constantFrom(...(CHOICES[part] ?? []));
  });
  return fc.tuple(...parts).map((words) => words.join(''));
}

const scripts = fc
  .array(fc.oneof(...SHAPES.map(filled)), { minLength: 1, maxLength: 4 })
  .map((lines) => ["V=a.txt; W='a.txt n.txt'", ...lines].join('\n'));

describe('the predicted effects of generated scripts', () => {
  it('are what sh really does, wherever no command fails', async () => {
    const scratch = Scratch.folder();
    const { project, root, env } = scratch;
    await fc.assert(
      fc.asyncProperty(scripts, async (script) => {
        rmSync(root, { recursive: true });
        scratch.write(FILES);
        const { changes } = await predictEffects(
          { kind: 'shell', script },
          { project, cwd: root, watched: () => [root] },
        );
        const predicted = new Map<string, string | undefined>(Object.entries(FILES));
        for (const { path, kind, after } of changes) {
          if (kind === 'delete') predicted.delete(path);
          else predicted.set(path, after());
        }
        assert.deepEqual(textsIn(scratch), FILES);
        const { status, stderr } = spawnSync('sh', ['-ec', script], { cwd: root, env });
        fc.pre(status === 0 && stderr.length === 0);
        assert.deepEqual(Object.fromEntries(predicted), textsIn(scratch));
      }),
      { numRuns: 60 },
    );
  });

  it('are read from any text, or refused for a stated limit', () => {
    const pieces = fc.constantFrom(
      ...'rm |a |{a,b}|$(|)|`|"|\'|\\|\n|<<E|E|&&|[ -f a ]|if |then |fi|;|${a|}|a=|>|sh -c |for a in |do |done'.split(
        '|',
      ),
    );
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 30, size: 'max' }), (script) => {
        for (const { program } of commandsIn(script, '/')) assert.ok(!program.includes('/'));
      }),
    );
    for (const opening of ['( ', '{ ', 'if a; then ', 'sudo ']) {
      try {
        commandsIn(`${opening.repeat(10_000)}a`, '/');
      } catch (error) {
        assert.ok(error instanceof MisslogError, String(error));
      }
    }
  });
});

describe('the predicted effect of a generated patch', () => {
  it('is the text that it was made for, whatever the line ends', async () => {
    const scratch = Scratch.folder();
    const { project, root } = scratch;
    const line = fc.record({
      text: fc.constantFrom('a', '  b', '+c', '-d', '@@', '$&'),
      fate: fc.constantFrom(...Array.from('   +-')),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(line, { size: 'medium' }), fc.constantFrom('\n', '\r\n'), async (lines, end) => {
        const side = (other: string) =>
          `start\n${lines.flatMap(({ text, fate }, at) => (fate === other ? [] : `${text} ${at}\n`)).join('')}`;
        const [before, after] = [side('+'), side('-')];
        const hunks = structuredPatch('', '', before, after, '', '', { context: 1 }).hunks.flatMap((hunk) => [
          '@@',
          ...hunk.lines,
        ]);
        const text = ['*** Begin Patch', '*** Update File: a.txt', ...hunks, '*** End Patch'].join(end);
        scratch.write({ 'a.txt': before.replaceAll('\n', end) });
        const { changes } = await predictEffects({ kind: 'patch', text }, { project, cwd: root, watched: () => [] });
        assert.equal(changes[0]?.after(), after);
      }),
    );
  });
});
