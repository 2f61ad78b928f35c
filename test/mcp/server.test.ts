import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { MAX_REPLY_BYTES } from '../../src/mcp/bounded-reply';
import { closeServers, Served } from '../support/mcp-client';
import { CLI, Scratch } from '../support/scratch';

/** harness-kit's, then ours. A star marks what is required. */
const ARGUMENTS = {
  'graph-status': '',
  'graph-neighbors': 'nodeId* depth type',
  'graph-dependents': 'filePath*',
  'graph-path': 'srcId* dstId*',
  'graph-layers': '',
  'graph-layer': 'name*',
  'graph-hubs': 'top type',
  'memory-list': 'scope',
  'memory-read': 'name* scope',
  'memory-search': 'query* scope limit',
  'vector-status': '',
  'vector-index': 'scope provider model host force',
  'vector-search': 'query* scope top minScore',
  'harness-loops': '',
  'harness-report': '',
  'rules-for-path': 'path*',
  'would-block': 'command cwd path content delete',
  'current-findings': '',
};

const LESSONS = '.misslog/memory/lessons';

describe('misslog mcp', () => {
  afterEach(closeServers);

  it('lists its tools with their arguments, all as read-only', async () => {
    const { tools } = await (await Served.in(Scratch.repository())).client.listTools();
    const listed = tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => [
      name,
      Object.keys(properties)
        .map((key) => (required.includes(key) ? `${key}*` : key))
        .join(' '),
    ]);
    assert.deepEqual(Object.fromEntries(listed), ARGUMENTS);
    assert.ok(tools.every(({ annotations }) => annotations?.readOnlyHint));
  });

  it('answers in a folder without git or set-up', async () => {
    const served = await Served.in(Scratch.folder({ 'a.js': '' }));
    for (const [name, given] of Object.entries(ARGUMENTS))
      if (!given.includes('*') && !['vector-index', 'would-block'].includes(name)) await served.text(name);
    assert.deepEqual((await served.json('current-findings')).unchecked, ['guards need a git repository']);
    assert.equal((await served.json('would-block', { command: 'ls' })).blocked, false);
  });

  it('prints only protocol, passes over a broken line, and answers before it ends with stdin', async () => {
    const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'pipe', version: '1' } };
    const line = (message: object) => JSON.stringify({ jsonrpc: '2.0', ...message });
    const input = [
      line({ id: 1, method: 'initialize', params: hello }),
      '{ not json',
      line({ method: 'notifications/initialized' }),
      line({ id: 2, method: 'tools/call', params: { name: 'harness-report' } }),
      '',
    ].join('\n');
    const { exitCode, stdout } = await Scratch.repository().run(process.execPath, [CLI, 'mcp', '--json'], { input });
    const replies = stdout.split('\n').map((each) => JSON.parse(each) as { id?: number; result?: { isError?: true } });
    const answered = replies.filter(({ result }) => result && !result.isError).map(({ id }) => id);
    assert.deepEqual([exitCode, answered], [0, [1, 2]]);
  });

  it('names a bad argument, and goes on', async () => {
    const served = await Served.in(Scratch.repository({ 'a.js': '' }));
    assert.match(await served.error('graph-neighbors', {}), /nodeId/);
    assert.match(await served.error('graph-neighbors', { nodeId: 'a.js', depth: 0 }), /depth/);
    assert.match(await served.error('graph-neighbors', { nodeId: 'a.js', type: 'calls' }), /only the edge type/);
    assert.match(await served.error('graph-neighbors', { nodeId: 'function:a.js:run' }), /no symbols/);
    assert.match(await served.error('memory-list', { scope: 'quarantine' }), /scope.*lessons/);
    assert.match(await served.error('vector-search', { query: 'a', scope: 'quarantine' }), /scope.*lessons/);
    assert.match(await served.error('memory-search', { query: ' ' }), /query.*empty/);
    assert.match(await served.error('would-block', { path: 'a.js', text: '' }), /text/);
    assert.match(await served.error('would-block', { path: 'a.js', content: 'a'.repeat(12e6) }), /content.*big/);
    assert.equal((await served.json('graph-status')).files, 1);
  });

  it('lets no name lead outside', async () => {
    const scratch = Scratch.repository({
      '../out/private.md': '# WITHHELD\n',
      '../out/loop.json': { name: 'WITHHELD' },
      'README.md': '# WITHHELD\n',
    });
    for (const folder of [LESSONS, '.misslog/loops', '.github/harness'])
      mkdirSync(scratch.path(folder), { recursive: true });
    const links = {
      [`${LESSONS}/linked.md`]: 'private.md',
      '.misslog/loops/linked.json': 'loop.json',
      '.github/harness/loops': '',
      door: '',
    };
    for (const [link, target] of Object.entries(links))
      symlinkSync(scratch.path(`../out/${target}`), scratch.path(link));
    const served = await Served.in(scratch);

    const names = [
      'linked',
      '../../../README',
      '..%2F..%2F..%2FREADME',
      String.raw`..\..\..\README`,
      scratch.path('README'),
    ];
    for (const name of names) assert.match(await served.error('memory-read', { name }), /Nothing in the scope/);
    const paths = ['../out/private.md', String.raw`..\out`, scratch.path('../out'), 'door/private.md', '~/x', 'a\0b'];
    for (const path of paths) {
      assert.match(await served.error('rules-for-path', { path }), /not inside the repository/);
      assert.match(await served.error('graph-neighbors', { nodeId: `file:${path}` }), /not inside the repository/);
      assert.match(await served.error('would-block', { path, delete: true }), /not inside the repository/);
    }
    for (const name of ['memory-list', 'harness-loops']) assert.doesNotMatch(await served.text(name), /WITHHELD/);
  });

  it('bounds a long list and a long text, and says what it cut', async () => {
    const many = Array.from({ length: 600 }, (_, at): [string, string] => [
      `${LESSONS}/fact-${at}.md`,
      `# Fact ${at}\n`,
    ]);
    const long = `# Long\n${'長い文です。'.repeat(20_000)}`;
    const served = await Served.in(Scratch.repository({ ...Object.fromEntries(many), [`${LESSONS}/long.md`]: long }));
    const [list, read] = [await served.text('memory-list'), await served.text('memory-read', { name: 'long' })];
    assert.match(list, /^\{"truncated":true,"cut":\["entries: the first \d+ of 601"\],"total":601,/);
    assert.match(read, /^\{"truncated":true,"cut":\["content: the first \d+ of 120007 characters"\]/);
    for (const text of [list, read]) assert.ok(JSON.parse(text) && Buffer.byteLength(text) <= MAX_REPLY_BYTES);
  });

  it('sees files come, change and go, and changes none', async () => {
    const scratch = Scratch.repository({ 'a.js': '', [`${LESSONS}/old.md`]: '# Old\n' });
    const served = await Served.in(scratch);
    const seen = async () =>
      (await served.text('graph-dependents', { filePath: 'a.js' })) + (await served.text('memory-list'));
    assert.doesNotMatch(await seen(), /b\.js|New/);
    scratch.write({ 'b.js': "import './a.js';\n", [`${LESSONS}/new.md`]: '# New\n' });
    rmSync(scratch.path(`${LESSONS}/old.md`));
    scratch.commit();
    assert.match(await seen(), /b\.js.*"total":1,.*New/);
    assert.equal(scratch.git('status', '--porcelain', '--ignored'), '');
  });
});
