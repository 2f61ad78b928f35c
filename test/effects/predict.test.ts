import assert from 'node:assert/strict';
import type { Action } from '../../src/agents/formats/hook-dialect';
import type { FileChange } from '../../src/effects/effects';
import { isOpaque } from '../../src/effects/opaque';
import { predictEffects } from '../../src/effects/predict';
import { commandsIn } from '../../src/shell/commands';
import { Scratch } from '../support/scratch';
import { textsIn } from './texts-in';

const FILES = { 'a.txt': 'one\ntwo\nthree\n', 'b.txt': 'b\n', 'dir/c.txt': 'c\n', 'dir/deep/d.md': 'd\n' };

const summary = (changes: readonly FileChange[]) =>
  Object.fromEntries(
    changes
      .filter(({ kind, before, after }) => kind !== 'change' || before() !== after())
      .map(({ path, kind, after }) => [path, kind === 'delete' ? null : after()]),
  );

async function predict({ project, root }: Scratch, action: Action) {
  return summary((await predictEffects(action, { project, cwd: root, watched: () => [root] })).changes);
}

describe('the predicted effects', () => {
  const SCRIPTS = [
    ': > a.txt',
    'echo new words > a.txt; echo -n more >> a.txt',
    "printf '%s\\n' x y > new.txt",
    "cat > a.txt <<'EOF'\n$HOME\nEOF",
    'cat >> a.txt <<-EOF\n\tfour\n\tEOF',
    'cat a.txt b.txt > both.txt',
    'echo x | tee -a a.txt b.txt > /dev/null',
    'tee a.txt <<< hello',
    'grep -v two a.txt > tmp && mv tmp a.txt',
    'cat a.txt | head -n 2 | tail -n 1 > b.txt',
    'head -n 1 a.txt > a.txt',
    'cp /dev/null a.txt',
    'cp a.txt b.txt dir',
    'mv dir renamed',
    'mkdir -p x/y && mv a.txt x/y/ && echo z >> x/y/a.txt',
    'mv a.txt tmp; mv b.txt a.txt; mv tmp b.txt',
    'echo x > tmp.txt; rm tmp.txt',
    'cd dir && git mv c.txt deep && git rm -rqf deep',
    "find . -name '*.md' -delete",
    "find . -maxdepth 2 -name '*.txt' ! -name 'b*' -print -delete",
    "find . -path './dir/*' -type f -delete",
    'find . -type d -name deep -exec rm -rf {} +',
    'find dir -type f | xargs rm',
    "git rm -q '*.txt'",
    'cp -r dir/. .',
    'cp -rT dir/deep dir',
    'cp -n b.txt a.txt',
    "echo 'rm a.txt' | sh",
    'env -C dir rm c.txt; rm b.txt',
    'unused() { rm a.txt; }; used() { rm b.txt; }; used',
    'for f in *.txt; do rm "$f"; done',
    'truncate -s 0 a.txt; touch b.txt e.txt',
    "sed -i '/two/d' a.txt",
    'cp a.txt{,.bak}; touch {x,y}{1..2}; rm {b.txt,dir/*.txt}',
    'FLAGS="-r -f"; BOTH="a.txt dir"; NONE=; $NONE rm $FLAGS $BOTH',
    '[ -f a.txt ] || echo x > a.txt; [ -f n.txt ] || { touch n.txt; echo y > b.txt; }',
    'cd dir && test -d deep || rm c.txt; [[ ! -e c.txt ]] && rm ../a.txt',
    'if [ -f n.txt ]; then rm a.txt; elif ! [ -f dir ]; then rm b.txt; else rm -r dir; fi',
    'mv dir/deep kept; rm -r dir; cp -r kept dir',
    'touch n.txt; rm *.txt',
    "echo a.a/a aba a.a > a.txt; cp a.txt b.txt; sed -i 's/a\\.a/$1\\&/' a.txt; sed -i 's/a\\/a/\\//g' b.txt",
    "echo aba a.a > a.txt; sed -i 's/a.a/[&]/g' a.txt; sed -i 's/o//g' b.txt",
    "sed -Ei -e 's/(o)ne/\\1/' -e 's/b/B/' *.txt",
  ];
  for (const script of SCRIPTS) {
    it(`are what bash really does for: ${JSON.stringify(script)}`, async () => {
      const scratch = script.includes('git ') ? Scratch.repository(FILES) : Scratch.folder(FILES);
      const predicted = await predict(scratch, { kind: 'shell', script });
      assert.deepEqual(textsIn(scratch), FILES);
      await scratch.run('bash', ['-c', script]);
      const [before, after] = [new Map(Object.entries(FILES)), textsIn(scratch)];
      const changed = Object.keys({ ...FILES, ...after }).filter((file) => before.get(file) !== after[file]);
      assert.deepEqual(predicted, Object.fromEntries(changed.map((file) => [file, after[file] ?? null])));
    });
  }

  const UNKNOWABLE = [
    'node make.js > a.txt',
    'cat > a.txt <<EOF\n$(date)\nEOF',
    "perl -pi -e 's/a/b/' a.txt",
    '{ echo; } > a.txt',
    'ls 2> a.txt',
    "sed -i 'w leak.txt' a.txt",
    "sed -i '1e touch leak.txt' a.txt",
  ];
  for (const script of UNKNOWABLE) {
    it(`name the file, leave its text unknown and touch nothing for: ${JSON.stringify(script)}`, async () => {
      const scratch = Scratch.folder(FILES);
      const { changes } = await predictEffects(
        { kind: 'shell', script },
        { project: scratch.project, cwd: scratch.root, watched: () => [] },
      );
      assert.deepEqual(
        changes.map(({ path, after }) => [path, after()]),
        [['a.txt', undefined]],
      );
      assert.ok(!scratch.has('leak.txt') && !new Scratch(process.cwd()).has('leak.txt'));
    });
  }

  it('never come from running a filter on the real file', async () => {
    const scratch = Scratch.folder(FILES);
    for (const edit of ['sed -i -es/one/1/ "$PWD/a.txt" > log', 'sed -i --in-pl -es/one/1/ "$PWD/a.txt"']) {
      await predict(scratch, { kind: 'shell', script: edit });
      assert.equal(scratch.read('a.txt'), FILES['a.txt']);
    }
  });

  it('follow thousands of appends', async () => {
    const script = `for a in ${'{1..999} '.repeat(5)}; do echo x >> n.txt; done`;
    assert.deepEqual(await predict(Scratch.folder(), { kind: 'shell', script }), { 'n.txt': 'x\n'.repeat(4995) });
  });

  it('leave a text unknown that doubles with each line', async () => {
    const script = `v=x; ${'cat a.txt a.txt > n; cat n n > a.txt; v=$v$v$v$v; '.repeat(20)} rm n; echo $v > b.txt`;
    const predicted = await predict(Scratch.folder(FILES), { kind: 'shell', script });
    assert.deepEqual(predicted, { 'a.txt': undefined, 'b.txt': undefined });
  });

  const PATCH = [
    '*** Begin Patch',
    '*** Add File: n.txt',
    '+n',
    '*** Delete File: b.txt',
    '*** Update File: a.txt',
    '*** Move to: m.txt',
    '@@',
    '-one',
    '+1',
    '@@ two',
    ' three',
    '+four',
    '*** End Patch',
  ].join('\n');
  const PATCHED = { 'n.txt': 'n\n', 'b.txt': null, 'a.txt': null, 'm.txt': '1\ntwo\nthree\nfour\n' };
  const ACTIONS: [name: string, action: Action, expected: object][] = [
    ['a patch', { kind: 'patch', text: PATCH }, PATCHED],
    ['a patch in a heredoc', { kind: 'shell', script: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, PATCHED],
    [
      'a patch that does not fit',
      { kind: 'patch', text: '*** Update File: a.txt\n@@\n-nine\n+9' },
      { 'a.txt': undefined },
    ],
    [
      'an edit, whose text stays text',
      { kind: 'edit', path: 'a.txt', replacements: [{ from: 'e\r\n', to: '$&\r\n', all: true }] },
      { 'a.txt': 'on$&\ntwo\nthre$&\n' },
    ],
    [
      'several writes',
      {
        kind: 'several',
        actions: [
          { kind: 'write', path: 'b.txt', text: '' },
          { kind: 'write', path: 'b.txt', text: 'x', appends: true },
        ],
      },
      { 'b.txt': 'x' },
    ],
    [
      "PowerShell's deletion",
      { kind: 'shell', script: 'Remove-Item -Recurse -Force dir/deep' },
      { 'dir/deep/d.md': null },
    ],
  ];
  for (const [name, action, expected] of ACTIONS) {
    it(`follow ${name}`, async () => assert.deepEqual(await predict(Scratch.folder(FILES), action), expected));
  }

  it('take /dev/shm for a folder, and not for a device', async () => {
    const { project } = Scratch.folder();
    const root = '/dev/shm/no such project';
    const place = { project: { ...project, root }, cwd: root, watched: () => [root] };
    const { changes } = await predictEffects({ kind: 'shell', script: 'echo x | tee a.txt > b.txt' }, place);
    assert.deepEqual(summary(changes), { 'a.txt': 'x\n', 'b.txt': 'x\n' });
  });

  it('are known to be incomplete for any program that may write', () => {
    const isIncomplete = (script: string) => commandsIn(script, '/').some(isOpaque);
    assert.deepEqual(['git diff | head', 'rm a; echo > b', 'find . -name a'].filter(isIncomplete), []);
    assert.deepEqual(
      [
        'npm test',
        'rm $X',
        'ls | xargs rm',
        'for f in *; do echo > $f; done',
        'git stash',
        'echo > $X',
        'find . -exec x {} +',
      ].filter((script) => !isIncomplete(script)),
      [],
    );
  });
});
