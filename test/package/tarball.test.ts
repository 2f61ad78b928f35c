import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { NOTICES } from '../../scripts/notices';
import { REPOSITORY } from '../../scripts/tool-cache';
import { closeServers, Served } from '../support/mcp-client';
import { Scratch } from '../support/scratch';
import { assertRefusesTheMiss, MISS, PYTHON, TYPESCRIPT } from './projects';
import { installedIn, outputOf, runWholeLoop } from './whole-loop';

describe('the command, installed from its tarball', function () {
  this.timeout(300_000);
  let [prefix, command, folder] = ['', '', ''];
  let packed: string[] = [];

  before(async () => {
    const outside = Scratch.folder();
    prefix = outside.path('prefix');
    ({ command, folder } = installedIn(prefix));
    // With its scripts, npm would build again under the other tests.
    await outputOf(outside, 'npm', ['pack', '--ignore-scripts', REPOSITORY]);
    const flags = ['--global', '--offline', '--no-audit', '--prefix', prefix];
    await outputOf(outside, 'npm', ['install', ...flags, `./misslog-${version}.tgz`]);
    packed = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  });

  afterEach(closeServers);

  it('holds the licences, and no source or code cache', () => {
    assert.deepEqual(
      packed.filter((file) => /\.cache|\.ts$|node_modules/.test(file)),
      [],
    );
    assert.ok(packed.includes('LICENSE'));
    const notices = readFileSync(path.join(folder, 'dist', NOTICES), 'utf8');
    // One from each kind of bundle: the hook, the command, the server, the report's page and the wasm.
    for (const name of ['unbash', 'commander', '@modelcontextprotocol/server', 'd3-scale', 'sql.js'])
      assert.ok(notices.includes(`=\n\n${name} `), name);
  });

  it('runs the whole loop on a TypeScript project, with the report and the MCP server', async () => {
    const scratch = Scratch.repository(TYPESCRIPT.files);
    await runWholeLoop(scratch, command, TYPESCRIPT, async () => {
      await outputOf(scratch, command, ['report', '--out', scratch.path('~/report.html')]);
      assert.ok(scratch.read('~/report.html').includes(MISS));
      const { client } = await Served.in(scratch, { command, args: ['mcp'] });
      assert.notDeepEqual((await client.listTools()).tools, []);
    });
  });

  it('runs the whole loop on a Python project, whose hooks do not need the installed copy', async () => {
    const scratch = Scratch.repository(PYTHON.files);
    await runWholeLoop(scratch, command, PYTHON, async () => {
      renameSync(prefix, `${prefix}-moved`);
      await assertRefusesTheMiss(scratch).finally(() => renameSync(`${prefix}-moved`, prefix));
    });
  });
});
