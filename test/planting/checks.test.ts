import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { readConfig } from '../../src/config/read-config';
import { HistoryReader } from '../../src/history/history-reader';
import { plant } from '../../src/planting/plant';
import { latestPlantings, type Planting } from '../../src/planting/planting';
import { Scratch } from '../support/scratch';

const CART = `export function shipping(total) {
  return total >= 100 ? free : paid;
}
export function gift(total) {
  if (total > 500) console.log('gift');
}
export function tax(total) {
  if (total === 0) console.log('none');
}
const [free, paid] = ['free', 'paid'];
`;

const TEST = `import assert from 'node:assert';
import * as cart from '../src/cart.js';
assert.equal(cart.shipping(500), 'free');
cart.tax(1);
`;

describe('planting bugs for a check', () => {
  let scratch: Scratch;
  const verdicts = ({ breaks }: Planting) =>
    breaks.map(({ outcome, what, line }) => `${outcome}: ${what}, line ${line}`);

  async function tried(id: string, check: object): Promise<Planting> {
    scratch.write({ '.misslog/config.json': { version: 1, checks: { [id]: check } } });
    const [result] = await plant(scratch.project, [id], { signal: new AbortController().signal });
    return result ?? assert.fail();
  }

  before(() => {
    scratch = Scratch.repository({
      'package.json': { type: 'module', scripts: { test: 'node test/cart.test.js' } },
      'src/cart.js': CART,
      'test/cart.test.js': TEST,
    });
  });

  it('tells a caught break from a missed one, and records the result', async () => {
    const result = await tried('tests', { run: `node '${scratch.path('test/cart.test.js')}'` });
    assert.deepEqual(verdicts(result), [
      'caught: a flipped comparison, line 2',
      'missed: a flipped comparison, line 8',
      'missed: a changed constant, line 2',
    ]);
    assert.match(result.breaks[0]?.diff ?? '', /^- {2}return total >= 100.*\n\+ {2}return total < 100/m);
    const { outcome, caught, missed } =
      latestPlantings(await new HistoryReader(scratch.project).read(), readConfig(scratch.project)).get('tests') ?? {};
    assert.deepEqual({ outcome, caught, missed }, { outcome: 'partly', caught: 1, missed: 2 });
    assert.equal(scratch.git('status', '--porcelain'), '?? .misslog/');
  });

  it('counts only the lines that the check reaches', async () => {
    const result = await tried('tests', { run: 'grep -rq "^  if (total > 500) " src' });
    assert.deepEqual(verdicts(result), ['caught: a flipped comparison, line 5', 'caught: a changed constant, line 5']);
    assert.equal(result.outcome, 'caught');
    assert.match(result.notes.join(), /does not reach them: src\/cart.js:2 and src\/cart.js:8/);
  });

  it('shows that a check cannot fail', async () => {
    const muted = await tried('syntax', { run: 'node --check src/cart.js || true' });
    assert.deepEqual(verdicts(muted), ['missed: a syntax error, line 12']);
    const empty = await tried('tests', { run: 'mkdir none && cd none && node --test' });
    assert.deepEqual([empty.outcome, empty.summary], ['missed', 'It ran no test, so it catches nothing.']);
  });

  it('takes no timeout, missing tool or failure of its own for a catch', async () => {
    const stopped = await tried('syntax', { run: 'git diff --quiet || no-such-tool' });
    assert.deepEqual(verdicts(stopped), ['unknown: a syntax error, line 12']);
    const summaries = [
      [{ run: 'sleep 60', timeout: 0.1 }, /timed out after 0.1 s/],
      [{ run: 'echo no database; false' }, /fails in an untouched scratch copy: no database/],
      [{ run: 'mkdir -p .git/misslog && mkdir .git/misslog/once' }, /also fails by itself/],
      [{ run: 'true', files: ['*.md'] }, /covers no code/],
    ] as const;
    for (const [check, summary] of summaries) {
      const result = await tried('syntax', check);
      assert.equal(result.outcome, 'unknown');
      assert.match(result.summary, summary);
    }
  });

  it('counts only new findings of a check that already fails', async () => {
    const result = await tried('lint', { run: '! grep -Hn -e gift -e debugger {files}' });
    assert.deepEqual(verdicts(result), [
      'unknown: an unused variable, line 12',
      'caught: a debugger statement, line 12',
    ]);
  });

  it('stops on cancel, and leaves no copy', async () => {
    scratch.write({ '.misslog/config.json': { version: 1, checks: { tests: { run: 'sleep 60' } } } });
    const cancel = new AbortController();
    const onProgress = (_done: number, _total: number, step: string) => step === 'tests: untouched' && cancel.abort();
    await assert.rejects(plant(scratch.project, [], { signal: cancel.signal, onProgress }), { name: 'AbortError' });
    assert.deepEqual(
      readdirSync(tmpdir()).filter((name) => name.startsWith('misslog-copy-')),
      [],
    );
    await assert.rejects(plant(scratch.project, ['nope'], cancel), /No check or guard is named "nope"/);
  });
});
