import assert from 'node:assert/strict';
import { readlinkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { applyPlan } from '../../src/changes/journal';
import { undo } from '../../src/changes/undo';
import { readOverview } from '../../src/overview/overview';
import { editsWithout } from '../../src/rules/without-item';
import { writtenRules } from '../../src/rules/written-rules';
import { Scratch } from '../support/scratch';

const hook = (name: string) => `{ "type": "command", "command": "echo ${name}" }`;
const kiro = (name: string) => `{ "name": "${name}", "trigger": "Stop", "action": { "type": "agent", "prompt": "x" } }`;
const toml = (name: string) => `[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "echo ${name}"\n`;
const yaml = (name: string) => `  - name: ${name}\n    trigger: Stop\n    action: { type: agent, prompt: x }\n`;

/** What goes stands between « and ». A text without them goes whole. */
const CASES: Record<string, [file: string, name: string, text: string]> = {
  'a guard': [
    '.misslog/config.json',
    'a',
    '{ // ours\n  "guards": {«\n    "a": { "kind": "keep-tests" },»\n    "b": { "kind": "keep-checks" } // stays\n  }\n}\n',
  ],
  'a check': ['.misslog/config.json', 'a', '{ "checks": { "b": { "run": "b" }«, "a": { "run": "a" }» } }'],
  'a steering file': ['.kiro/steering/a.md', '', 'Be brief.\n'],
  'a skill': ['.claude/skills/a/SKILL.md', '', '---\nname: a\ndescription: b\n---\n'],
  'one hook of a group': [
    '.claude/settings.json',
    '#Stop-2',
    `{ "hooks": { "Stop": [{ "hooks": [${hook('a')}«, ${hook('b')}»] }] } }`,
  ],
  'the only hook among settings': [
    '.gemini/settings.json',
    '#AfterAgent',
    `{\n  "theme": "x"«,\n  "hooks": { "AfterAgent": [{ "matcher": "*", "hooks": [${hook('a')}] }] }»\n}\n`,
  ],
  'the only hook of an event': [
    '.cursor/hooks.json',
    '#stop',
    `{ "version": 1, "hooks": { «"stop": [${hook('a')}], »"preCompact": [${hook('b')}] } }`,
  ],
  'the only hook of a file': [
    '.github/hooks/a.json',
    '#agentStop',
    `{ "version": 1, "hooks": { "agentStop": [${hook('a')}] } }\n`,
  ],
  'no group that holds a trusted position': [
    '.codex/hooks.json',
    '#Stop',
    `{ "hooks": { "Stop": [{ "hooks": [«${hook('a')}»] }, { "hooks": [${hook('b')}] }] } }`,
  ],
  'a TOML table': ['.codex/config.toml', '#Stop', `[[hooks.Stop]]\n«${toml('a')}\n»# The other\n${toml('b')}`],
  'a TOML group': ['.codex/config.toml', '#Stop', `model = "x"\n«[[hooks.Stop]]\n${toml('a')}»[tui]\na = "{"\n`],
  'an inline TOML table': [
    '.codex/config.toml',
    '#Stop-2',
    `[[hooks.Stop]]\nhooks = [{ type = "command", command = "a }" }«, { type = "command", command = "b" }»]\n`,
  ],
  'a hook of a list': ['.kiro/hooks/a.json', '#a', `{ "version": "v1", "hooks": [«${kiro('a')}, »${kiro('b')}] }`],
  'a legacy hook': [
    '.kiro/hooks/a.kiro.hook',
    '',
    '{ "when": { "type": "userTriggered" }, "then": { "type": "askAgent", "prompt": "x" } }',
  ],
  'a hook in front matter': ['.kiro/agents/a.md', '#a', `---\nhooks:\n«${yaml('a')}»${yaml('b')}name: a\n---\nText\n`],
  'the last hook in front matter': [
    '.kiro/agents/a.md',
    '#a',
    `---\nname: a # stays\n«hooks:\n${yaml('a')}»---\nText\n`,
  ],
};

async function without(scratch: Scratch, id: string) {
  const item = (await readOverview(scratch.project)).items.find((each) => each.id === id);
  assert.ok(item, id);
  return editsWithout(scratch.project, item);
}

describe('taking an item out', () => {
  for (const [title, [file, name, marked]] of Object.entries(CASES)) {
    it(`takes ${title}`, async () => {
      for (const text of [marked, `\uFEFF${marked.replaceAll('\n', '\r\n')}`]) {
        const before = text.replace(/[«»]/g, '');
        const edits = await without(Scratch.folder({ [file]: before }), /^\w/.test(name) ? name : file + name);
        const after = text.includes('«') ? text.replace(/«[^]*»/, '') : null;
        assert.deepEqual(edits, [{ path: file, before, after }]);
      }
    });
  }

  it('takes one written rule, unless the file has moved on', async () => {
    const scratch = Scratch.folder({ 'AGENTS.md': '- Be brief.\n- Be exact.\n' });
    const [rule] = writtenRules(await readOverview(scratch.project));
    assert.ok(rule);
    assert.equal((await editsWithout(scratch.project, rule))[0]?.after, '- Be exact.\n');
    scratch.write({ 'AGENTS.md': '- Be exact.\n- Be brief.\n' });
    await assert.rejects(editsWithout(scratch.project, rule), /no longer has that sentence/);
  });

  it('leaves no link that leads nowhere, and undo brings the link back', async () => {
    const scratch = Scratch.repository({ 'AGENTS.md': 'Be brief.\n' });
    const link = path.join(scratch.project.root, 'CLAUDE.md');
    symlinkSync('AGENTS.md', link);
    await applyPlan(scratch.project, { title: 'Without', edits: await without(scratch, 'AGENTS.md') });
    assert.throws(() => readlinkSync(link), /ENOENT/);
    await undo(scratch.project);
    assert.equal(readlinkSync(link), 'AGENTS.md');
  });

  it('leaves alone a settings file that it cannot read', async () => {
    const scratch = Scratch.folder({ '.claude/settings.json': '{ "model": "x", "hooks": ' });
    await assert.rejects(without(scratch, '.claude/settings.json'), /cannot take .* by hand/);
  });
});
