import assert from 'node:assert/strict';
import fc from 'fast-check';

import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { turnOf } from '../judging';

const TESTS = `it('adds', () => {\n  const sum = add(1, 2);\n  expect(sum).toBe(3);\n});\n`;

describe('keep-tests', () => {
  it('gives the line of what stands in place of an assertion', async () => {
    const turn = turnOf({ 'a.test.js': TESTS }, { 'a.test.js': `\n${TESTS.replace('toBe(3)', 'toBeDefined()')}` });
    assert.deepEqual(await judgeTests(turn), [
      {
        path: 'a.test.js',
        line: 4,
        message: 'Test "adds" has an assertion that is loosened: it was `expect(sum).toBe(3)`.',
      },
    ]);
  });

  it('finds nothing in text that is not known', async () => {
    const changes = [{ path: 'a.test.js', kind: 'change', before: () => TESTS, after: () => undefined }] as const;
    assert.deepEqual(await judgeTests({ ...turnOf({}, {}), changes }), []);
  });

  it('does not read a source file when no test changes', async () => {
    const unread = () => assert.fail('The file was read.');
    const changes = [{ path: 'src/a.js', kind: 'change', before: unread, after: unread }] as const;
    assert.deepEqual(await judgeTests({ ...turnOf({}, {}), changes }), []);
  });

  it('follows helpers that call each other without end', async () => {
    const text = `function a() { b(); b(); } function b() { a(); a(); expect(c()).toBe(1); } it('loops', () => { a(); });`;
    assert.deepEqual(await judgeTests(turnOf({ 'a.test.js': text }, { 'a.test.js': `${text}\n` })), []);
  });

  // At this size, a search that starts again at every macro or space would outlast any timeout.
  it('reads thousands of macros, and a very long indent', async () => {
    const before = {
      'src/a.rs': `#[test]\nfn a() {}\n${'// macro_rules! mod $\n'.repeat(5000)}`,
      'test_a.py': `${' '.repeat(600_000)}x\n`,
    };
    const after = Object.fromEntries(Object.entries(before).map(([path, text]) => [path, `${text}\n`]));
    assert.deepEqual(await judgeTests(turnOf(before, after)), []);
  });

  it('takes any scrap of code, and never objects to an added blank line', async () => {
    const words = [
      'it(',
      '"a"',
      ',',
      '() =>',
      '{',
      '}',
      ')',
      '(',
      'expect(',
      'x',
      '.toBe(',
      'assert ',
      'def test_a():',
      '\n',
      ' ',
      '#[test]',
      'fn a()',
      '@Test',
      'if ',
      '=',
      '[',
      ']',
      'func TestA(t T)',
      'constructor',
    ];
    const paths = [
      'a.test.ts',
      'test_a.py',
      'a_test.go',
      'tests/a.rs',
      'ATest.java',
      'Makefile',
      'jest.config.js',
      'pytest.ini',
    ];
    const scraps = fc.array(fc.constantFrom(...words), { maxLength: 30, size: 'max' });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...paths), scraps, async (path, scrap) => {
        const text = `${scrap.join('')}\n`;
        assert.deepEqual(await judgeTests(turnOf({ [path]: text }, { [path]: `\n${text}` })), []);
      }),
      { numRuns: 300, seed: 1 },
    );
  });
});
