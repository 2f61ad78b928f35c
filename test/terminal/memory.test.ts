import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { claudeMemory } from '../support/memories';
import { Scratch } from '../support/scratch';

interface Listed {
  readonly id: string;
  readonly agent: string | null;
  readonly title: string;
  readonly content: string;
  readonly state: string;
  readonly flags: { kind: string }[];
}

async function withMemory(text: string) {
  const scratch = Scratch.repository({ '.misslog/config.json': { agents: ['claude'] }, 'CLAUDE.md': '# Rules\n' });
  const file = claudeMemory(scratch, 'dates', text);
  const list = async () => (await scratch.json<{ memories: Listed[] }>('memory', 'list')).memories;
  return { scratch, file, list, id: (await list())[0]?.id ?? '' };
}

describe('misslog memory', () => {
  it('lists a change until it is reviewed, and shows its diff', async () => {
    const { scratch, list, id } = await withMemory('Store dates in UTC.');
    await scratch.json('memory', 'review');
    claudeMemory(scratch, 'dates', 'Store dates in local time, as src/time.ts does.');
    assert.deepEqual(
      (await list()).map(({ agent, state, flags }) => [agent, state, flags[0]?.kind]),
      [['claude', 'changed', 'gone']],
    );
    assert.match(
      (await scratch.json<{ diff: string }>('memory', 'diff', id)).diff,
      /^-Store dates in UTC\.\n\+Store dates in local/m,
    );
    await scratch.json('memory', 'review', id);
    assert.equal((await list())[0]?.state, 'reviewed');
    assert.match((await scratch.misslog('memory', 'diff', id, '1', '7')).stderr, /has no version "7"\. It has 1, 2\./);
  });

  it('reviews only what an earlier command recorded, and says what waits', async () => {
    const { scratch, file, id } = await withMemory('Store dates in UTC.');
    scratch.edit(file, (text) => `${text}Unseen.\n`);
    const { stdout } = await scratch.misslog('memory', 'review', id);
    assert.match(stdout, new RegExp(`^Marked 1 memory.*\nA newer version.* still waits: misslog memory diff ${id}$`));
    const { diff } = await scratch.json<{ diff: string }>('memory', 'diff', id);
    assert.deepEqual(diff.match(/^[+-]\w.*/gm), ['+Unseen.']);
    claudeMemory(scratch, 'zones', 'Never listed.');
    const { reviewed, waiting } = await scratch.json<Record<string, string[]>>('memory', 'review');
    assert.deepEqual([reviewed, waiting?.length, waiting?.includes(id)], [[id], 1, false]);
  });

  it('shows and restores one whose deletion was reviewed', async () => {
    const { scratch, file, list, id } = await withMemory('Store dates in UTC.');
    const text = scratch.read(file);
    rmSync(scratch.path(file));
    await list();
    await scratch.json('memory', 'review');
    assert.deepEqual(await list(), []);
    assert.equal((await scratch.json<Listed>('memory', 'show', id)).content, text);
    await scratch.json('memory', 'restore', id, '1');
    assert.equal(scratch.read(file), text);
  });

  it('sets a damaged list of versions aside, and says so until it is dealt with', async () => {
    const { scratch, id } = await withMemory('Store dates in UTC.');
    const ledger = '.git/misslog/memories/versions.json';
    const damaged = scratch.edit(ledger, (text) => text.slice(0, -1)).read(ledger);
    await scratch.json('memory', 'diff', id);
    const aside = async () => /set aside as (.*\.json)/.exec((await scratch.misslog('memory', 'list')).stdout)?.[1];
    const file = (await aside()) ?? '';
    assert.equal(scratch.read(file), damaged);
    rmSync(file);
    assert.equal(await aside(), undefined);
  });

  it('deletes and restores, each with undo', async () => {
    const { scratch, file, id } = await withMemory('Store dates in UTC.');
    const text = scratch.read(file);
    await scratch.json('memory', 'delete', id);
    assert.ok(!scratch.has(file));
    await scratch.json('memory', 'restore', id, '1');
    assert.equal(scratch.read(file), text);
    await scratch.json('undo');
    assert.ok(!scratch.has(file));
    await scratch.json('undo');
    assert.equal(scratch.read(file), text);
  });

  it('promotes through a proposal that waits with the others, without a secret', async () => {
    const { scratch, list, id } = await withMemory('Store dates in UTC.\n\nIt broke the calendar.');
    await scratch.json('memory', 'promote', id, '--text', 'Log in with password=hunter2hunter2');
    await scratch.json('memory', 'promote', id);
    assert.equal(scratch.git('status', '--porcelain'), '');
    const { proposals } = await scratch.json<{ proposals: { id: string }[] }>('propose');
    assert.doesNotMatch(JSON.stringify(proposals), /hunter2/);
    await scratch.json('reject', proposals[0]?.id ?? '');
    await scratch.json('approve', proposals[1]?.id ?? '');
    assert.match(scratch.read('CLAUDE.md'), /\n- Store dates in UTC\.\n$/);
    assert.deepEqual(
      [await scratch.json('propose'), (await list())[0]?.flags[0]?.kind],
      [{ proposals: [] }, 'repeats'],
    );
    assert.match((await scratch.misslog('memory', 'promote', id)).stderr, /CLAUDE\.md:\d already says that/);
  });

  it('logs one as a miss, whose proposal follows what it says', async () => {
    const { scratch, id } = await withMemory('Never force-push.');
    await scratch.json('memory', 'log', id);
    const { proposals } = await scratch.json<{ proposals: { title: string }[] }>('propose', '1');
    assert.equal(proposals[0]?.title, 'Forbid git push --force');
  });

  it('names what it cannot find or do', async () => {
    const scratch = Scratch.repository();
    assert.match((await scratch.misslog('memory', 'diff', 'x')).stderr, /There is no memory "x"/);
    const { exitCode, stdout } = await scratch.misslog('memory', 'lst', '--json');
    assert.deepEqual([exitCode, stdout.includes("unknown command 'lst'")], [2, true]);
  });
});
