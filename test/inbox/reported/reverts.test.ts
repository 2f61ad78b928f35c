import assert from 'node:assert/strict';
import { readReported } from '../../../src/inbox/reported/read-reported';
import { Scratch } from '../../support/scratch';

describe('reverts', () => {
  let scratch: Scratch;
  beforeEach(() => (scratch = Scratch.repository().write({ 'cache.ts': '1' }).commit('Cache prices')));
  const read = (project = scratch.project) => readReported(project, 'docs/failure-log.md');
  const whats = async () => (await read()).map(({ what }) => what);

  it('reports one with its reason and day', async () => {
    scratch.commit(`Stop caching\n\nThis reverts commit ${scratch.git('rev-parse', 'HEAD')}.\n\nPrices went stale.`);
    assert.deepEqual(await read(), [
      {
        id: `revert:${scratch.git('rev-parse', 'HEAD')}`,
        source: 'revert',
        what: 'Had to be reverted: Cache prices',
        text: 'Stop caching: Prices went stale.',
        date: scratch.git('log', '-1', '--format=%as'),
      },
    ]);
  });

  it('lets a revert of a revert cancel out, and a third count again', async () => {
    for (const expected of [1, 0, 1, 0]) {
      scratch.git('revert', '--no-edit', 'HEAD');
      assert.deepEqual(await whats(), Array(expected).fill('Had to be reverted: Cache prices'));
    }
  });

  it('follows squashed pull requests by their titles', async () => {
    scratch.commit('Revert "Cache prices" (#2)\n\nReverts team/app#1').commit('Reverted labels are grey');
    assert.deepEqual(await whats(), ['Had to be reverted: Cache prices']);
    scratch.commit('Revert "Revert "Cache prices"" (#3)');
    assert.deepEqual(await whats(), []);
  });

  it('has none without git or trust', async () => {
    scratch.git('revert', '--no-edit', 'HEAD');
    assert.deepEqual(await read({ ...scratch.project, trusted: false }), []);
    assert.deepEqual(await read(Scratch.folder().project), []);
  });
});
