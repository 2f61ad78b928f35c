import assert from 'node:assert/strict';
import { type Relation, relationOf, RuleIndex } from '../../src/steering/relations';

const PAIRS: [a: string, b: string, relation?: Relation][] = [
  ['Never edit db/seed', 'Do not modify any files in `db/seed/`.', 'same'],
  ['No `any`', 'Never use the any type; use `unknown`.', 'same'],
  ['Use pnpm', 'Always use `pnpm`, not npm.', 'same'],
  ['Run the tests before you finish', 'Always run tests before finishing.', 'same'],
  ['Never force-push', 'Do not run `git push --force`', 'same'],
  ['anyは使用禁止', 'No `any`', 'same'],
  ['use npm', 'use pnpm', 'contradicts'],
  ['Use npm', 'Use pnpm, never npm', 'contradicts'],
  ['Always squash commits', 'Never squash commits', 'contradicts'],
  ['Use default exports', 'No default exports', 'contradicts'],
  ['Indent with tabs', 'Indent with spaces', 'contradicts'],
  ['Keep lines under 80 characters', 'Keep lines under 120 characters', 'contradicts'],
  ['Never edit db/seed', 'Never edit db/migrations'],
  ['Never edit db/seed', 'Never delete db/seed'],
  ['Never use npm', 'Never use yarn'],
  ['Never use npm', 'Use pnpm'],
  ['Use pnpm', 'Use uv'],
  ['Frontend: use pnpm', 'Backend: use npm'],
  ['Never push to main', 'Always push to your branch'],
  ['Never commit without running the tests', 'Always commit'],
  ['Run lint before the tests', 'Run the tests before lint'],
  ['Never edit `a/b` unless asked', 'Never edit `a/b`'],
  ['Never edit `db/a`', 'Never edit `db/b`'],
  ['Step 1', 'Step 2'],
  ['Jest', 'Vitest'],
  ['Tests (do not delete): `a.py`', 'Tests (do not delete): `b.py`'],
  ['Never commit', 'Commits'],
  ['', ''],
];

describe('two rules', () => {
  for (const [a, b, relation] of PAIRS) {
    it(`${relation ?? 'unrelated'}: "${a}" and "${b}"`, () => {
      assert.deepEqual([relationOf(a, b), relationOf(b, a)], [relation, relation]);
    });
  }
});

describe('an index of rules', () => {
  const RULES = {
    listing: '`make test` - Run the tests',
    tests: 'Run the tests before you finish.',
    seed: 'Never edit `db/seed` or `vendor/lib`.',
    any: 'No `any`.',
    pnpm: 'Use pnpm.',
    log: 'Always update the changelog.',
    main: 'Never push to main.',
    force: 'Never force-push.',
    japanese: '必ずリントを実行する',
    heading: 'Running Tests',
    files: 'Do not create new files.',
    description: 'The tests are in `test/`.',
  };
  const index = new RuleIndex(Object.entries(RULES).map(([name, text]) => [text, name] as const));

  it('finds those that already say it, and those that say the opposite', () => {
    assert.deepEqual(index.related('Do not touch db/seed'), { same: ['seed'], contradicts: [] });
    assert.deepEqual(index.related('Do not touch db/seed or docs/'), { same: [], contradicts: [] });
    assert.deepEqual(index.related('Use yarn'), { same: [], contradicts: ['pnpm'] });
  });

  const MISSES: [words: string, rule?: keyof typeof RULES][] = [
    ['said done without running the tests', 'tests'],
    ["Didn't run tests", 'tests'],
    ['Modified db/seed/rooms.sql', 'seed'],
    ['deleted db/seed', 'seed'],
    ['used any again', 'any'],
    ['Ran npm install', 'pnpm'],
    ['Forgot to update the CHANGELOG', 'log'],
    ['pushed straight to main', 'main'],
    ['force pushed my branch', 'force'],
    ['リントを実行しなかった', 'japanese'],
    ['Ran the tests in the wrong folder'],
    ['Ran the tests but did not read the output'],
    ['Did not edit db/seed'],
    ['Read db/seed'],
    ['Added a new dependency'],
    ['Did not add any docs'],
    ['Updated the changelog twice'],
    ['Said that the npm page was down'],
  ];
  for (const [words, rule] of MISSES) {
    it(`finds ${rule ?? 'no rule'} broken by: ${words}`, () => assert.equal(index.about(words), rule));
  }
});
