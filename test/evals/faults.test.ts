import assert from 'node:assert/strict';
import { readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readVersions } from '../../src/evals/arms/versions';
import { runFolder, trialFiles } from '../../src/evals/runs/store';
import { carriedRuns, writeCarried } from '../../src/evals/sharing/carried-run';
import { readSetup, writeSetup } from '../../src/evals/trials/setup';
import { runOf, storeRun } from '../support/eval-runs';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';

describe('an eval under faults', () => {
  it('does not resume from a damaged snapshot', async () => {
    const { project } = Scratch.folder();
    const files = new Map([['AGENTS.md', { kind: 'file', content: Buffer.from('Be brief.') } as const]]);
    await writeSetup(project, 'a', { flags: {}, arms: new Map([['after', files]]), starts: new Map() });
    assert.deepEqual(readSetup(project, 'a')?.arms.get('after'), files);
    const folder = path.join(runFolder(project, 'a'), 'setup');
    for (const name of readdirSync(folder).sort()) {
      writeFileSync(path.join(folder, name), 'Be');
      assert.throws(() => readSetup(project, 'a'), new RegExp(`${name} is damaged`));
    }
  });

  it('reads nothing behind a link, and refuses a huge uncommitted file', async () => {
    const scratch = Scratch.repository({ 'docs/notes': 'ours\n', '~/notes': 'private\n' });
    rmSync(scratch.path('docs'), { recursive: true });
    symlinkSync(scratch.home, scratch.path('docs'));
    assert.equal((await readVersions(scratch.project)).uncommitted.get('docs/notes'), null);
    truncateSync(scratch.write({ data: '' }).path('data'), 2 ** 28 + 1);
    await failsWith(readVersions(scratch.project), /^data is larger than 256 MB/);
  });

  it('writes a shard that can be merged, however large its texts are', async () => {
    const [scratch, run] = [Scratch.folder(), runOf({ cancel: 'P P' })];
    await storeRun(scratch.project, run);
    const [first, second] = run.trials.map((trial) => trialFiles(scratch.project, run.id, trial).diff);
    // In JSON, each of these takes six bytes.
    writeFileSync(first ?? '', '\u0001'.repeat(3e6));
    truncateSync(second ?? '', 2 ** 25);
    const diffs = carriedRuns
      .read(await writeCarried(scratch.project, run, 'shard.json'))
      ?.trials.map(({ diff }) => diff);
    assert.deepEqual([diffs?.[0]?.includes('[…]'), diffs?.[1]?.includes('larger than')], [true, true]);
  });
});
