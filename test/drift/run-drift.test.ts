import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { describeRun } from '../../src/drift/describe-run';
import { HISTORY_PATH } from '../../src/drift/history-file';
import { readDriftHistory } from '../../src/drift/read-history';
import { runDrift } from '../../src/drift/run-drift';
import { Scratch } from '../support/scratch';
import { CONFIG, drift, measuresIn, shown, signal, take } from './measuring';

describe('a drift run', () => {
  it('needs no set-up, adds one line, and exits 1 with what got worse', async () => {
    const scratch = Scratch.repository({ 'README.md': '[a](a.md)\n' });
    await drift(scratch, -365 * 20);
    const before = scratch.read(HISTORY_PATH);
    assert.match(before, /dead-code: not measured \(knip is not installed\);.* stale-docs: 1;/);

    const { exitCode, stdout } = await scratch.write({ 'README.md': '[b](b.md)\n\n[a](a.md)\n' }).misslog('drift');
    assert.equal(exitCode, 1);
    assert.match(
      stdout,
      /^Stale docs got worse\.\n✗ Stale docs: 2, from 1 on .*\n {2}README\.md:1: The link to b\.md .*\n\? Dead/,
    );
    assert.match(scratch.read(HISTORY_PATH).slice(before.length), /^\|.* stale-docs: 2;.*\n$/);
  });

  it('holds the whole tree to the guards, and runs the scheduled checks', async () => {
    const scratch = Scratch.repository({
      'src/a.js': 'console.log(1);\n',
      [CONFIG]: {
        guards: {
          quiet: { kind: 'content', paths: ['src/**'], match: 'console', mode: 'observe' },
          seed: { kind: 'paths', paths: ['src'] },
        },
        checks: { nightly: { run: 'test ! -e broken', on: ['schedule'] }, other: { run: 'touch ran' } },
        drift: { duplicates: { off: true }, typo: {}, wrong: { better: 'less' } },
      },
    });
    const { measures } = await drift(scratch, 1);
    assert.deepEqual(
      measures.filter(({ value }) => value !== null).map(({ id, value }) => [id, value]),
      [
        ['guard/quiet', 1],
        ['check/nightly', 0],
      ],
    );
    assert.deepEqual(
      measures.filter(({ id }) => /duplicates|typo|wrong/.test(id)).map(({ reason }) => reason),
      ['its entry in the config has no "run"', 'its entry in the config has an error'],
    );
    const { worse } = await drift(
      scratch.write({ 'src/b.js': 'console.log(2);\n', broken: '' }),
      2,
      'quiet',
      'nightly',
    );
    assert.deepEqual(
      worse.map(({ findings }) => findings.map(({ path }) => path)),
      [['src/b.js'], [null]],
    );
    assert.ok(!scratch.has('ran'));
  });

  it('does not call a finding new where it never saw the earlier run', async () => {
    const scratch = Scratch.repository({ 'README.md': '[a](a.md)\n' });
    await drift(scratch, 1, 'stale-docs');
    rmSync(scratch.project.worktreeState, { recursive: true });
    const [worse] = (await drift(scratch.write({ 'more.md': '[b](b.md)' }), 2, 'stale-docs')).worse;
    assert.deepEqual([worse?.isOnlyNew, worse && shown(worse).length], [false, 2]);
  });

  it('follows the direction of a printed number, across a run that failed', async () => {
    const scratch = Scratch.folder({
      [CONFIG]: { drift: { cover: { run: 'cat number', better: 'higher' } } },
      number: '80',
    });
    await drift(scratch, 1, 'cover');
    rmSync(scratch.path('number'));
    assert.deepEqual((await drift(scratch, 2, 'cover')).worse, []);
    const { worse } = await drift(scratch.write({ number: '79.5' }), 3, 'cover');
    assert.deepEqual(
      worse.map(({ from, to }) => [from, to]),
      [[80, 79.5]],
    );
    assert.deepEqual(
      readDriftHistory(scratch.project).series[0]?.points.map(({ value }) => value),
      [80, null, 79.5],
    );

    const printed = {
      'step 1\n  12 file2.txt\r\n\n': 12,
      'Size: 1,200kB.': 1200,
      'v1.2.3 at 10:30: -0.5': -0.5,
      '3 of 4': null,
      '': null,
      '1,5': null,
    };
    for (const [number, value] of Object.entries(printed))
      assert.equal((await take(scratch.write({ number }), 'cover')).value, value, number);
  });

  it('reads a history line with no-break spaces', () => {
    const line = '| 2027-01-01 | - | my size: 1; other: not measured |\n'.replaceAll(' ', '\u00A0');
    const { project } = Scratch.folder({ [HISTORY_PATH]: line });
    assert.deepEqual(
      readDriftHistory(project).series.map(({ id }) => id),
      ['my size', 'other'],
    );
  });

  it('takes no 0 from a pipe whose tool is missing or fails', async () => {
    const runs = {
      missing: 'no-such-tool',
      unread: 'cat absent',
      crashed: 'node -e "nothing()"',
      quiet: 'echo "0 errors" >&2',
    };
    const measures = Object.entries(runs).map(([id, run]) => [id, { run: `(${run}) | wc -l` }] as const);
    const scratch = Scratch.folder({ [CONFIG]: { drift: Object.fromEntries(measures) } });
    for (const [id] of measures) assert.equal((await take(scratch, id)).value, id === 'quiet' ? 0 : null, id);
  });

  it("shows a failed tool's error, and neither its chatter nor its stack", async () => {
    const log = `${'Reading\n'.repeat(9)}Error: no compiler\n${'    at load (tool.js:1:1)\n'.repeat(200)}`;
    const scratch = Scratch.folder({ log, [CONFIG]: { drift: { size: { run: 'cat log; false' } } } });
    const lines = describeRun(await drift(scratch, 1, 'size'), false).map(({ text }) => text);
    assert.deepEqual(lines.slice(2, -1), ['  Error: no compiler']);
  });

  it('keeps its line where the list of known findings is damaged', async () => {
    const scratch = Scratch.folder({ 'README.md': '[a](a.md)\n' });
    scratch.write({ [`${scratch.project.worktreeState}/drift-findings.json/a-folder`]: '' });
    await drift(scratch, 1, 'stale-docs');
    assert.equal(readDriftHistory(scratch.project).runs, 1);
  });

  it('adds no line when it is cancelled, and runs nothing in an untrusted folder', async () => {
    const scratch = Scratch.folder({ [CONFIG]: { drift: { slow: { run: 'touch ran; sleep 600' } } } });
    const [measures, control] = [measuresIn(scratch, 'slow'), new AbortController()];
    await assert.rejects(runDrift({ ...scratch.project, trusted: false }, measures, { signal }), /not trusted/);
    assert.ok(!scratch.has('ran'));
    const onProgress = () => setImmediate(() => control.abort(new Error('Cancelled.')));
    await assert.rejects(runDrift(scratch.project, measures, { signal: control.signal, onProgress }), /Cancelled/);
    assert.ok(!scratch.has(HISTORY_PATH));
  });
});
