import assert from 'node:assert/strict';
import { chmodSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { applyPlan } from '../../src/changes/journal';
import { undo } from '../../src/changes/undo';
import { planDelete, planRestore, requestToPaste } from '../../src/memories/change-memory';
import { Scratch } from '../support/scratch';
import { claudeFile, KIRO_DATABASE, kiroDatabase, tracked } from './stores';

const OWN_LINE = '- [Port](./port.md): where it listens\r\n';
const OTHERS = '# Notes\r\n- [Support](support.md)\r\n- [Deploy](deploy.md), after [the port](port.md)\r\n';

describe('changing a memory', () => {
  let scratch: Scratch;
  let [file, index] = ['', ''];
  beforeEach(() => {
    scratch = Scratch.repository();
    [file, index] = [claudeFile(scratch, 'port.md'), claudeFile(scratch, 'MEMORY.md')];
    scratch.write({ [file]: '3000\n', [index]: OTHERS + OWN_LINE });
  });

  it('deletes it with its own line of the index, which undo brings back', async () => {
    await applyPlan(scratch.project, planDelete(scratch.project, await tracked(scratch, 'port')));
    assert.deepEqual([scratch.has(file), scratch.read(index)], [false, OTHERS]);
    assert.equal((await scratch.misslog('undo', '--yes')).exitCode, 0);
    assert.deepEqual([scratch.read(file), scratch.read(index)], ['3000\n', OTHERS + OWN_LINE]);
  });

  it('restores a deleted one with the line that the index had', async () => {
    await applyPlan(scratch.project, planDelete(scratch.project, await tracked(scratch, 'port')));
    const gone = await tracked(scratch, 'port');
    assert.throws(() => planRestore(scratch.project, gone, 2), /did not exist at version 2/);
    await applyPlan(scratch.project, planRestore(scratch.project, gone, 1));
    assert.deepEqual([scratch.read(file), scratch.read(index)], ['3000\n', OTHERS + OWN_LINE]);
  });

  const remove = async () => applyPlan(scratch.project, planDelete(scratch.project, await tracked(scratch, 'port')));
  const restore = async () =>
    applyPlan(scratch.project, planRestore(scratch.project, await tracked(scratch, 'port'), 1));

  for (const item of [
    '- [Port](port.md) — hook\n  which goes on\n\n  - and on, as README.md does\n',
    '1. **[The port](<port.md> "Where")**: see also deploy.md\n',
    '* Port: `port.md`\n',
    'See port.md for more\n',
    '| [[port]] | hook |\n',
  ]) {
    it(`takes out only ${JSON.stringify(item)}, and puts it back in its place`, async () => {
      const above = '\uFEFF## Running\n\n';
      const below = [
        '  - [Deploy](deploy.md)',
        '- IMPORTANT: never deploy on Fridays; background in port.md',
        '- port.md is wrong about staging, as is',
        '  port.md: its second line',
        '- [Port](port.md), [Hosts](hosts.md)',
        '## Other\n```\n- [Port](port.md)\n```\n',
      ].join('\n');
      const others = { [claudeFile(scratch, 'deploy.md')]: 'a\n', [claudeFile(scratch, 'hosts.md')]: 'b\n' };
      scratch.write({ ...others, [index]: above + item + below });
      await remove();
      assert.equal(scratch.read(index), above + below);
      await restore();
      assert.equal(scratch.read(index), above + item + below);
    });
  }

  for (const [now, expected] of Object.entries({
    '# New\n- x\n# A\n- a\n  more\n# B\n- b\n': '# New\n- x\n# A\n- a\n  more\n@# B\n- b\n',
    '# A\n- a, reworded\n# Renamed\n- b\n': '# A\n- a, reworded\n@# Renamed\n- b\n',
    '# A\n- a': '# A\n- a\n@',
  })) {
    it(`finds its place in an index that has become ${JSON.stringify(now)}`, async () => {
      const item = '- [Port](port.md)\n  hook\n';
      scratch.write({ [index]: `# A\n- a\n${item}# B\n- b\n` });
      await remove();
      scratch.write({ [index]: now });
      await restore();
      assert.equal(scratch.read(index), expected.replace('@', item));
    });
  }

  it('keeps an item that is the only way to another memory, and adds no second one', async () => {
    const shared = '- [Port](port.md), [Hosts](hosts.md)\n';
    scratch.write({ [index]: shared, [claudeFile(scratch, 'hosts.md')]: 'a\n' });
    await remove();
    await restore();
    assert.equal(scratch.read(index), shared);
  });

  it('brings back its mode, by undo and by restoring', async () => {
    chmodSync(scratch.path(file), 0o600);
    for (const bringBack of [() => undo(scratch.project), restore]) {
      await remove();
      await bringBack();
      assert.equal(statSync(scratch.path(file)).mode & 0o777, 0o600);
    }
  });

  it('brings back a link, or its text where the target has changed', async () => {
    const target = claudeFile(scratch, '../real.md');
    rmSync(scratch.write({ [target]: '3000\n' }).path(file));
    symlinkSync('../real.md', scratch.path(file));
    await remove();
    await undo(scratch.project);
    assert.equal(readlinkSync(scratch.path(file)), '../real.md');
    await remove();
    await undo(scratch.write({ [target]: '4000\n' }).project);
    assert.deepEqual([scratch.read(file), scratch.read(target)], ['3000\n', '4000\n']);
  });

  it('restores an earlier text, but not over one that nobody has seen', async () => {
    const stale = await tracked(scratch, 'port');
    scratch.write({ [file]: '4000\n' });
    assert.throws(() => planDelete(scratch.project, stale), /has changed since it was listed/);
    const { edits } = planRestore(scratch.project, await tracked(scratch, 'port'), 1);
    assert.deepEqual(edits, [{ path: file, before: '4000\n', after: '3000\n' }]);
  });

  it("gives a request for Kiro's, and no plan", async () => {
    const see = async (content: string) =>
      tracked(
        scratch.write({ [KIRO_DATABASE]: await kiroDatabase([{ id: 'm1', title: 'Build', summary: 'How', content }]) }),
        'Build',
      );
    await see('```sh\nmake\n```\n\n## Why');
    const memory = await see('just');
    assert.throws(() => planDelete(scratch.project, memory), /Only Kiro can change/);
    assert.match(requestToPaste(scratch.project, memory, 'delete'), /^Delete your memory "Build" \(id m1\)/);
    const fields =
      'title:\n```\nBuild\n```\n\nsummary:\n```\nHow\n```\n\ncontent:\n````\n```sh\nmake\n```\n\n## Why\n````\n\nLeave why and how_to_apply empty.';
    assert.equal(
      requestToPaste(scratch.project, memory, { restore: 1 }),
      `Set these fields of your memory "Build" (id m1), word for word:\n\n${fields}`,
    );
    assert.match(
      requestToPaste(scratch.project, memory, 'edit'),
      /\n\ncontent:\n```\njust\n```\n\nChange only this: $/,
    );
    const gone = await tracked(scratch.write({ [KIRO_DATABASE]: await kiroDatabase([]) }), 'Build');
    assert.equal(
      requestToPaste(scratch.project, gone, { restore: 1 }),
      `Save a memory for all my projects with these fields, word for word:\n\n${fields}`,
    );
  });
});
