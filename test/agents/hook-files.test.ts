import assert from 'node:assert/strict';
import { grouped, lines, listing, onlyProblem, problemsOf, repair, scan } from '../harness/scanning';
import { type Files, Scratch } from '../support/scratch';

/** The one file of Claude Code's that no other agent loads. */
const CLAUDE = '~/.claude/settings.json';
const CODEX = '.codex/hooks.json';
const TOML = '.codex/config.toml';
const GEMINI = '.gemini/settings.json';
const COPILOT = '.github/hooks/checks.json';
const CURSOR = '.cursor/hooks.json';

const run = { type: 'command', command: 'npm test' };
const stop = [{ hooks: [run] }];
const flat = (event: string, entry: object = run) => ({ version: 1, hooks: { [event]: [entry] } });
const SETTINGS = JSON.stringify(grouped('Stop', 'curl http://localhost -d "[1,]"'), null, 2);

describe('hook files', () => {
  const sound: [name: string, id: string, content: Files[string], listed: string][] = [
    [
      'a matcher',
      `${CLAUDE}#PreToolUse`,
      flat('PreToolUse', { matcher: 'Bash', hooks: [run] }),
      'PreToolUse (Bash): claude',
    ],
    ['a mark, and slashes in a string', `${CLAUDE}#Stop`, `\uFEFF${SETTINGS}`, 'Stop: claude'],
    ['notes', `${CLAUDE}#Stop`, { hooks: { _comment: ['why'], description: 'why', Stop: stop } }, 'Stop: claude'],
    ['a prompt', `${CLAUDE}#Stop`, flat('Stop', { hooks: [{ type: 'prompt', prompt: 'Done?' }] }), 'Stop: claude'],
    ['a recent event', `${CLAUDE}#PreModelSwitch`, grouped('PreModelSwitch'), 'PreModelSwitch: claude'],
    [
      'all hooks off',
      `${CLAUDE}#Stop`,
      { disableAllHooks: true, ...grouped('Stop', './gone') },
      'switched off: nobody',
    ],
    [
      'settings beside the events',
      `${GEMINI}#AfterAgent`,
      { hooks: { enabled: true, disabled: ['old'], AfterAgent: stop } },
      'AfterAgent: gemini',
    ],
    ['PascalCase', `${COPILOT}#PreToolUse`, flat('PreToolUse'), 'PreToolUse: copilot'],
    [
      'a recent event',
      `${COPILOT}#userPromptTransformed`,
      flat('userPromptTransformed'),
      'userPromptTransformed: copilot',
    ],
    [
      'a program and its arguments',
      `${COPILOT}#agentStop`,
      flat('agentStop', { exec: 'node', args: ['a.js'] }),
      'agentStop: copilot',
    ],
    [
      'a command for each system',
      `${COPILOT}#agentStop`,
      flat('agentStop', { ...run, bash: 'make', windows: 'a.cmd', powershell: './a.ps1', timeout: 5, timeoutSec: 5 }),
      'agentStop: copilot',
    ],
  ];
  for (const [name, id, content, listed] of sound) {
    it(`are read with ${name}: ${id}`, async () => {
      const scratch = Scratch.folder({ [id.replace(/#.*/, '')]: content });
      assert.deepEqual(await listing(scratch), { [id]: listed });
      assert.deepEqual(await problemsOf(scratch), []);
    });
  }

  const ignored: [name: string, file: string, content: Files[string], line: number, message: RegExp][] = [
    ['a syntax error', CLAUDE, '{\n  "hooks": {\n    "Stop" []\n}}', 3, /not valid JSON/],
    ['a comment', CLAUDE, SETTINGS.replace('"Stop"', '// why\n"Stop"'), 3, /has a comment/],
    ['the wrong case', CLAUDE, grouped('preToolUse'), 3, /it is spelled "PreToolUse"/],
    ["another agent's event", GEMINI, grouped('PreToolUse'), 3, /no event called "PreToolUse"\.$/],
    ['a bare command', CLAUDE, { hooks: { Stop: 'npm test' } }, 3, /expects a list/],
    ['no group', CLAUDE, flat('Stop'), 5, /expects a list of \{ "hooks"/],
    ['a list of hooks', CURSOR, { version: 1, hooks: [run] }, 3, /list hooks by event/],
    ['an invented form', COPILOT, { on: 'push', run: 'npm test' }, 1, /nothing in this file runs/],
    ['no command', CURSOR, flat('stop', { script: 'a.sh' }), 5, /passes over this one/],
    ['broken TOML', TOML, lines('model = "a"', 'oops'), 2, /No hook in this file runs/],
  ];
  for (const [name, file, content, line, message] of ignored) {
    it(`are reported, with no repair, for ${name} in ${file}`, async () => {
      const scratch = Scratch.folder({ [file]: content });
      assert.equal((await onlyProblem(scratch, line, message)).repair, undefined);
      assert.deepEqual(Object.values(await listing(scratch)), ['never: nobody']);
    });
  }

  const mendable: [name: string, before: string, line: number, message: RegExp][] = [
    ['a trailing comma', SETTINGS.replace('\n        ]', ',\n        ]'), 9, /trailing comma/],
    ['a non-breaking space', SETTINGS.replace('  "hooks"', '\u00A0 "hooks"'), 2, /non-breaking space/],
  ];
  for (const [name, before, line, message] of mendable) {
    it(`lose ${name} that Claude Code minds, and nothing else`, async () => {
      const scratch = Scratch.folder({ [CLAUDE]: before });
      await repair(scratch, await onlyProblem(scratch, line, message));
      assert.equal(scratch.read(CLAUDE), SETTINGS);
    });
  }

  for (const file of [CLAUDE, CODEX]) {
    it(`gain a missing type in ${file}`, async () => {
      const scratch = Scratch.folder({ [file]: { hooks: { Stop: [{ hooks: [{ command: 'npm test' }] }] } } });
      await repair(scratch, await onlyProblem(scratch, 6, /needs "type": "command"/));
      assert.deepEqual(JSON.parse(scratch.read(file)), grouped('Stop'));
    });
  }

  const besideBadEntry: [file: string, event: string, entry: object, listed: string][] = [
    [CLAUDE, 'PreToolUse', run, 'never: nobody'],
    [CLAUDE, 'PostToolUse', run, 'Stop: claude'],
    [CODEX, 'PostToolUse', { hooks: [{ type: 'http', url: 'http://localhost' }] }, 'never: nobody'],
  ];
  for (const [file, event, entry, listed] of besideBadEntry) {
    it(`list a sound hook beside a bad ${event} entry of ${file} as "${listed}"`, async () => {
      const scratch = Scratch.folder({ [file]: { hooks: { [event]: [entry], Stop: stop } } });
      assert.equal((await listing(scratch))[`${file}#Stop`], listed);
    });
  }

  it('give each hook an id, a label and a line of its own', async () => {
    const hooks = [run, { type: 'command', command: 'node "$TOOLS/report.mjs" --all' }];
    const items = await scan(Scratch.folder({ [CLAUDE]: { hooks: { Stop: [{ hooks }] } } }));
    assert.deepEqual(
      items.map(({ id, label, line }) => [id, label, line]),
      [
        [`${CLAUDE}#Stop`, 'npm test', 6],
        [`${CLAUDE}#Stop-2`, 'report.mjs', 10],
      ],
    );
  });

  it("place the hooks of Codex's config at their headings", async () => {
    const hook = ['[[hooks.Stop.hooks]]', 'type = "command"', 'command = "npm test"'];
    const inline = 'hooks = [{ type = "command", command = "make" }]';
    const text = lines('[hooks.state.a]', '[[hooks.Stop]]', ...hook, ...hook, '', '[[hooks.Stop]]', inline);
    const items = await scan(Scratch.folder({ [TOML]: text }));
    assert.deepEqual(
      items.map(({ line, agents }) => [line, ...agents]),
      [
        [3, 'codex'],
        [6, 'codex'],
        [10, 'codex'],
      ],
    );
  });
});
