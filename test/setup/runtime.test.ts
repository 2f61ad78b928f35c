import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { type Host, installRuntime, upgradeRuntime } from '../../src/setup/runtime';
import { callKiroHook, kiroRuns } from '../support/hooks';
import { CLI, type Scratch } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

describe('the hook runtime of someone who has only the extension', () => {
  const [OLD, NEW] = ['a', 'b'].map((digit) => `~/my editor/${digit.repeat(40)}`) as [string, string];
  const LISTED = [{ identifier: { id: 'misslog.misslog' } }];
  let scratch: Scratch;
  let host: Host;

  /** The PATH has what the launcher needs, and no Node. */
  const isRefused = async () => (await kiroRuns(scratch, `rm ${SEED}`, { PATH: scratch.path('~/bin') })).exitCode === 2;

  beforeEach(async () => {
    scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    rmSync(scratch.path('~/.misslog'), { recursive: true });
    for (const folder of ['~/bin', OLD]) mkdirSync(scratch.path(folder), { recursive: true });
    for (const tool of ['sh', 'grep']) {
      symlinkSync((await scratch.run('which', [tool])).stdout, scratch.path(`~/bin/${tool}`));
    }
    symlinkSync(process.execPath, scratch.path(`${OLD}/node`));
    scratch.write({ '~/extensions/extensions.json': LISTED });
    const editor = {
      extensionId: 'misslog.misslog',
      extensionsFolder: scratch.path('~/extensions'),
      userFolder: scratch.path('~/User'),
    };
    host = { version: '1.10.0', dist: path.dirname(CLI), node: scratch.path(`${OLD}/node`), editor };
    await installRuntime(host);
  });

  it("runs on the editor's Node, also after an update has moved it", async () => {
    assert.ok(await isRefused());
    renameSync(scratch.path(OLD), scratch.path(NEW));
    assert.ok(await isRefused());
  });

  it('goes inert when the last profile drops the extension', async () => {
    scratch.write({ '~/extensions/extensions.json': [], '~/User/profiles/work/extensions.json': LISTED });
    assert.ok(await isRefused());
    scratch.write({ '~/User/profiles/work/extensions.json': [] });
    assert.equal((await kiroRuns(scratch, `rm ${SEED}`)).exitCode, 0);
  });

  it('spares all but the stop hook, whose checks need them, the variables that slow Node', async () => {
    scratch.write({ '~/.misslog/runtime/hook.cjs': 'console.log(process.env.NODE_EXTRA_CA_CERTS)', 'ca.pem': '' });
    const seenAt = async (moment: 'pre-tool' | 'stop') =>
      (await callKiroHook(scratch, moment, {}, { NODE_EXTRA_CA_CERTS: 'ca.pem' })).stdout;
    assert.deepEqual([await seenAt('pre-tool'), await seenAt('stop')], ['undefined', 'ca.pem']);
  });

  it('is not replaced by an older version', async () => {
    await installRuntime({ ...host, version: '1.9.0' });
    assert.equal(scratch.read('~/.misslog/runtime/version'), '1.10.0\n');
  });

  it('is upgraded only where it is there, and gains no host by that', async () => {
    const command = { ...host, version: '1.11.0', editor: undefined };
    await upgradeRuntime(command);
    assert.equal(scratch.read('~/.misslog/runtime/version'), '1.11.0\n');
    assert.ok(!scratch.has('~/.misslog/runtime/hosts/cli.sh'));
    rmSync(scratch.path('~/.misslog'), { recursive: true });
    await upgradeRuntime(command);
    assert.ok(!scratch.has('~/.misslog'));
  });

  const FAULTS: Record<string, () => void> = {
    'is missing': () => rmSync(scratch.path('~/.misslog'), { recursive: true }),
    crashes: () => scratch.write({ '~/.misslog/runtime/hook.cjs': 'throw new Error("broken")' }),
    'exits 2 by accident': () => scratch.write({ '~/.misslog/runtime/hook.cjs': 'process.exit(2)' }),
  };
  for (const [fault, cause] of Object.entries(FAULTS)) {
    it(`lets the agent go on when it ${fault}, and says so at the start of the session`, async () => {
      cause();
      assert.match((await callKiroHook(scratch, 'session-start')).stdout, /guards and checks are off/);
      for (const ran of [await kiroRuns(scratch, `rm ${SEED}`), await callKiroHook(scratch, 'stop')]) {
        assert.deepEqual([ran.exitCode, ran.stdout], [0, '']);
      }
    });
  }

  it('lets the agent go on in a checkout without the launcher', async () => {
    rmSync(scratch.path('.misslog'), { recursive: true });
    assert.equal((await kiroRuns(scratch, `rm ${SEED}`)).exitCode, 0);
  });
});
