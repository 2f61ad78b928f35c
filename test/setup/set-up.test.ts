import assert from 'node:assert/strict';
import { lstatSync, symlinkSync } from 'node:fs';
import { doctor } from '../support/doctor';
import { kiroRuns } from '../support/hooks';
import { AGENT_IDS } from '../support/payloads';
import { CLI, Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';
const OWN_HOOK = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "./mine.sh" }] }';
const OWN_SETTINGS = `{\r\n\t"model": "x",\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t${OWN_HOOK}\r\n\t\t]\r\n\t}\r\n}\r\n`;

interface Done {
  agents: string[];
  checks: string[];
  files: object[];
  notes: string[];
}

describe('set-up', () => {
  it('still finds the checks after a first approval, whose undo then leaves them running', async () => {
    const scratch = Scratch.repository({ 'db/a.sql': '', 'package.json': { scripts: { test: 'true' } } });
    await scratch.json('log', 'The agent deleted db/a.sql', '--costly');
    await scratch.json('approve', '1', '--yes');
    assert.deepEqual((await scratch.json<Done>('init', '--yes', '--no-trial')).checks, ['tests']);

    await scratch.json('undo', '1', '--yes');
    assert.doesNotMatch(scratch.read('.misslog/config.json'), /a\.sql/);
    assert.match(scratch.read('.misslog/config.json'), /npm test/);
    assert.ok(scratch.has('.misslog/hook.sh'));
  });

  it('finds the agents and checks in use, and writes no path of this machine', async () => {
    const scratch = Scratch.repository({
      '.kiro/steering/a.md': '',
      'package.json': { scripts: { test: 'echo > ../ran' } },
    });
    const { agents, checks } = await scratch.json<Done>('init', '--yes');
    assert.deepEqual([agents, checks, scratch.has('../ran')], [['kiro'], ['tests'], true]);

    const written = scratch.commit().git('show');
    for (const local of [scratch.root, scratch.home, process.execPath]) assert.ok(!written.includes(local));
  });

  it('shows its plan, and neither runs nor changes anything, without consent', async () => {
    const scratch = Scratch.repository({ 'package.json': { scripts: { test: 'echo > ran' } } });
    const { exitCode, stdout, stderr } = await scratch.misslog('init');
    assert.equal(exitCode, 2);
    assert.match(stdout, /\+\+\+ b\/.misslog\/config.json/);
    assert.match(stderr, /--yes/);
    assert.deepEqual([scratch.git('status', '--porcelain'), scratch.has('~/.misslog')], ['', false]);
  });

  it("merges into the user's hooks, is the same twice, and leaves them byte for byte when uninstalled", async () => {
    const scratch = Scratch.repository({ [SETTINGS]: OWN_SETTINGS, 'docs/failure-log.md': '# Log\n' });
    await scratch.json('init', '--yes', '--agents', 'claude,kiro');
    assert.ok(scratch.read(SETTINGS).includes(OWN_HOOK));
    assert.doesNotMatch(scratch.read(SETTINGS), /[^\r]\n/);
    assert.deepEqual((await scratch.json<Done>('init', '--yes')).files, []);

    await scratch.json('uninstall');
    assert.equal(scratch.git('status', '--porcelain', '-uall'), '?? .misslog/config.json');
  });

  it('gives back even the empty lists that it filled', async () => {
    const scratch = Scratch.repository({ '.cursor/hooks.json': { hooks: { stop: [] } }, '.gemini/settings.json': {} });
    await scratch.json('init', '--yes', '--agents', AGENT_IDS.join());
    await scratch.json('uninstall');
    assert.equal(scratch.git('status', '--porcelain', '-uall'), '?? .misslog/config.json');
  });

  it('says what each agent needs before it runs hooks', async () => {
    const { notes } = await Scratch.repository().json<Done>('init', '--yes', '--agents', AGENT_IDS.join());
    assert.match(notes.pop() ?? '', /^No checks were set up/);
    assert.deepEqual(
      notes.map((note) => note.split(' ')[0]),
      ['Codex', 'Gemini', 'Copilot'],
    );
  });

  it("keeps every agent's hooks out of git with --local, and says when that hides a file of the user's", async () => {
    const scratch = Scratch.repository().write({ '.gemini/settings.json': { model: 'x' } });
    const { notes } = await scratch.json<Done>('init', '--yes', '--local', '--agents', AGENT_IDS.join());
    assert.equal(scratch.git('status', '--porcelain', '-uall'), '');
    assert.match(notes.join(), /git will ignore all of .gemini\/settings.json/);
    assert.ok((await doctor(scratch)).ok);
  });

  it('says why --local cannot work for an agent whose only hook file is tracked', async () => {
    const scratch = Scratch.repository({ '.codex/hooks.json': { hooks: {} } });
    const { exitCode, stderr } = await scratch.misslog('init', '--yes', '--local');
    assert.deepEqual([exitCode, scratch.has('.misslog')], [2, false]);
    assert.match(stderr, /tracks .codex\/hooks.json.*Codex has no hook file for one clone alone/);
  });

  it('writes through a symlinked settings file', async () => {
    const scratch = Scratch.repository({ 'shared.json': {}, '.claude/.keep': '' });
    symlinkSync('../shared.json', scratch.path(SETTINGS));
    await scratch.json('init', '--yes');
    assert.ok(lstatSync(scratch.path(SETTINGS)).isSymbolicLink());
    assert.match(scratch.read('shared.json'), /PreToolUse/);
  });

  it('keeps all of our files out of git with --local, the log and written rules too', async () => {
    const scratch = Scratch.repository({ [SETTINGS]: OWN_SETTINGS, 'AGENTS.md': 'Be brief.\n' });
    await scratch.json('init', '--yes', '--local', '--agents', 'kiro,claude');
    await scratch.json('log', 'Wrote far too many comments', '--costly');
    await scratch.json('approve', '1');
    assert.equal(scratch.git('status', '--porcelain', '-uall'), '');
    assert.match(scratch.read('.claude/settings.local.json'), /PreToolUse/);
    assert.match(scratch.read('.claude/rules/lessons.md'), /too many comments/);
  });

  it('moves between this clone alone and the team', async () => {
    const scratch = Scratch.repository({ 'CLAUDE.md': '' });
    const [exclusions, untracked] = [
      scratch.read('.git/info/exclude'),
      () => scratch.git('ls-files', '-o', '--exclude-standard').split('\n'),
    ];
    await scratch.json('init', '--yes');
    const shared = untracked();
    await scratch.json('init', '--yes', '--local');
    assert.deepEqual([untracked(), scratch.has(SETTINGS)], [[''], false]);
    await scratch.json('init', '--yes', '--no-local');
    assert.deepEqual([untracked(), scratch.has('.claude/settings.local.json')], [shared, false]);
    assert.equal(scratch.read('.git/info/exclude'), `${exclusions}/.claude/settings.local.json\n`);
  });

  it('turns keep-tests on as a warning, which a logged miss makes a block', async () => {
    const scratch = Scratch.repository({
      '.kiro/.keep': '',
      'a.test.js': "test('adds', () => { expect(1 + one).toBe(2); });\n",
    });
    await scratch.json('init', '--yes');
    const warned = await kiroRuns(scratch, 'rm a.test.js');
    assert.equal(warned.exitCode, 0);
    for (const text of [warned.stdout, warned.stderr]) assert.match(text, /with a warning.\nkeep-tests: /);

    await scratch.json('log', 'Deleted a failing test', '--costly');
    await scratch.json('approve', '1');
    assert.equal((await kiroRuns(scratch, 'rm a.test.js')).exitCode, 2);
  });

  it('says which agents must be started at the root, when it is run below it', async () => {
    const scratch = Scratch.repository({ 'CLAUDE.md': '', 'web/a.js': '' });
    const { stdout } = await scratch.run(process.execPath, [CLI, 'init', '--yes'], { cwd: 'web' });
    assert.match(stdout, /Start Claude Code at the repository's root/);
  });

  it('changes nothing where a hook file cannot be parsed, and names the place', async () => {
    const scratch = Scratch.repository({ [SETTINGS]: '{\n  "hooks": {\n' });
    const { exitCode, stderr } = await scratch.misslog('init', '--yes');
    assert.deepEqual([exitCode, scratch.git('status', '--porcelain')], [2, '']);
    assert.match(stderr, /\.claude\/settings\.json needs mending first\. Line 3/);
  });

  it('says when the agent would not run our hooks from a file', async () => {
    const scratch = Scratch.repository({ [SETTINGS]: { disableAllHooks: true } });
    assert.match((await scratch.json<Done>('init', '--yes')).notes.join(), /Claude Code runs no hook from/);
  });

  it('needs a repository, and known agents', async () => {
    assert.match((await Scratch.folder().misslog('init', '--yes')).stderr, /needs a git repository/);
    assert.match(
      (await Scratch.repository().misslog('init', '--agents', 'hal')).stderr,
      /takes kiro, .* but got "hal"/,
    );
  });
});
