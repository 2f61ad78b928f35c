import assert from 'node:assert/strict';
import { isAsStrict, judge } from '../../src/guards/guards';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import { Scratch } from '../support/scratch';
import { messagesOf, turnOf } from './judging';

function judges(draft: GuardDraft, scratchOf: () => Scratch, refused: string[], allowed: string[]): void {
  for (const script of [...refused, ...allowed]) {
    it(`${refused.includes(script) ? 'refuses' : 'allows'} ${JSON.stringify(script)}`, async () => {
      assert.equal((await messagesOf(scratchOf(), draft, script)).length, Number(refused.includes(script)));
    });
  }
}

describe('a guard that is narrowed', () => {
  let onMain: Scratch, onTopic: Scratch;
  before(() => {
    onMain = Scratch.repository({ 'db/1.sql': 'a\n', 'web/a.ts': '' }).write({ 'db/2.sql': 'a\n' });
    onTopic = Scratch.repository();
    onTopic.git('switch', '--quiet', '--create', 'topic');
  });
  const COMMIT: GuardDraft = { kind: 'command', program: 'git', args: ['commit'], branches: ['main'] };
  const PUSH: GuardDraft = { ...COMMIT, args: ['push'] };
  const inDb = (only?: 'existing' | 'deleted' | 'by-hand'): GuardDraft => ({ kind: 'paths', paths: ['db'], only });
  const CODE: GuardDraft = { kind: 'content', match: 'eval\\(', only: 'code' };

  describe('to a branch, on it', () => {
    const refused = [
      'git commit',
      'git checkout -- a.ts && git commit -m switch',
      'git commit -C HEAD',
      'git add a.ts && git commit',
      'git -c a=b commit',
      'git commit a.ts b.ts',
      'git -C ../b switch a; git commit',
      'hg checkout a; git commit',
    ];
    const allowed = [
      'git switch -c a && git commit',
      'git -c a=b switch a && git commit',
      'git checkout -b a main; git commit',
      'git -C ../b commit',
      'cd ../b && git commit',
    ];
    judges(COMMIT, () => onMain, refused, allowed);
    judges(
      PUSH,
      () => onMain,
      ['git push', 'git push origin', 'git push -u origin HEAD', 'git push --all origin', 'git -c a=b push'],
      ['git push origin main:a', 'git push --tags'],
    );
  });

  describe('to a branch, off it', () => {
    judges(
      COMMIT,
      () => onTopic,
      ['git switch main && git commit', 'git checkout -B main topic && git commit'],
      ['git commit -m main'],
    );
    judges(
      PUSH,
      () => onTopic,
      [
        'git push origin main',
        'git push origin +main',
        'git -c a=b push origin main',
        'git push origin a HEAD:refs/heads/main',
      ],
      ['git push', 'git push origin main-2', 'git push main'],
    );
  });

  describe('to existing files', () => {
    judges(
      inDb('existing'),
      () => onMain,
      ['echo b > db/1.sql', 'rm db/1.sql'],
      ['echo b > db/2.sql', 'echo b > db/3.sql'],
    );
  });

  describe('to deletions', () => judges(inDb('deleted'), () => onMain, ['rm db/1.sql'], ['echo b > db/1.sql']));

  describe('to edits by hand', () => {
    const refused = [
      'sed -i s/a/b/ db/1.sql',
      'cat > db/1.sql <<EOF\nb\nEOF',
      'echo b | tee db/1.sql',
      'printf b 2> log > db/1.sql',
      'perl -pi -e s/a/b/ db/1.sql',
      "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: db/1.sql\n@@\n-a\n+b\n*** End Patch\nEOF",
      'sed --in-place s/a/b/ db/1.sql',
    ];
    judges(inDb('by-hand'), () => onMain, refused, [
      'pg_dump > db/1.sql',
      'rm -r db && make',
      'sed -i s/a/b/ web/a.ts; rm db/1.sql',
      'sed s/-i/b/ schema > db/1.sql',
      'echo a > log; pg_dump > db/1.sql',
    ]);

    it("refuses the agent's own write, and blames no one for a diff", async () => {
      assert.equal(
        (await messagesOf(onMain, inDb('by-hand'), { kind: 'write', path: 'db/1.sql', text: 'b' })).length,
        1,
      );
      assert.deepEqual(
        await judge('a', guardSchema.parse(inDb('by-hand')), turnOf({ 'db/1.sql': 'a' }, { 'db/1.sql': 'b' })),
        [],
      );
    });
  });

  it('to code passes over comments and strings, with a parser or without', async () => {
    const turn = turnOf(
      {},
      { 'a.ts': '/*\neval(a) */ "eval(";\n`${eval(a)}`;', 'a.rb': '# eval(a)\nputs "eval("\nputs "a", eval(a)' },
    );
    const findings = await judge('a', guardSchema.parse(CODE), turn);
    assert.deepEqual(
      findings.map(({ path, line }) => `${path}:${line}`),
      ['a.ts:3', 'a.rb:3'],
    );
  });

  it('to code knows the usual comments and strings of a language without a parser', async () => {
    const prose = ['// ', '/* a ', '<!-- ', 'a # ', ' * ', '   * ', '* ', "'", '`'];
    const code = ['/* a b */ ', 'a * ', '$# ', '"ab" ', "'ab' ", '`ab` ', '"\\"" '];
    const text = [...code, ...prose].map((start) => `${start}eval(a)`).join('\n');
    const findings = await judge(
      'a',
      guardSchema.parse(CODE),
      turnOf({ 'a.php': 'eval(b)' }, { 'a.php': '', 'b.php': text }),
    );
    assert.deepEqual(
      findings.map(({ line }) => line),
      code.map((_start, index) => index + 1),
    );
  });

  it('to code catches a comment that becomes code', async () => {
    const findings = await judge('a', guardSchema.parse(CODE), turnOf({ 'a.ts': '// eval(a)' }, { 'a.ts': 'eval(a)' }));
    assert.equal(findings.length, 1);
  });

  it('counts as weakened, and as stricter when it is widened again', () => {
    const pairs: [GuardDraft, GuardDraft][] = [
      [inDb('existing'), inDb()],
      [CODE, { ...CODE, only: undefined }],
      [COMMIT, { ...COMMIT, branches: undefined }],
      [COMMIT, { ...COMMIT, branches: ['main', 'next'] }],
    ];
    for (const pair of pairs) {
      const [narrow, wide] = [guardSchema.parse(pair[0]), guardSchema.parse(pair[1])];
      assert.deepEqual([isAsStrict(narrow, wide), isAsStrict(wide, narrow)], [false, true]);
    }
  });
});
