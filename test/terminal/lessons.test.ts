import assert from 'node:assert/strict';
import { serveEmbeddings } from '../support/embedding-server';
import { CLI, Scratch } from '../support/scratch';

interface Searched {
  memories: { id: string; agent: string | null; title: string; content: string }[];
  by: string;
}

describe('lessons and search on the command line', () => {
  it('holds what is recorded without a terminal until a person releases it', async () => {
    const scratch = Scratch.repository({ '.kiro/.keep': '' });
    const found = async () => (await scratch.json<Searched>('memory', 'search', 'invoices')).memories;
    const { path } = await scratch.json<{ path: string }>('memory', 'record', 'Round', 'each', 'invoice', '--yes');
    assert.equal(path, '.misslog/memory/quarantine/round-each-invoice.md');
    assert.deepEqual(await found(), []);

    const release = ['memory', 'release', 'round-each-invoice'];
    assert.match((await scratch.misslog(...release)).stderr, /Nothing was changed/);
    for (const name of ['CI', 'MISSLOG_UNATTENDED']) {
      const { stderr } = await scratch.run(process.execPath, [CLI, ...release, '--yes'], { env: { [name]: '1' } });
      assert.match(stderr, /Only a person may release/);
    }
    assert.match((await scratch.misslog(...release, '--yes')).stdout, /Released[^]*"misslog memory skill" adds/);
    assert.deepEqual(
      (await found()).map(({ title, agent }) => [title, agent]),
      [['Round each invoice', null]],
    );

    await scratch.json('undo', '--yes');
    assert.ok(scratch.has(path));
    await scratch.json('memory', 'skill', '--yes');
    assert.match(scratch.read('.kiro/skills/consult-lessons/SKILL.md'), /misslog memory search/);
  });

  it('refuses a secret, and prints none of it', async () => {
    const scratch = Scratch.repository();
    const { exitCode, stdout, stderr } = await scratch.misslog(
      'memory',
      'record',
      'Use DB_PASSWORD=hunter22',
      '--json',
    );
    assert.equal(exitCode, 2);
    assert.doesNotMatch(stdout + stderr, /hunter/);
    assert.ok(!scratch.has('.misslog'));
  });

  it("searches an agent's memories and the misses, by text and by meaning", async () => {
    const scratch = Scratch.repository();
    const folder = `~/.claude/projects/${scratch.root.replace(/[^a-z\d]/gi, '-')}/memory`;
    scratch.write({ [`${folder}/db.md`]: '---\nname: Local database\n---\nThe database listens on 5433.\n' });
    await scratch.json('log', 'Dropped the database');
    const { memories } = await scratch.json<Searched>('memory', 'search', 'databases');
    assert.deepEqual(memories.map(({ agent }) => agent).sort(), ['claude', null]);

    const server = await serveEmbeddings();
    const args = [CLI, 'memory', 'search', 'postgres', '--model', 'ollama:topics', '--scope', 'misses', '--json'];
    const { stdout } = await scratch
      .run(process.execPath, args, { env: { OLLAMA_HOST: server.url } })
      .finally(() => server.close());
    const near = JSON.parse(stdout) as Searched;
    assert.deepEqual([near.by, near.memories.map(({ id }) => id)], ['meaning', ['miss-1']]);
  });

  it('names a flag that it cannot use', async () => {
    const scratch = Scratch.folder();
    for (const flag of ['--scope', '--limit', '--model']) {
      const { exitCode, stderr } = await scratch.misslog('memory', 'search', 'x', flag, 'toString');
      assert.deepEqual([exitCode, stderr.includes(`${flag} must be`)], [2, true]);
    }
  });
});
