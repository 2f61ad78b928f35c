import assert from 'node:assert/strict';
import { rule } from '../../src/guards/rulings';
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
  ['a file outside its paths', { 'scripts/a.js': 'log(2);' }, []],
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
