import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { AGENTS } from '../../src/agents/agents';
import { parseJsonc } from '../../src/project/jsonc';
import { installRuntime } from '../../src/setup/runtime';
import { KIRO_DATABASE, kiroDatabase } from '../memories/stores';
import { closeServers, type Launch, Served } from '../support/mcp-client';
import { CLI, Scratch } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

const ALL = AGENTS.map(({ id }) => id).join();

const THEIRS = {
  '.mcp.json':
    '\uFEFF{\r\n\t// Shared\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db" } // Staging\r\n\t}\r\n}\r\n',
  '.cursor/mcp.json': '{ "mcpServers": {} }\n',
  '.gemini/settings.json': '{\n  // Ours\n  "ui": { "theme": "Default" }\n}\n',
  '.codex/config.toml': '# Ours\r\nmodel = "small"\r\n\r\n[mcp_servers.db]\r\ncommand = "db" # Staging\r\n',
};

function entryOf(scratch: Scratch, file: string, key = 'mcpServers'): Required<Launch> {
  const text = scratch.read(file);
  const settings = file.endsWith('.toml') ? parse(text) : parseJsonc(text).value;
  return (settings as Record<string, { misslog: Required<Launch> }>)[key]?.misslog ?? assert.fail(text);
}

describe('adding the MCP server to an agent', () => {
  afterEach(closeServers);

  it('shows the change, and makes it only with consent', async () => {
    const scratch = Scratch.repository();
    const { exitCode, stdout, stderr } = await scratch.misslog('mcp', '--add', 'kiro');
    assert.match(stdout, /\+\+\+ b\/\.kiro\/settings\/mcp\.json/);
    assert.match(stderr, /--yes/);
    assert.deepEqual([exitCode, scratch.git('status', '--porcelain'), scratch.has('~/.misslog')], [2, '', false]);
    assert.match((await scratch.misslog('mcp', '--add', 'kyro')).stderr, /--add takes kiro, .* but got "kyro"/);
  });

  it('writes an entry for every agent that starts the server and names no path of this machine', async () => {
    const scratch = Scratch.repository({ ...THEIRS, 'src/a.js': '' });
    await scratch.json('mcp', '--add', ALL, '--yes');
    scratch.write({ [KIRO_DATABASE]: await kiroDatabase([{ id: 'a', title: 'Short commits' }]) });
    for (const { mcp } of AGENTS) {
      const served = await Served.in(scratch, { ...entryOf(scratch, mcp.file, mcp.key), cwd: 'src' });
      assert.equal((await served.json('graph-status')).files, 1);
      assert.match(await served.text('memory-list'), /Short commits/);
    }
    scratch.git('add', '--all');
    const diff = scratch.git('diff', '--cached');
    for (const place of [scratch.root, scratch.home, CLI, process.execPath]) assert.ok(!diff.includes(place));
    assert.deepEqual((await scratch.json<{ files: [] }>('mcp', '--add', ALL)).files, []);
  });

  for (const way of ['undo', 'uninstall', "uninstall in a teammate's clone"]) {
    it(`leaves the files as they were after ${way}`, async () => {
      const scratch = Scratch.repository(THEIRS);
      await scratch.json('mcp', '--add', ALL, '--yes');
      assert.match(scratch.read('.mcp.json'), /\/\/ Shared[^]*"db"[^]*\/\/ Staging[^]*"misslog"/);
      if (way.includes(' ')) rmSync(scratch.path('.git/misslog'), { recursive: true });
      await scratch.json(way.split(' ')[0] ?? '', '--yes');
      // Only the journal knows that an empty list was there before.
      assert.equal(scratch.git('status', '--porcelain'), way.includes(' ') ? ' D .cursor/mcp.json' : '');
    });
  }

  it('is taken out together with hooks in the same file, and from among later settings', async () => {
    const scratch = await setUpRepository({ agents: ['gemini'] }, THEIRS);
    await scratch.json('mcp', '--add', 'gemini,codex', '--yes');
    const later = '\r\n# Later\r\n[features]\r\napps = false\r\n';
    scratch.edit('.codex/config.toml', (text) => `${text}\r\n[mcp_servers.misslog.env]\r\nA = "1"\r\n${later}`);
    await scratch.json('uninstall');
    assert.equal(scratch.read('.gemini/settings.json'), THEIRS['.gemini/settings.json']);
    assert.equal(scratch.read('.codex/config.toml'), THEIRS['.codex/config.toml'] + later);
  });

  it("leaves alone a file that it cannot extend, and a server of the person's own by our name", async () => {
    const scratch = Scratch.repository({
      '.cursor/mcp.json': '{ "mcpServers": ',
      '.codex/config.toml': 'mcp_servers = { db = { command = "db" } }\n',
      '.mcp.json': { mcpServers: { misslog: { command: 'misslog', args: ['mcp'] } } },
    });
    const add = (agents: string) => scratch.misslog('mcp', '--add', agents, '--yes');
    assert.match((await add('kiro,cursor')).stderr, /\.cursor\/mcp\.json needs mending first\. Line 1/);
    assert.match((await add('codex')).stderr, /config\.toml needs mending first.*tables/);
    assert.match((await add('claude')).stdout, /of your own, which was kept/);
    await scratch.json('uninstall');
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('stays out of git in a local set-up', async () => {
    const scratch = Scratch.repository(THEIRS);
    await scratch.json('init', '--local', '--agents', 'kiro', '--yes');
    await scratch.json('mcp', '--add', 'kiro', '--yes');
    assert.match((await scratch.misslog('mcp', '--add', 'claude', '--yes')).stderr, /Git already tracks \.mcp\.json/);
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it("works on the editor's Node in a teammate's worktree with Windows line ends, and says so where Misslog is missing", async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    await scratch.json('mcp', '--add', 'claude', '--yes');
    scratch.commit().git('-c', 'core.autocrlf=true', 'worktree', 'add', '--quiet', '../other');
    const other = new Scratch(scratch.path('../other'));
    const entry = entryOf(other, '.mcp.json');
    rmSync(scratch.path('~/.misslog'), { recursive: true });
    const missing = await other.run(entry.command, entry.args);
    assert.deepEqual([missing.exitCode, missing.stdout], [1, '']);
    assert.match(missing.stderr, /^Misslog is not installed\.[^\n]*$/);

    mkdirSync(scratch.path('~/bin'));
    for (const tool of ['git', 'grep'])
      symlinkSync((await scratch.run('which', [tool])).stdout, scratch.path(`~/bin/${tool}`));
    scratch.write({ '~/extensions/extensions.json': ['misslog.misslog'] });
    const editor = { extensionId: 'misslog.misslog', extensionsFolder: scratch.path('~/extensions'), userFolder: '' };
    await installRuntime({ version: '1.0.0', dist: path.dirname(CLI), node: process.execPath, editor });
    const served = await Served.in(other.write({ [SEED]: '' }), { ...entry, env: { PATH: scratch.path('~/bin') } });
    assert.equal((await served.json('current-findings')).total, 1);
  });
});
