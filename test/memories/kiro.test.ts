import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { repositoryScope } from '../../src/agents/kiro/memories-scope';
import { MemoryReader } from '../../src/memories/memory-reader';
import { Scratch } from '../support/scratch';
import { KIRO_DATABASE, kiroDatabase, read, states, titles } from './stores';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const SHOP = { id: 'shop', title: 'Seed first', scopes: '["repo:github/Acme/Shop"]' };

function withRemote(): Scratch {
  const scratch = Scratch.repository({ '.kiro/steering/a.md': 'Be brief.\n' });
  scratch.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  return scratch;
}

function withLog(name: string, log: Buffer = fixture(`${name}.db-wal`)): Scratch {
  return Scratch.folder({ [KIRO_DATABASE]: fixture(`${name}.db`), [`${KIRO_DATABASE}-wal`]: log });
}

describe("Kiro's memories", () => {
  it("lists the global ones and this repository's from every store, trusted or not", async () => {
    const other = { id: 'other', title: 'Other', scopes: '["repo:github/acme/shop-2"]' };
    const account = { id: 'mine', title: 'Short commits', memory_type: 'USER_PREFERENCE', why: 'Asked twice.' };
    const scratch = withRemote().write({
      [KIRO_DATABASE]: await kiroDatabase([SHOP, other, { id: 'odd', title: 'Odd', scopes: '{' }]),
      '~/.kiro/identities/ab/memories/memories.db': await kiroDatabase([account, SHOP]),
    });
    assert.deepEqual(await titles(scratch), ['Seed first: repository', 'Short commits: global']);
    const { memories } = await new MemoryReader({ ...scratch.project, trusted: false }).read();
    assert.equal(memories.length, 2);
    const { type, content, path: file } = memories.find(({ scope }) => scope === 'global') ?? {};
    assert.deepEqual(
      [type, content, file],
      ['user preference', '# Short commits\n\nA fact.\n\n## Why\n\nAsked twice.\n', undefined],
    );
  });

  it('reads a time in any usual form', async () => {
    const at = Date.UTC(2027, 0, 2, 3, 4, 5);
    const forms = ['2027-01-02T04:04:05+01:00', '2027-01-02 03:04:05', at / 1000, at, `${at}000000`];
    const rows = forms.map((updated_at, id) => ({ id, updated_at }));
    const { memories } = await read(Scratch.folder({ [KIRO_DATABASE]: await kiroDatabase(rows) }));
    assert.deepEqual(
      memories.map(({ updatedAt }) => updatedAt),
      forms.map(() => at),
    );
  });

  for (const [remote, scope] of Object.entries({
    'https://github.com/Acme/Shop.git': 'repo:github/acme/shop',
    'https://me:p@ss@github.com:443/acme/shop.git/': 'repo:github/acme/shop',
    'ssh://git@ssh.github.com:443/acme/shop': 'repo:github/acme/shop',
    'git@github.com-work:/acme/shop.js.git': 'repo:github/acme/shop.js',
    'github.com:acme/shop': 'repo:github/acme/shop',
    'git://gitlab.com/group/sub/shop.git': 'repo:gitlab/group/sub/shop',
    'git@bitbucket.org:team/shop.git': 'repo:bitbucket/team/shop',
    'ssh://git.amazon.com:2222/pkg/Shop': 'repo:gitfarm/gitfarm/shop',
    'https://github.com.example.org/acme/shop': undefined,
    'https://github.com/acme': undefined,
    '/srv/github.com/acme/shop': undefined,
  })) {
    it(`takes ${remote} for ${scope ?? 'no scope'}`, () => assert.equal(repositoryScope(remote), scope));
  }

  it('says why there are none', async () => {
    const scratch = Scratch.repository({
      '.kiro/steering/a.md': '',
      '~/.kiro/settings/cli.json': { 'memory.mode': 'disabled' },
    });
    const { notes } = await read(scratch);
    assert.deepEqual(
      notes.map(({ agent, isProblem }) => [agent, isProblem]),
      [['kiro', false]],
    );
    assert.match(notes[0]?.message ?? '', /Memory is off.*no git remote/);
  });

  it('calls none deleted when the remote changes or the database cannot be read', async () => {
    const whole = await kiroDatabase([SHOP]);
    const scratch = withRemote().write({ [KIRO_DATABASE]: whole });
    assert.deepEqual(await states(scratch), ['Seed first: new']);
    scratch.git('remote', 'rename', 'origin', 'old');
    assert.deepEqual(await states(scratch), []);
    scratch.git('remote', 'rename', 'old', 'origin');
    assert.deepEqual(await states(scratch.write({ [KIRO_DATABASE]: whole.subarray(0, 5000) })), []);
    assert.deepEqual(await states(scratch.write({ [KIRO_DATABASE]: whole })), ['Seed first: new']);
    assert.deepEqual(await states(scratch.write({ [KIRO_DATABASE]: await kiroDatabase([]) })), ['Seed first: deleted']);
  });

  it('names a store that it cannot read, and lists the others', async () => {
    const scratch = withRemote().write({
      [KIRO_DATABASE]: 'Not a database, though long enough to be taken for one. '.repeat(9),
      '~/.kiro/identities/a/memories/memories.db': await kiroDatabase([], 'CREATE TABLE memories (id, body)'),
      '~/.kiro/identities/b/memories/memories.db': await kiroDatabase([SHOP]),
    });
    const { memories, notes } = await read(scratch);
    assert.equal(memories.length, 1);
    assert.deepEqual(
      notes.map(({ isProblem }) => isProblem),
      [true, true],
    );
    assert.match(notes[0]?.message ?? '', /memories\.db: file is not a database/);
    assert.match(notes[1]?.message ?? '', /schema that Misslog does not know.*lacks scopes, title and content/);
  });

  describe('while a writer holds the database open', () => {
    it('reads what is only in the log, and leaves the folder as it was', async () => {
      const scratch = withLog('never-checkpointed');
      const folder = path.dirname(scratch.path(KIRO_DATABASE));
      const look = () => ['.', ...readdirSync(folder)].map((name) => [name, statSync(path.join(folder, name)).ctimeMs]);
      const before = look();
      assert.deepEqual(await titles(scratch), ['a: global', 'b: global', 'c: global']);
      assert.deepEqual(look(), before);
    });

    it('leaves out an open transaction, and frames from before the log restarted', async () => {
      const { memories } = await read(withLog('restarted'));
      assert.deepEqual(memories.map(({ content }) => content).sort(), ['# new\n\ncommitted\n', '# old\n\nround 11\n']);
    });

    it('stops at the last whole transaction, wherever the log is cut or torn', async () => {
      const log = fixture('never-checkpointed.db-wal');
      const seen = new Set<string>();
      for (let end = 0; end <= log.length; end += 268) {
        const torn = Buffer.from(log);
        torn.writeUInt8(torn.readUInt8(end) ^ 1, end);
        const cut = await titles(withLog('never-checkpointed', log.subarray(0, end)));
        assert.deepEqual(await titles(withLog('never-checkpointed', torn)), cut);
        seen.add(cut.map(([letter]) => letter).join(''));
      }
      assert.deepEqual([...seen], ['', 'a', 'ab']);
    });

    it('sees a change that reached only the log', async () => {
      const scratch = withLog('restarted', Buffer.alloc(0));
      const reader = new MemoryReader(scratch.project);
      const keys = async () => (await reader.read()).memories.map(({ key }) => key).sort();
      assert.deepEqual(await keys(), ['gone', 'old']);
      scratch.write({ [`${KIRO_DATABASE}-wal`]: fixture('restarted.db-wal') });
      assert.deepEqual(await keys(), ['new', 'old']);
    });

    it('shows nothing of a transaction that a rollback journal would undo', async () => {
      const { memories, notes } = await read(
        Scratch.folder({
          [KIRO_DATABASE]: fixture('half-written.db'),
          [`${KIRO_DATABASE}-journal`]: fixture('half-written.db-journal'),
        }),
      );
      assert.deepEqual(memories, []);
      assert.match(notes[0]?.message ?? '', /in the middle of a write/);
    });
  });
});
