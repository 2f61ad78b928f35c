import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { userDataFolders } from '../../src/agents/copilot/editor-transcript';
import { MemoryReader } from '../../src/memories/memory-reader';
import { CacheFile } from '../../src/project/cache-file';
import { isInside } from '../../src/project/paths';
import { Scratch } from '../support/scratch';
import { claudeFile, read, titles } from './stores';

const NOTE = '---\nname: Use pnpm\nmetadata:\n  type: feedback\n---\n\nNever npm.\n';

describe('MemoryReader', () => {
  it("gives every worktree Claude Code's folder under the same ids, and no neighbour's", async () => {
    const scratch = Scratch.repository();
    scratch.write({
      [claudeFile(scratch, 'pnpm.md')]: NOTE,
      [claudeFile(new Scratch(`${scratch.root}-2`), 'no.md')]: 'No.',
    });
    scratch.git('worktree', 'add', '--quiet', '../linked');
    const { memories } = await read(scratch);
    assert.deepEqual(
      memories.map(({ title, type, content, path }) => [title, type, content, path]),
      [['Use pnpm', 'feedback', NOTE, claudeFile(scratch, 'pnpm.md')]],
    );
    assert.deepEqual((await read(new Scratch(scratch.path('../linked')))).memories, memories);
  });

  it('reads a file however it was saved', async () => {
    const scratch = Scratch.folder();
    const saved = [`\uFEFF${NOTE}`, NOTE.replaceAll('\n', '\r\n'), Buffer.from(`\uFEFF${NOTE}`, 'utf16le')];
    saved.forEach((content, index) => scratch.write({ [claudeFile(scratch, `${index}.md`)]: content }));
    assert.deepEqual(
      await titles(scratch),
      saved.map(() => 'Use pnpm: repository'),
    );
  });

  it("follows autoMemoryDirectory, but not an untrusted project's or one that holds the home", async () => {
    const scratch = Scratch.repository({
      '~/.claude/settings.json': { autoMemoryDirectory: '~/all' },
      '~/all/a.md': 'A',
      '~/own/b.md': 'B',
    });
    assert.deepEqual(await titles(scratch), ['a: global']);
    assert.deepEqual(await titles(scratch.write({ '.claude/settings.local.json': { autoMemoryDirectory: '~/own' } })), [
      'b: repository',
    ]);
    const { memories } = await new MemoryReader({ ...scratch.project, trusted: false }).read();
    assert.deepEqual(
      memories.map(({ title }) => title),
      ['a'],
    );
    assert.deepEqual(await titles(scratch.write({ '.claude/settings.local.json': { autoMemoryDirectory: '~/' } })), []);
  });

  it("reads subagents' memories, and follows no committed link out of the repository", async () => {
    const scratch = Scratch.repository({
      '.claude/agent-memory/review/a.md': 'A',
      '.claude/agent-memory-local/review/b.md': 'B',
      '~/.claude/agent-memory/review/c.md': 'C',
      '~/diary.md': 'Private',
    });
    for (const folder of ['agent-memory', 'agent-memory-local'])
      symlinkSync(scratch.path('~/diary.md'), scratch.path(`.claude/${folder}/d.md`));
    assert.deepEqual(await titles(scratch), ['a: repository', 'b: repository', 'c: global']);
  });

  it("reads Gemini's folder for this project, and its global file", async () => {
    const scratch = Scratch.repository();
    scratch.write({
      '~/.gemini/projects.json': { projects: { [scratch.root]: 'my-app', '/other': 'other' } },
      '~/.gemini/tmp/my-app/memory/MEMORY.md': '- Port 4000\n',
      '~/.gemini/tmp/my-app/memory/skills/a/SKILL.md': 'A draft',
      '~/.gemini/tmp/other/memory/MEMORY.md': '- Port 5000\n',
      '~/.gemini/GEMINI.md': '## Gemini Added Memories\n- Likes tabs\n',
    });
    assert.deepEqual(await titles(scratch), ['Gemini Added Memories: global', 'MEMORY.md: repository']);
  });

  it("takes from Codex's handbook the groups that apply here", async () => {
    const scratch = Scratch.repository();
    const groups = Object.entries({ Here: `${scratch.root}/web`, There: '/srv/other', Anywhere: 'any Node project' });
    scratch.write({
      '~/.codex/memories/MEMORY.md': groups
        .map(([name, cwd]) => `# Task Group: ${name}\napplies_to: cwd=${cwd}; reuse_rule=always\n`)
        .join('\n'),
      '~/.codex/memories/raw_memories.md': 'Raw',
      '~/.codex/memories/extensions/ad_hoc/notes/tabs.md': 'Likes tabs',
    });
    assert.deepEqual(await titles(scratch), ['Anywhere: global', 'Here: repository', 'tabs: global']);
  });

  it("reads Copilot's from the editor's storage, without a session's notes", async () => {
    const [scratch, user] = [Scratch.repository(), `${userDataFolders(process.platform)[0]}/User`];
    const memories = 'GitHub.copilot-chat/memory-tool/memories';
    scratch.write({
      [`${user}/workspaceStorage/1/workspace.json`]: { folder: pathToFileURL(scratch.root).href },
      [`${user}/workspaceStorage/1/${memories}/repo/build.md`]: 'Use make',
      [`${user}/workspaceStorage/1/${memories}/c2Vzc2lvbg/plan.md`]: 'A plan',
      [`${user}/workspaceStorage/2/workspace.json`]: { folder: 'file:///other' },
      [`${user}/workspaceStorage/2/${memories}/repo/other.md`]: 'Use just',
      [`${user}/globalStorage/${memories.toLowerCase()}/style.md`]: 'Tabs',
    });
    assert.deepEqual(await titles(scratch), ['build: repository', 'style: global']);
  });

  it('says why each agent in use has none', async () => {
    const { notes } = await read(
      Scratch.repository({
        '.misslog/config.json': { version: 1, agents: ['claude', 'codex', 'gemini', 'copilot'] },
        '.claude/settings.json': { autoMemoryEnabled: false },
      }),
    );
    assert.match(
      notes.map(({ message }) => message).join('\n'),
      /^.*autoMemoryEnabled is false.*\n.*off in Codex.*\nGemini.*yet\.\n.*hosted by GitHub.*$/,
    );
  });

  it('lists the rest beside a file that it cannot read, and watches all their places', async () => {
    const scratch = Scratch.repository({ '.misslog/memory/lessons/a.md': '# A lesson\n' });
    scratch.write({
      [claudeFile(scratch, 'huge.md')]: Buffer.alloc(17 * 2 ** 20),
      [claudeFile(scratch, 'pnpm.md')]: NOTE,
    });
    const reader = new MemoryReader(scratch.project);
    const [{ memories, notes }, places] = [await reader.read(), await reader.places()];
    assert.deepEqual(memories.map(({ title }) => title).sort(), ['A lesson', 'Use pnpm']);
    assert.match(notes.find(({ isProblem }) => isProblem)?.message ?? '', /huge\.md: it is larger/);
    for (const { path = '' } of memories)
      assert.ok(
        places.some((place) => isInside(place, scratch.path(path))),
        path,
      );
  });

  it("follows no link into quarantine, this worktree's or another's", async () => {
    const [own, other] = ['.misslog/memory/quarantine', '../linked/.github/harness/memory/quarantine'];
    const scratch = Scratch.repository({ [`${own}/q.md`]: '# Guess\n', [`${other}/r.md`]: '# Other\n' });
    scratch.write({ [claudeFile(scratch, 'pnpm.md')]: NOTE });
    symlinkSync(scratch.path(`${own}/q.md`), scratch.path(claudeFile(scratch, 'link.md')));
    symlinkSync(scratch.path(other), scratch.path('~/.claude/agent-memory'));
    const trusted = (await read(scratch)).memories.filter(({ isQuarantined }) => !isQuarantined);
    assert.deepEqual(
      trusted.map(({ title }) => title),
      ['Use pnpm'],
    );
  });

  it('reads again only the file that changed, also in another process', async () => {
    const scratch = Scratch.repository();
    for (let index = 0; index < 60; index++) scratch.write({ [claudeFile(scratch, `${index}.md`)]: `Fact ${index}` });
    await sleep(50);
    const reader = new MemoryReader(scratch.project);
    const before = new Set((await reader.read()).memories);
    scratch.write({ [claudeFile(scratch, '7.md')]: 'Fact X' });
    assert.deepEqual(
      (await reader.read()).memories.flatMap((memory) => (before.has(memory) ? [] : memory.content)),
      ['Fact X'],
    );
    const cache = new CacheFile(scratch.project, scratch.path('.git/misslog/memories/cache.json'));
    cache.write(JSON.parse(JSON.stringify(cache.read()).replace('Fact 59', 'Cached')));
    assert.equal((await read(scratch)).memories.find(({ title }) => title === '59')?.content, 'Cached');
  });
});
