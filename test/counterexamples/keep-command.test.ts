import assert from 'node:assert/strict';
import type { Outcome } from '../../src/counterexamples/plan-keeping';
import { Scratch } from '../support/scratch';
import { PROPERTY_CHECK, PROPERTY_FILES, PROPERTY_TEST } from './failing-property';

describe('misslog keep', () => {
  const failing = () =>
    Scratch.repository({
      ...PROPERTY_FILES,
      '.misslog/config.json': { version: 1, checks: { tests: PROPERTY_CHECK } },
    });

  it('runs the check, asks first, keeps an input once, and can be undone', async () => {
    const scratch = failing();
    const states = async () =>
      (await scratch.json<{ counterexamples: Outcome[] }>('keep', 'tests', '--yes')).counterexamples.map(
        ({ state }) => state,
      );
    const asked = await scratch.misslog('keep');
    assert.match(asked.stdout, /^\+ {2}const n = 10;$/m);
    assert.deepEqual([asked.exitCode, scratch.git('status', '--short')], [2, '']);

    assert.deepEqual(await states(), ['kept']);
    assert.ok(scratch.read(PROPERTY_TEST).startsWith(PROPERTY_FILES[PROPERTY_TEST]));
    assert.deepEqual(await states(), ['already kept']);
    await scratch.json('undo');
    assert.equal(scratch.git('status', '--short'), '');
  });

  it('warns of a changed input, and knows that of a test with two properties again', async () => {
    const scratch = failing().edit(
      PROPERTY_TEST,
      (text) => `${text}
test('sorts', () => {
  fc.assert(fc.property(fc.nat(), (n) => n >= 0));
  fc.assert(fc.property(fc.array(fc.nat()), (xs) => xs[0] === xs.sort()[0]), { seed: 1 });
});
`,
    );
    assert.match(
      (await scratch.misslog('keep', '--yes')).stdout,
      /kept as "sorts: .*changes its input, in `xs.sort\(\)`/,
    );
    const { exitCode, stdout } = await scratch.misslog('keep', '--yes');
    assert.deepEqual([exitCode, stdout.match(/already kept/g)?.length], [0, 2]);
  });

  it('says no where nothing fails, and names a check that is not there', async () => {
    const scratch = failing().edit(PROPERTY_TEST, (text) => text.replace('n < 10', 'n >= 0'));
    const { exitCode, stdout } = await scratch.misslog('keep', '--yes');
    assert.deepEqual([exitCode, stdout], [1, 'No check failed with a counterexample.']);
    assert.match((await scratch.misslog('keep', 'lint')).stderr, /no check "lint"/);
  });
});
