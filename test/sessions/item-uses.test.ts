import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { runSample } from '../../src/harness/run-sample';
import { readOverview } from '../../src/overview/overview';
import { openIndex, sessionsOf } from '../../src/sessions/read-sessions';
import { Scratch } from '../support/scratch';
import { listedItem } from '../support/set-up';
import { Transcript } from '../support/transcript';

const SKILL = (name: string) => `---\nname: ${name}\ndescription: Does it\n---\n`;
const COMMAND = 'cat; echo "in $CLAUDE_PROJECT_DIR" >&2; exit 2';
const WEEK_MS = 7 * 86_400_000;

describe("an item's hits from sessions", () => {
  let scratch: Scratch;
  const hitsOf = async (...ids: string[]) => {
    const { items } = await readOverview(scratch.project, undefined, undefined, openIndex(scratch.project));
    return ids.map((id) => items.find((item) => item.id === id)?.hits);
  };

  beforeEach(() => {
    scratch = Scratch.repository({
      'AGENTS.md': '',
      '.claude/rules/unused.md': '',
      '.cursor/rules/style.mdc': '---\nalwaysApply: true\n---\n',
      '.claude/skills/ship/SKILL.md': SKILL('ship'),
      '.claude/skills/idle/SKILL.md': SKILL('idle'),
      '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: COMMAND }] }] } },
    });
    symlinkSync('AGENTS.md', scratch.path('CLAUDE.md'));
  });

  it('count steering once a session, by the real file, and tell never used from not recorded', async () => {
    assert.deepEqual(await hitsOf('AGENTS.md'), [null]);
    new Transcript(scratch).prompt('A').loads('CLAUDE.md').prompt('B').loads('CLAUDE.md');
    Object.assign(new Transcript(scratch, 'two'), { at: Date.now() - 2.5 * WEEK_MS })
      .prompt('C')
      .loads('CLAUDE.md');
    const { file } = new Transcript(scratch);
    scratch.write({ [file.replace('.jsonl', '/subagents/agent-a.jsonl')]: readFileSync(file, 'utf8') });
    assert.deepEqual(await hitsOf('AGENTS.md', '.claude/rules/unused.md', '.cursor/rules/style.mdc'), [2, 0, null]);

    const { stdout } = await scratch.misslog('list');
    assert.match(stdout, /AGENTS.md .* loaded 2 ▁▁▁▁▁█▁█/);
    assert.match(stdout, /style.mdc .* not recorded by Cursor/);
    assert.deepEqual(
      (await listedItem(scratch, 'AGENTS.md')).history.map((event) => 'session' in event && event.session),
      ['one', 'two'],
    );
  });

  it('count a skill once a turn, however it was opened', async () => {
    const read = { file_path: scratch.path('.claude/skills/ship/SKILL.md') };
    new Transcript(scratch)
      .prompt('A')
      .call('Skill', { skill: 'ship' })
      .call('Read', read)
      .prompt('B')
      .call('Skill', { skill: 'ship' });
    assert.deepEqual(await hitsOf('.claude/skills/ship/SKILL.md', '.claude/skills/idle/SKILL.md'), [2, 0]);
  });

  it("count a hook's runs, with its last reply and duration", async () => {
    const attachment = {
      type: 'hook_success',
      hookEvent: 'PreToolUse',
      hookName: 'PreToolUse:Bash',
      command: COMMAND,
      stdout: 'fine',
      durationMs: 12,
    };
    new Transcript(scratch)
      .prompt('A')
      .add({ type: 'attachment', attachment })
      .add({ type: 'attachment', attachment: { ...attachment, command: 'other' } });
    const item = await listedItem(scratch, '.claude/settings.json#PreToolUse');
    assert.deepEqual([item.hits, 'lastRun' in item && item.lastRun], [1, { output: 'fine', ms: 12 }]);
    assert.match((await scratch.misslog('list')).stdout, /ran 1\+/);
  });

  it('are unknown, and not 0, where a session would not have shown a use', async () => {
    scratch.write({
      '.github/copilot-instructions.md': '',
      '~/.copilot/session-state/c1/events.jsonl': [
        { type: 'session.start', data: { context: { cwd: scratch.root } } },
        { type: 'user.message', data: { content: 'A' } },
      ]
        .map((record) => `${JSON.stringify(record)}\n`)
        .join(''),
    });
    new Transcript(scratch).prompt('A');
    assert.equal(sessionsOf(await openIndex(scratch.project)).length, 2);
    assert.deepEqual(await hitsOf('.github/copilot-instructions.md', '.claude/settings.json#PreToolUse', 'AGENTS.md'), [
      null,
      null,
      null,
    ]);
  });

  it('count a run of our own hook once, though the transcript has it too', async () => {
    await scratch.json('init', '--yes', '--agents', 'claude');
    const { hooks } = JSON.parse(scratch.read('.claude/settings.json')) as {
      hooks: { Stop: { hooks: { command: string }[] }[] };
    };
    const command = hooks.Stop[0]?.hooks[0]?.command ?? '';
    await scratch.run('sh', ['-c', command], { input: '{"session_id":"one"}' });
    new Transcript(scratch)
      .prompt('A')
      .add({ type: 'attachment', attachment: { type: 'hook_success', hookEvent: 'Stop', command } });
    assert.deepEqual(await hitsOf('.claude/settings.json#Stop'), [1]);
  });

  it("run a hook with a sample in its agent's terms", async () => {
    const hook = (await readOverview(scratch.project)).items.find(({ kind }) => kind === 'hook');
    assert.ok(hook);
    const [verdict = '', reply = ''] = (await runSample(scratch.project, hook)).split('## Reply');
    assert.match(verdict, /It exited 2/);
    assert.match(reply, /"hook_event_name": "PreToolUse"[^]*"tool_name": "Bash"/);
    assert.ok(reply.includes(`in ${scratch.root}`));
  });
});
