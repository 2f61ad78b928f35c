import assert from 'node:assert/strict';
import { LiveReport, type Update } from '../../src/report/live-report';
import { reportReader } from '../../src/report/report';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';

describe('a live report', () => {
  it('reads nothing out of view, sends only news, and tells of a failure', async () => {
    const report = await reportReader(Scratch.folder().project, {})();
    const sent: Update[] = [];
    const world = { isInView: false, isBroken: false, reads: 0 };
    const read = () => {
      world.reads++;
      return world.isBroken ? Promise.reject(new Error('Unreadable')) : Promise.resolve(report);
    };
    const live = new LiveReport(read, { isInView: () => world.isInView, send: (update) => sent.push(update) });
    const reaches = (reads: number, updates: Update[]) =>
      eventually(() => assert.deepEqual([world.reads, sent], [reads, updates]));

    live.changed();
    assert.equal(world.reads, 0);
    world.isInView = true;
    void live.catchUp();
    await reaches(1, [{ report }]);
    live.changed();
    await reaches(2, [{ report }]);
    live.opened();
    await reaches(3, [{ report }, { report }]);
    world.isBroken = true;
    live.changed();
    await reaches(4, [{ report }, { report }, { failure: 'Unreadable' }]);
  });
});
