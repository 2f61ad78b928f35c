import assert from 'node:assert/strict';
import { rmSync, truncateSync } from 'node:fs';
import { harnessPlaces } from '../../src/harness/places';
import { scanHarness } from '../../src/harness/scan';
import { type Files, Scratch } from '../support/scratch';
import { grouped, lines, link, listing, onlyProblem, problemsOf, scan, skill, withFields } from './scanning';

const RULE = 'Keep it short.\n';
const kiroHook = { hooks: [{ name: 'test', trigger: 'Stop', action: { type: 'command', command: 'npm test' } }] };
const flat = (event: string) => ({ version: 1, hooks: { [event]: [{ command: 'npm test' }] } });

const EVERY_PLACE: [id: string, content: Files[string], listed: string][] = [
  ['AGENTS.md', RULE, 'always: kiro codex copilot cursor'],
  ['CLAUDE.md', RULE, 'always: claude copilot'],
  ['CLAUDE.local.md', RULE, 'always: claude'],
  ['GEMINI.md', RULE, 'always: gemini copilot'],
  ['.cursorrules', RULE, 'always: cursor'],
  ['.kiro/steering/product.md', RULE, 'always: kiro'],
  ['.claude/rules/api/errors.md', RULE, 'always: claude copilot'],
  ['.github/copilot-instructions.md', RULE, 'always: copilot'],
  ['.github/instructions/db.instructions.md', withFields('applyTo: db/**'), 'for db/**: copilot'],
  ['.cursor/rules/style.mdc', withFields('alwaysApply: true'), 'always: cursor'],
  ['.kiro/hooks/test.json#test', kiroHook, 'Stop: kiro'],
  ['.claude/settings.json#Stop', grouped('Stop'), 'Stop: claude copilot'],
  ['.claude/settings.local.json#Stop', grouped('Stop'), 'Stop: claude copilot'],
  ['.codex/hooks.json#Stop', grouped('Stop'), 'Stop: codex'],
  ['.gemini/settings.json#AfterAgent', grouped('AfterAgent'), 'AfterAgent: gemini'],
  ['.github/hooks/test.json#agentStop', flat('agentStop'), 'agentStop: copilot'],
  ['.cursor/hooks.json#stop', flat('stop'), 'stop: cursor'],
  ['.kiro/skills/ship/SKILL.md', skill('ship'), 'on demand: kiro'],
  ['.claude/skills/ship/SKILL.md', skill('ship'), 'on demand: claude copilot cursor'],
  ['.agents/skills/ship/SKILL.md', skill('ship'), 'on demand: codex gemini copilot cursor'],
  ['.codex/skills/ship/SKILL.md', skill('ship'), 'on demand: codex cursor'],
  ['.gemini/skills/ship/SKILL.md', skill('ship'), 'on demand: gemini'],
  ['.github/skills/ship/SKILL.md', skill('ship'), 'on demand: copilot'],
  ['.cursor/skills/ship/SKILL.md', skill('ship'), 'on demand: cursor'],
  ['web/AGENTS.md', RULE, 'in web/: kiro codex copilot cursor'],
  ['web/CLAUDE.md', RULE, 'in web/: claude copilot'],
  ['web/.kiro/steering/ui.md', RULE, 'when started in web/: kiro'],
  ['web/.kiro/hooks/test.json#test', kiroHook, 'Stop, when started in web/: kiro'],
  ['~/.kiro/steering/mine.md', RULE, 'always: kiro'],
  ['~/.claude/CLAUDE.md', RULE, 'always: claude'],
  ['~/.claude/rules/mine.md', RULE, 'always: claude'],
  ['~/.codex/AGENTS.md', RULE, 'always: codex'],
  ['~/.gemini/GEMINI.md', RULE, 'always: gemini'],
  ['~/.copilot/copilot-instructions.md', RULE, 'always: copilot'],
  ['~/.kiro/hooks/test.json#test', kiroHook, 'Stop: kiro'],
  ['~/.claude/settings.json#Stop', grouped('Stop'), 'Stop: claude'],
  ['~/.codex/hooks.json#Stop', grouped('Stop'), 'Stop: codex'],
  ['~/.gemini/settings.json#AfterAgent', grouped('AfterAgent'), 'AfterAgent: gemini'],
  ['~/.copilot/hooks/test.json#agentStop', flat('agentStop'), 'agentStop: copilot'],
  ['~/.cursor/hooks.json#stop', flat('stop'), 'stop: cursor'],
  ['~/.kiro/skills/ship/SKILL.md', skill('ship', 'My way'), 'on demand: kiro'],
  ['~/.claude/skills/ship/SKILL.md', skill('ship'), 'on demand: claude copilot cursor'],
  ['~/.agents/skills/ship/SKILL.md', skill('ship'), 'on demand: codex gemini copilot cursor'],
];

describe('scanning the harness', () => {
  for (const kind of ['repository', 'folder'] as const) {
    it(`lists what all six agents load, in a ${kind} and the home`, async () => {
      const scratch = Scratch[kind](Object.fromEntries(EVERY_PLACE.map(([id, text]) => [id.replace(/#.*/, ''), text])));
      assert.deepEqual(await listing(scratch), Object.fromEntries(EVERY_PLACE.map(([id, , listed]) => [id, listed])));
      assert.deepEqual(await problemsOf(scratch), []);
    });

    it(`lists nothing that only lies near the harness of a ${kind}`, async () => {
      const scratch = Scratch[kind]({
        '.kiro/hooks/README.md': RULE,
        '.kiro/hooks/lint.sh': 'npm run lint\n',
        '.kiro/hooks/package.json': { type: 'module' },
        '.kiro/hooks/test.json.example': kiroHook,
        '.github/hooks/test.disabled.jsonc': flat('agentStop'),
        '.github/instructions/README.md': RULE,
        '.cursor/rules/README.md': RULE,
        '.claude/skills/README.md': withFields('description: Our skills'),
        '.claude/skills/notes.md': RULE,
        '.claude/skills/ship/templates/AGENTS.md': RULE,
        '.claude/settings.json': { model: 'default' },
        'node_modules/left-pad/CLAUDE.md': RULE,
      });
      assert.deepEqual(await listing(scratch), {});
    });
  }

  it('lists an untrusted repository', async () => {
    const { project } = Scratch.repository({ 'web/GEMINI.md': RULE });
    const items = await scanHarness({ ...project, trusted: false });
    assert.deepEqual(
      items.map(({ id }) => id),
      ['web/GEMINI.md'],
    );
  });

  it('lists an ignored file, and not one that was deleted since the last commit', async () => {
    const scratch = Scratch.repository({ '.gitignore': '*.local.md', 'CLAUDE.local.md': RULE, 'web/AGENTS.md': RULE });
    rmSync(scratch.path('web/AGENTS.md'));
    assert.deepEqual(await listing(scratch), { 'CLAUDE.local.md': 'always: claude' });
  });

  it('follows a relocated home folder, and watches no transcripts in it', async () => {
    const scratch = Scratch.folder({ '~/work-kiro/steering/mine.md': RULE, '~/.kiro/steering/old.md': RULE });
    process.env.KIRO_HOME = scratch.path('~/work-kiro');
    assert.deepEqual(await listing(scratch), { '~/work-kiro/steering/mine.md': 'always: kiro' });
    const { paths } = await harnessPlaces(scratch.root);
    assert.deepEqual(
      paths.filter((place) => place.includes('work-kiro')).sort(),
      ['agents', 'hooks', 'skills', 'steering'].map((name) => scratch.path(`~/work-kiro/${name}`)),
    );
  });

  describe('symlinks', () => {
    it('make one item of a file that several agents reach', async () => {
      const scratch = link(Scratch.folder({ 'AGENTS.md': RULE, '.agents/skills/ship/SKILL.md': skill('ship') }), {
        'CLAUDE.md': 'AGENTS.md',
        '.kiro/skills': '../.agents/skills',
        '.claude/skills/release': '../../.agents/skills/ship',
      });
      assert.deepEqual(await listing(scratch), {
        'AGENTS.md': 'always: kiro claude codex copilot cursor',
        '.agents/skills/ship/SKILL.md': 'on demand: kiro claude codex gemini copilot cursor',
      });
      assert.deepEqual(await problemsOf(scratch), []);
    });

    it('are not walked round and round', async () => {
      const loops = Array.from({ length: 12 }, (_, index) => [`.kiro/steering/loop-${index}`, '.'] as const);
      const scratch = link(Scratch.folder({ '.kiro/steering/product.md': RULE }), Object.fromEntries(loops));
      assert.deepEqual(await listing(scratch), { '.kiro/steering/product.md': 'always: kiro' });
    });

    for (const file of ['CLAUDE.md', '.kiro/steering/product.md']) {
      it(`are reported where ${file} leads nowhere`, async () => {
        await onlyProblem(link(Scratch.folder(), { [file]: 'gone.md' }), 1, /leads nowhere/);
      });

      it(`are reported where ${file} leads to itself`, async () => {
        const scratch = Scratch.folder();
        await onlyProblem(link(scratch, { [file]: scratch.path(file) }), 1, /form a loop/);
      });
    }
  });

  it('reports a file that cannot be read, and lists the rest', async () => {
    const scratch = Scratch.folder({ '.kiro/steering/huge.md': '', '.kiro/steering/product.md': RULE });
    truncateSync(scratch.path('.kiro/steering/huge.md'), 17 * 2 ** 20);
    await onlyProblem(scratch, 1, /^Cannot read \.kiro\/steering\/huge\.md: it is larger/);
    assert.equal((await listing(scratch))['.kiro/steering/product.md'], 'always: kiro');
  });

  describe('imports', () => {
    it('give Claude Code AGENTS.md through a stub', async () => {
      const scratch = Scratch.folder({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': RULE });
      assert.equal((await listing(scratch))['AGENTS.md'], 'always: kiro claude codex copilot cursor');
    });

    it('are read from prose in any script, and not from code or addresses', async () => {
      const text = lines(
        'See @docs/規約.md.',
        '`@a.md` me@a.md @gone.md',
        '~~~',
        '@a.md',
        '~~~',
        '  ```',
        '  @a.md',
        '  ```',
      );
      const scratch = Scratch.folder({ 'CLAUDE.md': text, 'docs/規約.md': RULE, 'a.md': RULE });
      assert.deepEqual(await listing(scratch), {
        'CLAUDE.md': 'always: claude copilot',
        'docs/規約.md': 'always: claude copilot',
      });
    });

    it('end where many files import each other', async () => {
      const names = Array.from({ length: 40 }, (_, index) => `rule-${index}.md`);
      const text = lines(...names.map((name) => `@${name}`));
      const scratch = Scratch.folder(Object.fromEntries(['CLAUDE.md', ...names].map((name) => [name, text])));
      assert.equal((await scan(scratch)).length, 41);
    });

    it('leave a skill a skill', async () => {
      const file = '.kiro/skills/ship/SKILL.md';
      const [item] = await scan(Scratch.folder({ [file]: skill('ship'), 'CLAUDE.md': `@${file}` }));
      assert.deepEqual([item?.id, item?.kind, item?.label], [file, 'skill', 'ship']);
    });
  });

  const loaders: [string, Files, string][] = [
    ['Claude Code, with no file of its own', {}, 'kiro claude codex copilot cursor'],
    ['not Codex, beside an override', { 'AGENTS.override.md': RULE }, 'kiro claude copilot cursor'],
    [
      'Gemini CLI, where its settings name it',
      { '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } } },
      'kiro claude codex gemini copilot cursor',
    ],
  ];
  for (const [name, files, agents] of loaders) {
    it(`gives AGENTS.md to ${name}`, async () => {
      assert.equal((await listing(Scratch.folder({ 'AGENTS.md': RULE, ...files })))['AGENTS.md'], `always: ${agents}`);
    });
  }
});
