import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readJournal } from '../../src/changes/journal';
import { undo } from '../../src/changes/undo';
import { readAccepted } from '../../src/config/accepted';
import { readConfig } from '../../src/config/read-config';
import { logMiss } from '../../src/misses/log-miss';
import { readOverview } from '../../src/overview/overview';
import { misslogHome } from '../../src/project/project';
import { recover } from '../../src/project/recover';
import { approve } from '../../src/proposals/decide';
import { findProposal } from '../../src/proposals/proposals';
import { installRuntime } from '../../src/setup/runtime';
import { applySetUp, planSetUp } from '../../src/setup/set-up';
import { RUNNING } from '../evals/running';
import { kiroRuns } from '../support/hooks';
import { CLI, Scratch } from '../support/scratch';
import { SEED } from '../support/set-up';
import { type Aftermath, callsOf, contentsOf, runRounds, runWith } from './rounds';

const LOG = 'docs/failure-log.md';
const TABLE = `| # | Request | What happened | Times | Fix direction |
|---|---|---|---|---|
| 1 | Tidy up | The agent deleted ${SEED} | 2 | Never touch db/seed |
`;
const { host } = RUNNING;

/** After the next start, all files are the old or all are the new, as the exit code has said. Gives which. */
async function isWhole({ scratch, old, fresh, exitCode, output }: Aftermath): Promise<boolean> {
  await recover(scratch.project);
  const isNew = isDeepStrictEqual(contentsOf(scratch), fresh);
  if (!isNew) assert.deepEqual(contentsOf(scratch), old);
  if (exitCode === 0) assert.ok(isNew);
  if (output.includes('Nothing was changed')) assert.ok(!isNew);
  return isNew;
}

describe('a fault while logging a miss', function () {
  this.timeout(300_000);
  const LOGS: Record<string, (scratch: Scratch) => unknown> = {
    'a new log': () => undefined,
    'a log that gains columns': (scratch) => scratch.write({ [LOG]: TABLE }),
    'a log with CRLF and a byte order mark': (scratch) =>
      scratch.write({ [LOG]: `\uFEFF${TABLE.replaceAll('\n', '\r\n')}` }),
    'a log in UTF-16': (scratch) => scratch.write({ [LOG]: Buffer.from(`\uFEFF${TABLE}`, 'utf16le') }),
    'a log without a table': (scratch) => scratch.write({ [LOG]: '# Notes\n\nNothing yet.' }),
    'a log behind a symlink': (scratch) =>
      symlinkSync('../misses.md', scratch.write({ 'misses.md': TABLE, 'docs/other.md': '' }).path(LOG)),
  };
  for (const [name, makeLog] of Object.entries(LOGS)) {
    it(`leaves ${name} old or new, and free for the next`, () =>
      runRounds(
        {
          prepare() {
            const scratch = Scratch.folder({ '.git/HEAD': 'ref: refs/heads/main\n' });
            makeLog(scratch);
            return scratch;
          },
          args: ['log', 'It skipped a test', '--date', '2027-01-04'],
          async recover(aftermath) {
            const { scratch, fresh } = aftermath;
            if (await isWhole(aftermath)) await logMiss(scratch.project, LOG, { what: 'Another' });
            else {
              await logMiss(scratch.project, LOG, { what: 'It skipped a test', date: '2027-01-04' });
              assert.deepEqual(contentsOf(scratch), fresh);
            }
          },
        },
        { kill: 8, ENOSPC: 1, EROFS: 1, EACCES: 1 },
      ));
  }

  it('keeps the log when the system takes only a part of a write', async () => {
    const scratch = Scratch.folder({ [LOG]: TABLE + '\nProse.\n'.repeat(2000) });
    const old = contentsOf(scratch);
    const limited = ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI, 'log', 'It skipped'];
    const { exitCode, stderr } = await scratch.run('/bin/sh', limited);
    assert.match(stderr, /^misslog: Cannot write .*failure-log\.md: .*Nothing was changed\.$/);
    assert.deepEqual([exitCode, contentsOf(scratch)], [2, old]);
  });
});

describe('a fault while changing the harness', function () {
  this.timeout(300_000);
  let template: Scratch;
  before(() => {
    template = Scratch.repository({
      [LOG]: TABLE,
      [SEED]: 'insert into rooms values (1);\n',
      'CLAUDE.md': '# Rules\n',
      '.claude/settings.json': { model: 'sonnet' },
      '.kiro/steering/product.md': '# Rooms\n',
    });
  });
  const approveFirst = ({ project }: Scratch) =>
    approve(project, host, async () => findProposal(await readOverview(project), '1'));

  /** The journal and the accepted config stand or fall with the files. */
  async function assertRecorded(aftermath: Aftermath, plansIfNew: number): Promise<boolean> {
    const [isNew, { project }] = [await isWhole(aftermath), aftermath.scratch];
    assert.equal(readJournal(project).length, isNew ? plansIfNew : 1 - plansIfNew);
    assert.deepEqual(readAccepted(project).guards, readConfig(project).guards);
    return isNew;
  }

  it('leaves an approval whole or absent, and one that can be undone', async () => {
    await installRuntime(host);
    await runRounds(
      {
        prepare: () => template.copy(),
        args: ['approve', '1'],
        async recover(aftermath) {
          const { scratch, old, fresh } = aftermath;
          const isApproved = await assertRecorded(aftermath, 1);
          await (isApproved ? undo(scratch.project) : approveFirst(scratch));
          assert.deepEqual(contentsOf(scratch), isApproved ? old : fresh);
        },
      },
      { kill: 30, ENOSPC: 2, EROFS: 2, EACCES: 2 },
    );
  });

  it('leaves an undo whole or absent', async () => {
    const approved = template.copy();
    await approveFirst(approved);
    await runRounds(
      {
        prepare: () => approved.copy(),
        args: ['undo'],
        async recover(aftermath) {
          if (!(await assertRecorded(aftermath, 0))) await undo(aftermath.scratch.project);
          assert.deepEqual(contentsOf(aftermath.scratch), aftermath.fresh);
        },
      },
      { kill: 34, ENOSPC: 1, EROFS: 1, EACCES: 1 },
    );
  });

  it('leaves a first set-up whole or absent, and the runtime ready to be completed', () =>
    runRounds(
      {
        prepare() {
          rmSync(misslogHome(), { recursive: true, force: true });
          return template.copy();
        },
        args: ['init', '--yes', '--agents', 'kiro'],
        async recover(aftermath) {
          const { scratch, fresh } = aftermath;
          await assertRecorded(aftermath, 1);
          const choices = { agents: ['kiro'], checks: [], local: false };
          await applySetUp(scratch.project, await planSetUp(scratch.project, choices), host);
          assert.deepEqual(contentsOf(scratch), fresh);
          assert.equal((await kiroRuns(scratch, 'misslog uninstall')).exitCode, 2);
        },
      },
      { kill: 2, ENOSPC: 1 },
    ));

  it('is taken back by the next command, even one that only lists', async () => {
    await installRuntime(host);
    const at = callsOf(template.copy(), ['approve', '1']).findIndex((call) => /^rename .*accepted/.test(call)) + 1;
    const scratch = template.copy();
    runWith({ kind: 'kill', at }, scratch, ['approve', '1']);
    assert.notDeepEqual(contentsOf(scratch), contentsOf(template));
    const { misses } = await scratch.json<{ misses: { mechanisms: string[] }[] }>('misses');
    assert.deepEqual([misses[0]?.mechanisms, contentsOf(scratch)], [[], contentsOf(template)]);
  });
});
