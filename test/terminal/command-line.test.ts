import assert from 'node:assert/strict';
import { dayOf } from '../../src/project/dates';
import { callKiroHook } from '../support/hooks';
import { CLI, Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem, SEED, setUpRepository } from '../support/set-up';

const MISS = `The agent deleted ${SEED}`;

describe('the command line', () => {
  it("closes the loop for Kiro's payloads, and undo opens it again", async () => {
    const scratch = await setUpRepository();
    const deletion = async () =>
      (await callKiroHook(scratch, 'pre-tool', { tool_name: 'delete_file', tool_input: { targetFile: SEED } }))
        .exitCode;
    assert.deepEqual(await scratch.json('log', MISS, '--request', 'Tidy up', '--date', '2026-03-01'), {
      id: 1,
      times: 1,
    });
    assert.deepEqual(await scratch.json('propose'), { proposals: [] });
    await scratch.json('log', '--again', '1');
    scratch.commit();

    const { proposals } = await scratch.json<{ proposals: { id: string; files: { path: string }[] }[] }>('propose');
    assert.deepEqual(
      proposals[0]?.files.map(({ path }) => path),
      ['.misslog/config.json', 'docs/failure-log.md'],
    );
    assert.equal(await deletion(), 0);

    await scratch.json('approve', proposals[0].id);
    assert.equal(await deletion(), 2);
    assert.match((await scratch.misslog('list')).stdout, /protect-rooms-sql .* caught 1/);
    const row = `| 1 | Tidy up | ${MISS} | 2 | | 2026-03-01, ${dayOf()} | protect-rooms-sql (${dayOf()}) |`;
    assert.ok(scratch.read('docs/failure-log.md').includes(row));

    await scratch.json('undo');
    assert.deepEqual([await deletion(), scratch.git('status', '--porcelain')], [0, '']);
  });

  it('counts a repeat after the approval against the mechanism', async () => {
    const scratch = await setUpRepository();
    await scratch.json('log', MISS, '--costly');
    await scratch.json('approve', '1');
    assert.equal((await listedItem(scratch, 'protect-rooms-sql')).misses, 0);
    await scratch.json('log', MISS);
    assert.equal((await listedItem(scratch, 'protect-rooms-sql')).misses, 1);
  });

  it('lists and logs with no set-up and no git', async () => {
    const scratch = Scratch.folder({ 'AGENTS.md': '' });
    assert.equal((await listedItem(scratch, 'AGENTS.md')).hits, null);
    await scratch.json('log', 'Too', 'chatty');
    assert.match((await scratch.misslog('misses')).stdout, /^#1 +1 time +Too chatty$/);
  });

  it('gives paths from the root, in whatever folder it runs', async () => {
    const scratch = await setUpRepository({ checks: { bugs: BUG_CHECK } }, { 'src/bad.js': 'BUG' });
    const { exitCode, stdout } = await scratch.run(process.execPath, [CLI, 'check', '--json'], { cwd: 'db' });
    const { ok, findings } = JSON.parse(stdout) as { ok: boolean; findings: object[] };
    assert.deepEqual([exitCode, ok], [1, false]);
    assert.deepEqual(findings, [
      { source: 'bugs', path: 'src/bad.js', line: 1, message: 'BUG', fix: BUG_CHECK.fix, severity: 'error' },
    ]);
  });

  it('passes no check that gave no verdict', async () => {
    const scratch = await setUpRepository({ checks: { fine: { run: 'true' }, gone: { run: 'no-such-tool' } } });
    assert.deepEqual(
      [(await scratch.misslog('check', 'fine')).exitCode, (await scratch.misslog('check')).exitCode],
      [0, 2],
    );
  });

  const MISTAKES: [args: string[], cause: RegExp][] = [
    [['frobnicate'], /unknown command/],
    [['log'], /Say what happened/],
    [['log', 'x', '--date', '01/02/2027'], /YYYY-MM-DD, but it is "01\/02\/2027"/],
    [['log', '--again', '7'], /no miss #7/],
    [['approve', 'x'], /no proposal "x"/],
    [['check'], /no \.misslog\/config\.json/],
  ];
  for (const [args, cause] of MISTAKES) {
    it(`exits 2 with one JSON value that names the cause: ${args.join(' ')}`, async () => {
      const scratch = Scratch.repository();
      const { exitCode, stdout } = await scratch.misslog(...args, '--json');
      assert.match((JSON.parse(stdout) as { error: string }).error, cause);
      assert.deepEqual([exitCode, scratch.git('status', '--porcelain')], [2, '']);
    });
  }

  it('starts no second log where the setting is flawed', async () => {
    const scratch = Scratch.repository({ '.misslog/config.json': { log: '../out.md' } });
    assert.match((await scratch.misslog('log', 'x')).stderr, /config.json:2: "log" must be a path inside/);
    assert.ok(!scratch.has('docs'));
  });

  it('repairs only with consent', async () => {
    const scratch = Scratch.repository({ '.cursor/rules/a.md': 'Text\n' });
    assert.equal((await scratch.misslog('repair')).exitCode, 2);
    assert.ok(scratch.has('.cursor/rules/a.md'));
    await scratch.json('repair', '--yes');
    assert.equal(scratch.read('.cursor/rules/a.mdc'), 'Text\n');
  });
});
