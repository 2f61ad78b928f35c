import assert from 'node:assert/strict';
import type { Candidate } from '../../src/setup/candidate';
import { placeAfterTrial, type Trial, tryCheck } from '../../src/setup/try-checks';
import { Scratch } from '../support/scratch';

const related = { run: 'jest --findRelatedTests {files}', files: ['**/*.ts'] };
const candidate = (run: string): Candidate => ({ id: 'tests', check: { run, on: ['stop'], cwd: 'web' }, related });

function trial(run: string, slowSeconds?: number, signal = new AbortController().signal): Promise<Trial> {
  return tryCheck(Scratch.repository({ 'web/app.ts': '' }).project, candidate(run), signal, slowSeconds);
}

describe('trying a check', () => {
  const quick: [run: string, outcome: RegExp][] = [
    ['test -f app.ts', /^passed in/],
    ['test -e {files}', /^passed in/],
    ['echo broken; exit 1', /^failed in/],
    ['no-such-program', /^did not start/],
  ];
  for (const [run, outcome] of quick) {
    it(`says how "${run}" went, and leaves it where it was`, async () => {
      const tried = await trial(run);
      assert.match(tried.outcome, outcome);
      assert.deepEqual(placeAfterTrial(tried, true), [candidate(run)]);
    });
  }

  it('ends a slow one and moves it to CI, with its related tests at stop if they are wanted', async () => {
    const tried = await trial('sleep 600', 0.1);
    assert.equal(tried.outcome, 'takes over 0.1 s, so it is left to CI');
    const inCi = { id: 'tests', check: { run: 'sleep 600', on: ['ci'], cwd: 'web', timeout: 1800 } };
    assert.deepEqual(placeAfterTrial(tried, false), [inCi]);
    assert.deepEqual(placeAfterTrial(tried, true), [
      inCi,
      { id: 'related-tests', check: { ...related, on: ['stop'], cwd: 'web' } },
    ]);
  });

  it('does not call a cancelled one slow', async () => {
    assert.equal((await trial('sleep 600', undefined, AbortSignal.abort())).slow, false);
  });
});
