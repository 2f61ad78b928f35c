import assert from 'node:assert/strict';
import { judge } from '../../src/guards/guards';
import { firstOfEach, rule, sourcesOf } from '../../src/guards/rulings';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import { turnOf } from './judging';

type Case = [name: string, changed: Record<string, string | null>, places: string[]];

function describeGuard(title: string, draft: GuardDraft, before: Record<string, string>, cases: Case[]): void {
  describe(title, () => {
    for (const [name, changed, places] of cases) {
      it(`${places.length > 0 ? 'catches' : 'passes'} ${name}`, async () => {
        const { rulings, unchecked } = await rule([['it', guardSchema.parse(draft)]], turnOf(before, changed));
        assert.deepEqual([rulings.map(({ path, line }) => (line ? `${path}:${line}` : path)), unchecked], [places, []]);
      });
    }
  });
}

const OLD = 'a();\nlog(1);\nb();\nc();\n';
describeGuard('a content guard', { kind: 'content', paths: ['src/**'], match: '\\blog\\(' }, { 'src/a.js': OLD }, [
  ['a new match beside an old one', { 'src/a.js': `${OLD}log(2);\n` }, ['src/a.js:5']],
  ['a copy of an old line', { 'src/b.js': '\nlog(1);\n' }, ['src/b.js:2']],
  ['a second match on an old line', { 'src/a.js': OLD.replace('log(1);', 'log(1); log(2);') }, ['src/a.js:2']],
  ['a new match although another went', { 'src/a.js': 'a();\nb();\nc();\nlog(2);\n' }, ['src/a.js:4']],
  ['other edits to a file with an old match', { 'src/a.js': `first();\n${OLD}` }, []],
  ['an old match that is reworded in place', { 'src/a.js': OLD.replace('log(1)', 'log("one")') }, []],
  ['a renamed and reindented file', { 'src/a.js': null, 'src/b.js': OLD.replace(/^/gm, '  ') }, []],
  ['a new match in a comment', { 'src/b.js': '// log(2)' }, ['src/b.js:1']],
  [
    'a copy in a file that is listed first',
    { 'src/0.js': 'log(1);\n', 'src/a.js': `first();\n${OLD}` },
    ['src/0.js:1'],
  ],
  ['a copy below the old line', { 'src/a.js': `${OLD}log(1);\n` }, ['src/a.js:5']],
  [
    'a new match where an old one moved away',
    { 'src/a.js': OLD.replace('(1)', '(2)'), 'src/b.js': 'log(1);\n' },
    ['src/a.js:2'],
  ],
  ['a new match in one of two changed files', { 'src/a.js': 'a();\n', 'src/b.js': 'log(2);\n' }, ['src/b.js:1']],
  ['a new match although all is reindented', { 'src/a.js': ' a();\n b();\n c();\n log(2);\n' }, ['src/a.js:4']],
  ['a file outside its paths', { 'scripts/a.js': 'log(2);' }, []],
]);

const longFile = (word: string, ...first: string[]) =>
  [...first, ...Array.from({ length: 1100 }, (_, line) => `${word}${line}`)].join('\n');
describeGuard(
  'a content guard with an exception',
  { kind: 'content', match: 'log|x*', except: ['log(err);'] },
  { twice: 'log(1);\nlog(1);\n', long: longFile('a', 'log(1)') },
  [
    ['that line alone', { a: '  log(err);\nlog(err); a();\n' }, ['a:2']],
    ['a line that stood twice and moves', { twice: null, a: 'log(1);\nlog(1);\n' }, []],
    ["files that are not the project's", { '../a': 'log', '.git/a': 'log' }, []],
    ['only the surplus in a file that is rewritten whole', { long: longFile('b', 'log(2)', 'log(3)') }, ['long:2']],
  ],
);

describeGuard('a paths guard with several globs', { kind: 'paths', paths: ['db', './.env*', 'web/*.lock'] }, {}, [
  [
    'each of them',
    { 'db/a': '', '.env.local': '', 'web/a.lock': '', 'web/a': '' },
    ['db/a', '.env.local', 'web/a.lock'],
  ],
]);

describeGuard('a paths guard of exceptions alone', { kind: 'paths', paths: ['!docs'] }, {}, [
  ['all else', { 'docs/a': '', a: '' }, ['a']],
]);

describeGuard('a paths guard for existing files', { kind: 'paths', paths: ['db'], only: 'existing' }, { 'db/1': '' }, [
  ['a change, and no new file', { 'db/1': 'a', 'db/2': 'a' }, ['db/1']],
]);

const TEST = "it('a', () => { expect(f()).toBe(1); });\n";
const SKIPPED = TEST.replace('it', 'it.skip');
describeGuard(
  'keep-tests in a scope',
  { kind: 'keep-tests', paths: ['web'] },
  { 'web/a.test.js': TEST, 'old/a.test.js': TEST },
  [
    ['only what is in it', { 'web/a.test.js': SKIPPED, 'old/a.test.js': SKIPPED }, ['web/a.test.js:1']],
    ['a test that moves out of it', { 'web/a.test.js': null, 'new/a.test.js': TEST }, []],
  ],
);

describeGuard('keep-checks in a scope', { kind: 'keep-checks', paths: ['web'] }, {}, [
  ['only what is in it', { 'web/a.ts': '// @ts-ignore\n', 'old/a.ts': '// @ts-ignore\n' }, ['web/a.ts:1']],
]);

describeGuard('a content guard that spans lines', { kind: 'content', match: 'catch \\{\\s*\\}|^TODO' }, {}, [
  ['both forms', { 'a.js': 'try {}\ncatch {\n}\nTODO\n' }, ['a.js:2', 'a.js:4']],
  ['its own pattern in the config', { '.misslog/config.json': 'catch {}' }, []],
]);

describeGuard(
  'a together guard',
  { kind: 'together', when: ['src/**'], also: ['**/*.test.js'] },
  { 'src/a.js': '', 'src/a.test.js': '' },
  [
    ['a feature without a test', { 'src/b.js': 'b' }, ['src/b.js']],
    ['a feature that comes with a deleted test', { 'src/b.js': 'b', 'src/a.test.js': null }, ['src/b.js']],
    ['a feature with its test', { 'src/b.js': 'b', 'src/b.test.js': 'b' }, []],
    ['a test alone', { 'src/a.test.js': 'a' }, []],
    ['a feature that goes with its test', { 'src/a.js': null, 'src/a.test.js': null }, []],
  ],
);

describeGuard('a paths guard for new files', { kind: 'paths', paths: ['*.md'], only: 'new' }, { 'README.md': '' }, [
  ['a stray file', { 'SUMMARY.md': '' }, ['SUMMARY.md']],
  ['an edit', { 'README.md': 'a' }, []],
  ['a deletion', { 'README.md': null }, []],
]);

describe('the rulings of several guards', () => {
  const named = (...drafts: [string, GuardDraft][]) =>
    drafts.map(([id, draft]) => [id, guardSchema.parse(draft)] as const);
  const [PATHS, CONTENT]: [GuardDraft, GuardDraft] = [
    { kind: 'paths', paths: ['*'] },
    { kind: 'content', match: 'x' },
  ];
  const turn = turnOf({}, { built: 'x', own: 'x' });

  it('leave out what git ignores, except for a paths guard', async () => {
    const { rulings } = await rule(named(['p', PATHS], ['c', CONTENT]), turn, (file) => file === 'built');
    assert.deepEqual(
      rulings.map(({ message }) => message),
      ['This creates built, which is protected.', 'This creates own, which is protected.', '`x` is not allowed here.'],
    );
    assert.equal(rulings[2]?.path, 'own');
    assert.deepEqual(sourcesOf(rulings), ['p', 'c']);
    assert.deepEqual(
      firstOfEach(rulings).toSorted((a, b) => a.source.localeCompare(b.source)),
      [rulings[2], rulings[0]],
    );
  });

  it('take the stricter mode of a guard that is in force in two forms', async () => {
    const forms = named(['p', PATHS], ['p', { ...PATHS, mode: 'warn' }]);
    for (const guards of [forms, forms.toReversed()])
      assert.deepEqual(
        (await rule(guards, turn)).rulings.map(({ mode }) => mode),
        ['block', 'block'],
      );
  });

  it("carry the config's fix-it text, or else the kind's", async () => {
    const fixOf = async (fix?: string) => (await judge('c', guardSchema.parse({ ...CONTENT, fix }), turn))[0]?.fix;
    assert.deepEqual([await fixOf('Use y.'), await fixOf()], ['Use y.', 'Write it another way.']);
  });

  it('take a protected file as changed where its text is unknown', async () => {
    const changes = [{ path: 'a.png', kind: 'change', before: () => undefined, after: () => undefined }] as const;
    assert.equal((await rule(named(['p', PATHS]), { ...turn, changes })).rulings.length, 1);
  });

  it('name the companions that are missing', async () => {
    const { rulings } = await rule(named(['t', { kind: 'together', when: ['own'], also: ['a', 'b'] }]), turn);
    assert.equal(rulings[0]?.message, 'A change to own comes with one to a or b, and there is none.');
  });

  it('blame no content on a file whose text is unknown, before or after', async () => {
    for (const unknown of ['before', 'after']) {
      const changes = turn.changes.map((change) => ({ ...change, [unknown]: () => undefined }));
      assert.deepEqual(await rule(named(['c', CONTENT]), { ...turn, changes }), { rulings: [], unchecked: [] });
    }
  });
});

describe('a guard that cannot give a verdict', () => {
  it('says so, and the others still judge', async () => {
    const drafts: GuardDraft[] = [
      { kind: 'content', match: '^(a+)+$' },
      { kind: 'content', match: '!' },
    ];
    const guards = drafts.map((draft, index) => [`g${index}`, guardSchema.parse(draft)] as const);
    const { rulings, unchecked } = await rule(guards, turnOf({}, { file: `${'a'.repeat(60)}!` }));
    assert.deepEqual(
      rulings.map(({ source }) => source),
      ['g1'],
    );
    assert.match(unchecked.join(), /"g0" could not inspect a change: its regex ran for over/);
  });

  it('is not asked about companions before the end of a turn', async () => {
    const guard = guardSchema.parse({ kind: 'together', when: ['a'], also: ['b'] });
    assert.deepEqual((await rule([['it', guard]], { ...turnOf({}, { a: '' }), isFinal: false })).rulings, []);
  });
});
