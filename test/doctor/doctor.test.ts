import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { version } from '../../package.json';
import { diagnose } from '../../src/doctor/diagnose';
import { doctor, healthOf, hookRuns } from '../support/doctor';
import { AGENT_IDS, callHook, SHELL_CALLS } from '../support/payloads';
import { Scratch } from '../support/scratch';
import { listedItem, SEED_GUARD, setUpRepository } from '../support/set-up';

const SETTINGS = '.claude/settings.json';

describe('doctor', () => {
  it("sends a test call through each agent's command, and counts it as nothing", async () => {
    const scratch = await setUpRepository({ agents: AGENT_IDS, guards: { seed: SEED_GUARD } });
    const { ok, agents } = await doctor(scratch);
    assert.deepEqual(
      agents.map(({ id, installed, answers, trusted, firing }) => [id, installed, answers, trusted, firing]),
      AGENT_IDS.map((id) => [id, true, true, 'unknown', 'unknown']),
    );
    assert.deepEqual([ok, await hookRuns(scratch), (await listedItem(scratch, 'seed')).hits], [true, [], 0]);
  });

  it('sees from the history which agent really fires, and what it could not inspect', async () => {
    const scratch = await setUpRepository();
    await callHook(scratch, 'kiro', 'pre-tool', { ...SHELL_CALLS.kiro(''), tool_input: {} });
    const [kiro, claude] = (await doctor(scratch)).agents;
    assert.deepEqual([kiro?.firing, claude?.firing, claude?.lastRan], ['yes', 'unknown', null]);
    assert.match(kiro?.notes.join() ?? '', /could not inspect/);
  });

  it('names the agents that ignore root hooks when started in a subfolder', async () => {
    const { stdout } = await (await setUpRepository({ agents: AGENT_IDS })).misslog('doctor');
    assert.deepEqual(stdout.match(/^.*(?=: Started in a subfolder)/gm), [
      'Kiro',
      'Claude Code',
      'Gemini CLI',
      'Cursor',
    ]);
  });

  it('knows that Claude Code finds a local set-up from a subfolder', async () => {
    const scratch = Scratch.repository();
    await scratch.json('init', '--yes', '--local', '--agents', 'claude');
    assert.equal((await healthOf(scratch, 'claude')).ignoresRootHooks, false);
  });

  it('notices that another tool has dropped our hooks, which set-up then puts back', async () => {
    const scratch = (await setUpRepository()).write({ [SETTINGS]: { model: 'x' } });
    const { exitCode, stdout } = await scratch.misslog('doctor');
    assert.equal(exitCode, 1);
    assert.match(stdout, /Claude Code: Our hooks are missing from .*\n {2}Fix: .*misslog init/);
    assert.match((await listedItem(scratch, '.misslog/config.json')).problems[0]?.message ?? '', /put them back/);
    await scratch.json('init', '--yes');
    assert.ok((await doctor(scratch)).ok);
  });

  const FAULTS: Record<string, [cause: (scratch: Scratch) => unknown, said: RegExp]> = {
    'a missing runtime': [
      (scratch) => rmSync(scratch.path('~/.misslog'), { recursive: true }),
      /no hook runtime.*misslog accept/,
    ],
    'a missing launcher': [
      (scratch) => rmSync(scratch.path('.misslog/hook.sh')),
      /lacks .misslog\/hook.sh.*misslog init/,
    ],
    'an emptied launcher': [
      (scratch) => scratch.write({ '.misslog/hook.sh': '' }),
      /did not refuse a test call.*misslog init/,
    ],
    'a hook that crashes': [
      (scratch) => scratch.write({ '~/.misslog/runtime/hook.cjs': 'throw new Error("broken")' }),
      /test call: Error: broken.*misslog init/,
    ],
    'a settings file with a comment': [
      (scratch) => scratch.edit(SETTINGS, (text) => `// Mine.\n${text}`),
      /is broken.*Mend that file/,
    ],
    'a broken config': [(scratch) => scratch.write({ '.misslog/config.json': '{' }), /config.json:1: .*Mend it/],
  };
  for (const [name, [cause, said]] of Object.entries(FAULTS)) {
    it(`finds ${name}, and says once how to mend it`, async () => {
      const scratch = await setUpRepository({ agents: ['claude'] });
      cause(scratch);
      const { faults, agents } = await doctor(scratch);
      const [fault, ...others] = [...faults, ...agents.flatMap((agent) => agent.faults)];
      assert.match(`${fault?.message} ${fault?.mend}`, said);
      assert.deepEqual(others, []);
    });
  }

  it('says no before set-up, and cannot run without a repository', async () => {
    assert.match((await doctor(Scratch.repository())).faults[0]?.message ?? '', /not set up/);
    assert.equal((await Scratch.folder().misslog('doctor')).exitCode, 2);
  });

  it('tells of hooks that run an older version, which any command brings up to date', async () => {
    const scratch = (await setUpRepository({ guards: { seed: SEED_GUARD } })).write({
      '~/.misslog/runtime/version': '0.0.1\n',
      '~/.misslog/runtime/hook.cjs': '',
    });
    const { faults } = await diagnose({ ...scratch.project, trusted: false }, version);
    assert.deepEqual(
      faults.map(({ message }) => message),
      [`The hooks still run Misslog 0.0.1, and this is ${version}.`],
    );
    await scratch.json('misses');
    assert.equal(scratch.read('~/.misslog/runtime/version'), `${version}\n`);
    assert.notEqual(scratch.read('~/.misslog/runtime/hook.cjs'), '');
  });

  it('runs nothing in an untrusted workspace', async () => {
    const scratch = (await setUpRepository()).write({ '.misslog/hook.sh': ': > ran' });
    const { agents } = await diagnose({ ...scratch.project, trusted: false }, version);
    assert.deepEqual([...agents.map(({ answers }) => answers), scratch.has('ran')], [null, null, false]);
  });
});
