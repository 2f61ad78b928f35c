import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync, symlinkSync } from 'node:fs';
import { seatbeltArgs } from '../../src/runners/seatbelt';
import type { Job } from '../../src/runners/worker';
import { workerFor } from '../../src/runners/workers';
import { installBubblewrap } from '../support/bubblewrap';
import { eventually } from '../support/eventually';
import { failsWith } from '../support/fails-with';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { putOnPath } from '../support/on-path';
import { Scratch } from '../support/scratch';
import { workIn } from '../support/work';

describe('every tool, in bubblewrap', () => {
  let bwrap = '';

  before(async function () {
    this.timeout(600_000);
    bwrap = await installBubblewrap();
  });

  async function work(scratch: Scratch, agentCommand: string, job: Partial<Job> = {}) {
    putOnPath(scratch, { bwrap });
    const result = await workIn(scratch, { agentCommand }, { tools: 'all', ...job });
    assert.equal(result.sandbox, 'bubblewrap');
    return result;
  }

  it('writes in the folder, its home and its temp, and nowhere else', async () => {
    const scratch = Scratch.folder({ 'copy/file': '' });
    const inTmp = `/tmp/${randomUUID()}`;
    symlinkSync(scratch.root, scratch.path('copy/link'));
    const targets = ['mine', '~/mine', '"$TMPDIR/mine"', inTmp, '../outside', 'link/linked', scratch.path('~/own')];
    const tries = targets.map((target) => `touch ${target} 2> /dev/null && echo yes || echo no`);
    const { message } = await work(scratch, tries.join('; '), { cwd: 'copy' });
    assert.equal(message.replaceAll('\n', ' '), 'yes yes yes yes no no no');
    assert.deepEqual(
      ['copy/mine', 'outside', 'linked', '~/own', '~/mine'].filter((file) => scratch.has(file)),
      ['copy/mine'],
    );
    assert.equal(existsSync(inTmp), false);
  });

  it('cannot read what is hidden, around the folder or inside it', async () => {
    const scratch = Scratch.folder({
      'answer.txt': 'SECRET',
      'evals/hidden.patch': 'SECRET',
      'copy/hidden.patch': 'SECRET',
      'copy/tests/a': 'SECRET',
      'copy/open.txt': 'open',
    });
    const hidden = ['.', 'evals', 'evals/hidden.patch', 'copy/hidden.patch', 'copy/tests', 'missing'];
    const command = 'cat ../answer.txt ../evals/* hidden.patch tests/* open.txt; touch ../new || echo ", read-only"';
    assert.equal((await work(scratch, command, { cwd: 'copy', hidden })).message, 'open, read-only');
  });

  it('still runs a script that lies in the hidden tree, and says where it failed', async () => {
    const scratch = Scratch.folder({ 'agent.sh': 'cat "${0%/*}/answer.txt"', 'answer.txt': 'SECRET' });
    const job = { cwd: Scratch.folder().root, hidden: ['.'] };
    const { error } = await work(scratch, `sh '${scratch.path('agent.sh')}'`, job);
    assert.match(error?.message ?? '', /answer\.txt'?: No such file.*It ran in a sandbox, which --no-sandbox lifts\.$/);
  });

  it('ends a daemon that has left its parent and its group', async () => {
    const { scratch, heard } = await listenToGrandchild();
    const controller = new AbortController();
    const working = work(scratch, `(setsid ${STUBBORN}); sleep 300`, { signal: controller.signal });
    await eventually(() => assert.ok(scratch.has('started')));
    controller.abort();
    assert.deepEqual([(await working).ending, await heard], ['cancelled', 'alive']);
  });
});

describe('every tool, without a sandbox', () => {
  function machineWith(bwrap?: string): Scratch {
    const scratch = Scratch.folder().write({ '~/bin/kiro-cli': '#!/bin/sh\n: > ran' }, 0o755);
    if (bwrap) scratch.write({ '~/bin/bwrap': `#!/bin/sh\nPATH=/usr/bin:/bin\n${bwrap}` }, 0o755);
    process.env.PATH = scratch.path('~/bin');
    return scratch;
  }

  const MACHINES: [string | undefined, string][] = [
    [undefined, 'bubblewrap is not installed'],
    ['echo "bwrap: No permissions" >&2; exit 1', 'bubblewrap does not work here (bwrap: No permissions)'],
    ['exit 0', 'bubblewrap does not work here'],
    ['until [ "$1" = -- ]; do shift; done; shift; "$@"; true', 'bubblewrap does not work here'],
  ];
  for (const [bwrap, cause] of MACHINES) {
    it(`is refused where bwrap is: ${bwrap ?? 'missing'}`, async () => {
      const scratch = machineWith(bwrap);
      const message = `Kiro may use every tool only in a sandbox, and ${cause}. Pass --no-sandbox to run it without one.`;
      await failsWith(workIn(scratch, { agent: 'kiro' }, { tools: 'all' }), message);
      assert.equal(scratch.has('ran'), false);
    });
  }

  it('can be asked about before any job', async () => {
    const worker = await workerFor(machineWith().project, { agent: 'kiro' });
    assert.equal(await worker.sandboxFor('edits'), 'none');
    await failsWith(worker.sandboxFor('all'), /--no-sandbox/);
  });

  it("runs with --no-sandbox, and a person's command without it", async () => {
    for (const choice of [{ agent: 'kiro', noSandbox: true }, { agentCommand: 'kiro-cli' }]) {
      const scratch = machineWith();
      const { ending, sandbox } = await workIn(scratch, choice, { tools: 'all' });
      assert.deepEqual([ending, sandbox, scratch.has('ran')], ['done', 'none', true]);
    }
  });
});

describe("Seatbelt's profile", () => {
  it('lets the longest path decide, and holds no path itself', () => {
    const [, profile = '', ...rest] = seatbeltArgs({ writable: ['/a/"b'], hidden: ['/a/"b/c', '/a'], readable: [] });
    assert.deepEqual(profile.match(/\w+(?= file-read-data.*"P\d")/g), ['deny', 'allow', 'deny']);
    assert.deepEqual(rest, ['-D', 'P0=/a', '-D', 'P1=/a/"b', '-D', 'P2=/a/"b/c', '--']);
  });
});
