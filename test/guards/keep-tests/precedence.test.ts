import assert from 'node:assert/strict';
import { type Code, contains, isSyntaxError, visitAll } from '../../../src/guards/keep-tests/code/code';
import { readCode } from '../../../src/guards/keep-tests/code/read-code';

/** The text of each operation, the outermost first. */
async function operationsIn(path: string, text: string): Promise<string[]> {
  const found: Code[] = [];
  visitAll(await readCode(path, text), (code) => code.kind === 'operation' && found.push(code));
  return found.map(({ from, to }) => text.slice(from, to));
}

describe('the operands of an operator', () => {
  const GO: string[][] = [
    ['a != f(x)'],
    ['a != b.c'],
    ['a != b[0]'],
    ['!f(x)'],
    ['a || b.c && d', 'b.c && d'],
    ['a && f(x) == b', 'f(x) == b'],
    ['a < f(x) + b', 'f(x) + b'],
    ['a + f(x) * b', 'f(x) * b'],
    ['a * f(x) + b', 'a * f(x)'],
    ['-f(x) * b', '-f(x)'],
    ['(a + b) * c', 'a + b'],
    ['a - f(x) - b', 'a - f(x)'],
  ];
  for (const operations of GO) {
    it(`are found in Go's ${operations[0]}`, async () =>
      assert.deepEqual(await operationsIn('a.go', `package a\nfunc a() { g(${operations[0]}) }\n`), operations));
  }

  const PYTHON: string[][] = [
    ['not a and b', 'not a'],
    ['not a == b', 'a == b'],
    ['not (a and b)', 'a and b'],
    ['not (a or b) and c', 'not (a or b)', 'a or b'],
    ['a or b and c', 'b and c'],
  ];
  for (const operations of PYTHON) {
    it(`are found in Python's ${operations[0]}`, async () =>
      assert.deepEqual(await operationsIn('a.py', `g(${operations[0]})\n`), operations));
  }
});

describe('a syntax error', () => {
  it('is found in broken code alone', async () => {
    const isBroken = async (text: string) => contains(await readCode('a.js', text), isSyntaxError);
    assert.deepEqual([await isBroken('f(a b'), await isBroken("switch (a) { case '⚠': }")], [true, false]);
  });
});
