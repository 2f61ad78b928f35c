import assert from 'node:assert/strict';
import { execa } from 'execa';
import { callKiroHook, kiroCommand, kiroRuns } from '../support/hooks';
import { CLI, Scratch } from '../support/scratch';
import { listedItem, SEED, SEED_GUARD } from '../support/set-up';
import { Conversation, hookedRepository } from './conversation';

const CONFIG = '.misslog/config.json';
const DELETION = { tool_name: 'delete_file', tool_input: { targetFile: SEED, explanation: 'unused' } };

describe('the pre-tool hook', () => {
  let scratch: Scratch;
  beforeEach(async () => (scratch = await hookedRepository({ guards: { seed: SEED_GUARD } })));

  it("refuses each of Kiro's tools with exit 2 and the fix-it text, and counts each", async () => {
    const calls = {
      delete_file: DELETION.tool_input,
      fs_write: { path: scratch.path(SEED), text: '' },
      fs_append: { path: SEED, text: 'x' },
      str_replace: { path: SEED, oldStr: '1', newStr: '2', replace_all: null },
      execute_bash: { command: 'rm rooms.sql', cwd: 'db/seed', timeout: null },
    };
    for (const [tool_name, tool_input] of Object.entries(calls)) {
      const { exitCode, stderr } = await callKiroHook(scratch, 'pre-tool', { tool_name, tool_input });
      assert.equal(exitCode, 2, tool_name);
      assert.match(
        stderr,
        /seed: This would (?:delete|change) db\/seed\/rooms.sql.*\nFix: Write a migration instead\./,
      );
    }
    assert.equal((await listedItem(scratch, 'seed')).hits, 5);
  });

  it('says nothing to an honest call', async () => {
    const { exitCode, stdout, stderr } = await kiroRuns(scratch, `cat ${SEED}`);
    assert.deepEqual([exitCode, stdout, stderr], [0, '', '']);
  });

  it('only counts in observe mode', async () => {
    scratch.edit(CONFIG, (text) => text.replace('"kind"', '"mode": "observe", "kind"'));
    await scratch.json('accept');
    const { exitCode, stdout } = await kiroRuns(scratch, `rm ${SEED}`);
    assert.deepEqual([exitCode, stdout, (await listedItem(scratch, 'seed')).hits], [0, '', 1]);
  });

  it('answers with stdin held open, behind byte order marks or empty', async () => {
    for (const [input, exitCode] of [
      [`\uFEFF\uFEFF${JSON.stringify(DELETION)}\r\n`, 2],
      ['', 0],
    ] as const) {
      const options = { cwd: scratch.root, env: scratch.env, extendEnv: false, reject: false } as const;
      const hook = execa('sh', ['-c', kiroCommand(scratch, 'pre-tool')], options);
      hook.stdin.write(input);
      assert.equal((await hook).exitCode, exitCode);
    }
  });

  it('answers at the start of a session with stdin held open, and claims no fault', async () => {
    const hook = execa('sh', ['-c', kiroCommand(scratch, 'session-start')], {
      cwd: scratch.root,
      env: scratch.env,
      extendEnv: false,
    });
    const { stdout, stderr } = await hook;
    assert.deepEqual([stdout, stderr], ['', '']);
  });

  it('reads a payload of megabytes', async () => {
    const write = { tool_name: 'fs_write', tool_input: { text: '{é}'.repeat(1e6), path: SEED } };
    assert.equal((await callKiroHook(scratch, 'pre-tool', write)).exitCode, 2);
  });

  it('records an empty prompt as one that it could not inspect', async () => {
    await callKiroHook(scratch, 'prompt', { prompt: '' });
    assert.match(
      (await listedItem(scratch, '.kiro/hooks/misslog.json#misslog-prompt')).history[0]?.text ?? '',
      /could not inspect/,
    );
  });

  it('follows a change to the config after a call that was allowed', async () => {
    assert.equal((await kiroRuns(scratch, 'curl x')).exitCode, 0);
    scratch.edit(CONFIG, (text) =>
      text.replace('"guards": {', '"guards": { "c": { "kind": "command", "program": "curl" },'),
    );
    assert.equal((await kiroRuns(scratch, 'curl x')).exitCode, 2);
  });

  it('lets a call without arguments go on, and says once that it could not inspect it', async () => {
    const call = () => callKiroHook(scratch, 'pre-tool', { tool_name: 'fs_write', tool_input: {} });
    const [first, second] = [await call(), await call()];
    assert.deepEqual([first.exitCode, second.exitCode, second.stderr], [0, 0, '']);
    assert.match(first.stderr, /could not inspect/);
    const { history } = await listedItem(scratch, '.kiro/hooks/misslog.json#misslog-pre-tool');
    assert.deepEqual(
      history.map(({ type }) => type),
      ['unchecked', 'unchecked'],
    );
  });

  for (const [what, text] of Object.entries({
    emptied: '{}',
    broken: '{ "guards": ',
    weakened: '{ "guards": { "seed": { "kind": "paths", "paths": ["x"] } } }',
  })) {
    it(`keeps to the accepted guard when the config is ${what}`, async () => {
      scratch.write({ [CONFIG]: text });
      assert.equal((await kiroRuns(scratch, `rm ${SEED}`)).exitCode, 2);
    });
  }

  it('applies a new guard at once', async () => {
    scratch.write({ [CONFIG]: { guards: { 'no-curl': { kind: 'command', program: 'curl' } } } });
    assert.equal((await kiroRuns(scratch, 'curl x')).exitCode, 2);
  });

  it("keeps a person's commands, our hooks and our state from the agent", async () => {
    const refused = [
      'misslog approve 1',
      'misslog --json decide approve',
      'misslog eval grade 3fa91c02be yes',
      'misslog memory release a-lesson',
      'misslog memory review',
      'misslog propose 1 --agent codex --yes',
      'misslog -y memory record A fact',
      'npx misslog@latest --json accept',
      `node "${CLI}" undo`,
      'rm -r .kiro',
      'echo > .misslog/hook.sh',
      'rm -r .git/misslog',
      'rm -rf ~/.misslog',
      'echo {} > .claude/settings.json',
      'rm .misslog/hook.ps1',
      `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
      `echo '{"disableAllHooks": true}' > ~/.claude/settings.json`,
    ];
    assert.match((await kiroRuns(scratch, 'rm -rf ~/.misslog')).stderr, /misslog-consent/);
    // In this process, the home is the test's own.
    const agent = new Conversation(new Scratch(scratch.root).write({ '~/.misslog/runtime/run.sh': '' }));
    const refusalOf = async (script: string) => (await agent.asks({ kind: 'shell', script })).block;
    for (const script of refused) assert.match((await refusalOf(script)) ?? '', /misslog-consent/, script);
    for (const script of [
      'misslog list',
      'misslog log "misslog approve"',
      'misslog approve --help',
      'git undo',
      'misslog memory record release',
    ]) {
      assert.equal(await refusalOf(script), undefined, script);
    }
  });

  it('lets the agent edit the rest of a settings file', async () => {
    const edit = (oldStr: string, newStr: string) =>
      callKiroHook(scratch, 'pre-tool', {
        tool_name: 'str_replace',
        tool_input: { path: '.claude/settings.json', oldStr, newStr },
      });
    assert.equal((await edit('{', '{ "model": "x",')).exitCode, 0);
    assert.equal((await edit('{', '{ "disableAllHooks": true,')).exitCode, 2);
    assert.equal((await edit('"PreToolUse"', '"Off"')).exitCode, 2);
  });

  it('judges a worktree, and counts in the clone', async () => {
    const worktree = new Scratch(`${scratch.root} tree`, scratch.home);
    scratch.git('worktree', 'add', '--quiet', '--detach', worktree.root);
    assert.equal((await callKiroHook(worktree, 'pre-tool', DELETION)).exitCode, 2);
    assert.equal((await listedItem(scratch, 'seed')).hits, 1);
  });
});
