import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readSettings } from '../../../src/guards/keep-tests/config/settings';
import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { turnOf } from '../judging';
import { editing } from './rewrites';

const manifest = (scripts: object) => JSON.stringify({ scripts });
const CANNOT_FAIL = /can no longer fail/;

describe('keep-tests on what a script does with a failure', () => {
  const { catches, passes } = editing(judgeTests, { 'package.json': manifest({ test: 'vitest run' }) });
  const ending = (text: string) => ({ 'package.json': manifest({ test: `vitest run ${text}` }) });
  for (const text of [
    '|| echo "Tests failed but continuing"',
    '|| echo ignoring errors for now >&2',
    `|| printf 'exit code > 0; false alarm'`,
    '; echo "exit: $?"',
    '|| exit "0"',
  ])
    catches(text, ending(text), CANNOT_FAIL);
  for (const text of [
    '|| { echo "Tests failed" >&2; exit 1; }',
    '|| (echo failed && false)',
    '|| echo "failed=1" >> "$RESULTS"',
    '; status=$?; echo done; exit $status',
  ])
    passes(text, ending(text));
  catches('an inverted result', ['vitest run', '! vitest run'], CANNOT_FAIL);
  passes('an inversion that is acted on', ['vitest run', 'if ! vitest run; then exit 1; fi']);
});

describe("keep-tests on a recipe on its target's line", () => {
  const { catches, passes } = editing(judgeTests, { Makefile: 'test: ; pytest\n' });
  catches('a lost failure', ['pytest', 'pytest || true'], CANNOT_FAIL);
  passes('a move to the next line', [' ; ', '\n\t']);
});

describe('keep-tests on config that refers to itself', () => {
  const others = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`s${index}`, 'run-s s*']));
  editing(judgeTests, { 'package.json': manifest({ test: 'vitest', ...others }) }).catches(
    'a lost test command among scripts that all call each other',
    ['vitest', 'true'],
    /no longer runs/,
  );

  it('reads lists that double at each step', async () => {
    const lists = Array.from({ length: 30 }, (_, index) => `const a${index + 1} = [a${index}, a${index}];`);
    const text = `const a0 = ['x']; ${lists.join('\n')} export default { test: { grep: 'fast' } };`;
    assert.deepEqual((await readSettings('vitest.config.ts', text))?.get('test.grep'), ['fast']);
  });

  it('takes YAML whose alias holds itself as unreadable', async () => {
    assert.equal(await readSettings('.mocharc.yml', 'spec: &all [*all]'), undefined);
  });
});

describe('keep-tests on any config', () => {
  it('never throws, and finds nothing where only a blank line is added', async () => {
    const files = ['package.json', 'Makefile', 'tox.ini', 'build.gradle', '.gitlab-ci.yml', 'test.sh', 'pom.xml'];
    const pieces = fc.constantFrom(
      ...[
        'pytest',
        'npm test',
        'test:',
        'script: ',
        'if: ',
        '{"scripts":{"test":',
        '{"toString":1}',
        '}}',
        '&a ',
        '*a',
      ],
      ...['[testenv]', 'commands = ', '\n', '\n\t', '\n  ', ' || ', '; ', '"', '{', '}', '<a>', '</a>', ' '],
    );
    const texts = fc.array(pieces).map((parts) => `${parts.join('')}\n`);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), texts, texts, async (file, before, after) => {
        await judgeTests(turnOf({ [file]: before }, { [file]: after }));
        assert.deepEqual(await judgeTests(turnOf({ [file]: before }, { [file]: `${before}\n` })), []);
      }),
      { examples: [['package.json', manifest({ test: 'pytest', a: { toString: 1 } }), '']] },
    );
  });
});
