import assert from 'node:assert/strict';
import { lstatSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { applyPlan, readJournal } from '../../src/changes/journal';
import { undo } from '../../src/changes/undo';
import { readAccepted } from '../../src/config/accepted';
import { addMechanisms } from '../../src/misses/edit-log';
import { logMiss } from '../../src/misses/log-miss';
import { planFile } from '../../src/project/plan';
import { CONFIG_PATH, findProject } from '../../src/project/project';
import { fullLog, LOG, missesIn } from '../misses/sample-log';
import { Scratch } from '../support/scratch';

function change(scratch: Scratch, files: Record<string, string | null>, title = 'Change'): Promise<void> {
  const edits = Object.entries(files).flatMap(([file, text]) => planFile(scratch.project, file, () => text));
  return applyPlan(scratch.project, { title, isApproval: true, edits });
}

describe('undo', () => {
  it('reverses plans, the latest first, until none is left', async () => {
    const scratch = Scratch.folder({ a: 'one', b: 'kept' });
    await change(scratch, { a: 'two', b: null, 'new/c': 'made' }, 'First');
    await change(scratch, { a: 'three' }, 'Second');
    await change(scratch, { a: 'three' }, 'Nothing to do');
    assert.equal((await undo(scratch.project))?.title, 'Second');
    assert.equal(scratch.read('a'), 'two');
    assert.equal((await undo(scratch.project))?.title, 'First');
    assert.deepEqual([scratch.read('a'), scratch.read('b'), scratch.has('new')], ['one', 'kept', false]);
    assert.equal(await undo(scratch.project), undefined);
  });

  const wide = () => Buffer.from('\uFEFFold', 'utf16le');
  const MARKED = { 'UTF-8': Buffer.from('\uFEFFold'), 'UTF-16 LE': wide(), 'UTF-16 BE': wide().swap16() };
  for (const [encoding, bytes] of Object.entries(MARKED)) {
    it(`brings back the bytes and the mode of files in ${encoding}`, async () => {
      const scratch = Scratch.folder().write({ deleted: bytes, stripped: bytes, changed: bytes }, 0o750);
      await change(scratch, { deleted: null, stripped: 'new', changed: '\uFEFFnew' });
      assert.equal(scratch.read('stripped'), 'new');
      await undo(scratch.project);
      for (const file of ['deleted', 'stripped', 'changed'].map((name) => scratch.path(name)))
        assert.deepEqual([readFileSync(file), statSync(file).mode & 0o777], [bytes, 0o750]);
    });
  }

  it('brings back a symlink, or its text where the target has changed', async () => {
    const scratch = Scratch.folder({ same: 'old', edited: 'old', 'links/a': 'a' });
    for (const name of ['same', 'edited']) symlinkSync(`../${name}`, scratch.path(`links/${name}`));
    symlinkSync('same', scratch.path('beside'));
    await change(scratch, { 'links/same': null, 'links/edited': null, 'links/a': null, beside: null });
    await undo(scratch.write({ edited: 'by hand' }).project);
    assert.equal(readlinkSync(scratch.path('links/same')), '../same');
    assert.equal(readlinkSync(scratch.path('beside')), 'same');
    assert.ok(lstatSync(scratch.path('links/edited')).isFile());
    assert.deepEqual([scratch.read('links/edited'), scratch.read('edited')], ['old', 'by hand']);
  });

  it("leaves another worktree's plans alone", async () => {
    const scratch = Scratch.repository();
    scratch.git('worktree', 'add', '--quiet', '../second');
    await change(scratch, { a: 'made' });
    assert.equal(await undo(findProject(scratch.path('../second'))), undefined);
  });

  it('takes an approval out of the config, its acceptance and the row, and keeps later misses', async () => {
    const log = fullLog('| 1 | | A | 2 | | | |');
    const scratch = Scratch.folder({ [LOG]: log, [CONFIG_PATH]: '{ "version": 1 }' });
    await change(scratch, {
      [LOG]: addMechanisms(log, 1, [{ item: 'seed', date: '2027-01-04' }]),
      [CONFIG_PATH]: '{ "version": 1, "guards": { "seed": { "kind": "paths", "paths": ["db"] } } }',
    });
    assert.deepEqual([...readAccepted(scratch.project).guards.keys()], ['seed']);
    await logMiss(scratch.project, LOG, { again: 1 });
    await logMiss(scratch.project, LOG, { what: 'B' });
    await undo(scratch.project);
    assert.equal(scratch.read(CONFIG_PATH), '{ "version": 1 }');
    assert.equal(readAccepted(scratch.project).guards.size, 0);
    assert.deepEqual(
      missesIn(scratch.read(LOG)).map(({ times, mechanisms }) => [times, mechanisms]),
      [
        [3, []],
        [1, []],
      ],
    );
  });

  type Versions = [file: string, before: string, planned: string, edited: string];

  async function editedAfterPlan([file, before, planned, edited]: Versions): Promise<Scratch> {
    const scratch = Scratch.folder({ [file]: before });
    await change(scratch, { [file]: planned, other: 'made' });
    return scratch.write({ [file]: edited });
  }

  const KEPT: Record<string, [Versions, expected: string]> = {
    'lines around a rule': [['a.md', 'A\n', 'A\nRule\n', 'Top\nA\nRule\nEnd\n'], 'Top\nA\nEnd\n'],
    'CRLF lines': [['a.md', 'A\r\n', 'A\r\nRule\r\n', 'A\r\nRule\r\nEnd\r\n'], 'A\r\nEnd\r\n'],
    'lines in a file that had no final newline': [['a.md', 'A', 'A\nRule\n', 'B\nRule\nEnd\n'], 'B\nEnd\n'],
    'later exclusions': [['info/exclude', 'a\n', 'a\nours\n', 'a\nours\nb\n'], 'a\nb\n'],
    'a reversal by hand': [['a.sh', 'A', 'B', 'A'], 'A'],
    'another guard and a comment': [
      [CONFIG_PATH, '{}', '{ "guards": { "a": 1 } }', '{ "guards": { "a": 1, "b": 2 } } // Mine'],
      '{ "guards": { "b": 2 } } // Mine',
    ],
    'a comment beside new checks, guards and agents': [
      [
        CONFIG_PATH,
        '{ "agents": [] }',
        '{ "agents": ["kiro"], "checks": { "a": 1 }, "guards": { "b": 2 } }',
        '{ "agents": ["kiro"], "checks": { "a": 1 }, "guards": { "b": 2 } } // Mine',
      ],
      '{ "agents": [] } // Mine',
    ],
    'a setting beside new hooks': [
      ['settings.json', '{}', '{ "hooks": { "Stop": [1] } }', '{ "hooks": { "Stop": [1] }, "model": "x" }'],
      '{ "model": "x" }',
    ],
  };
  for (const [what, [versions, expected]] of Object.entries(KEPT)) {
    it(`keeps ${what}`, async () => {
      const scratch = await editedAfterPlan(versions);
      await undo(scratch.project);
      assert.deepEqual([scratch.read(versions[0]), scratch.has('other')], [expected, false]);
    });
  }

  const REFUSED: Record<string, Versions> = {
    'a reworded rule': ['a.md', 'A\n', 'A\nRule\n', 'A\nBetter rule\n'],
    'an edited guard': [CONFIG_PATH, '{}', '{ "guards": { "a": 1 } }', '{ "guards": { "a": 2 } }'],
    'a config that no longer parses': [CONFIG_PATH, '{}', '{ "guards": { "a": 1 } }', '{ "guards": { "a": 1 }'],
    'an edited script': ['a.sh', 'A\n', 'B\n', 'B\nC\n'],
  };
  for (const [what, versions] of Object.entries(REFUSED)) {
    it(`changes nothing after ${what}`, async () => {
      const scratch = await editedAfterPlan(versions);
      await assert.rejects(undo(scratch.project), /cannot be undone/);
      assert.deepEqual([scratch.read(versions[0]), scratch.has('other')], [versions[3], true]);
      assert.equal(readJournal(scratch.project).length, 1);
    });
  }
});
