import assert from 'node:assert/strict';
import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { bundleForHost } from '../../scripts/editor/bundle-for-host';
import { chooseEditor } from '../../scripts/editor/choose-editor';
import { createProfile } from '../../scripts/editor/editor';
import { writeSchedule } from '../../src/drift/schedule';
import { startRun } from '../../src/flows/engine/engine';
import { runOf, storeRun } from '../support/eval-runs';
import { NOBODY } from '../support/loops';
import { claudeMemory } from '../support/memories';
import { Scratch } from '../support/scratch';
import { BUG_CHECK, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';
import { AGENT, DEFINITIONS } from '../support/shown-runs';
import { Transcript } from '../support/transcript';

const CONFIG = {
  checks: { bugs: { ...BUG_CHECK, on: ['save'], files: ['src/**'], autofix: ': > {files}' } },
  guards: { seed: SEED_GUARD },
};

/** A provider of models can only be registered for a vendor that some extension declares. */
const MODEL_VENDOR = {
  publisher: 'sample',
  name: 'models',
  version: '1.0.0',
  engines: { vscode: '^1.99.0' },
  contributes: { languageModelChatProviders: [{ vendor: 'scripted', displayName: 'Scripted' }] },
};

function workspaceOf(folders: Record<string, Scratch>): string {
  const listed = Object.entries(folders).map(([name, { root }]) => ({ name, path: root }));
  return Scratch.folder({ 'all.code-workspace': { folders: listed } }).path('all.code-workspace');
}

function timesOfFiles(folder: string): Map<string, number> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const stats = names.map((name) => [name, statSync(path.join(folder, name))] as const);
  return new Map(stats.map(([name, stat]) => [name.replaceAll(path.sep, '/'), stat.isFile() ? stat.mtimeMs : 0]));
}

describe('the extension host', function () {
  this.timeout(900_000);
  let suite: string;

  before(async () => {
    suite = await bundleForHost('test/editor/suite/run.ts');
  });

  it('passes the suite, in a workspace of three folders', async () => {
    const folders = {
      ready: await setUpRepository(CONFIG),
      fresh: Scratch.repository({ 'package.json': { scripts: { test: 'echo ran > trial.txt' } }, '.kiro/.keep': '' }),
      plain: Scratch.folder({ 'AGENTS.md': 'Be brief.\n' }),
    };
    const profile = await createProfile(folders.ready.home);
    new Scratch(profile.extensions).write({ 'sample.models-1.0.0/package.json': MODEL_VENDOR });
    assert.equal(await (await chooseEditor('test')).runSuite(profile, workspaceOf(folders), suite), 0);
  });

  it('runs and writes nothing in an untrusted folder, whatever is called', async () => {
    const ready = await setUpRepository(CONFIG, DEFINITIONS);
    await ready.json('log', `The agent deleted ${SEED}`, '--costly');
    await ready.json('mcp', '--add', 'claude', '--yes');
    await startRun(ready.project, { name: 'plan', agentCommand: AGENT }, NOBODY);
    await storeRun(ready.project, runOf({ old: 'PF PP' }));
    await writeSchedule(ready.project, { cron: '0 9 * * *', since: 0, tools: [] });
    new Transcript(ready, 'tidy')
      .prompt('Tidy up')
      .call('Bash', { command: `rm ${SEED}` })
      .reply('Done.');
    claudeMemory(ready, 'dates', 'Store dates in UTC.');
    // Git itself runs what a repository's own config names.
    ready.git('config', 'core.fsmonitor', 'echo > git-ran; false');
    rmSync(ready.path('~/.misslog'), { recursive: true });
    const [before, ofAgent] = [timesOfFiles(ready.root), timesOfFiles(ready.path('~/.claude'))];

    const profile = await createProfile(ready.home, {
      'extensions.confirmedUriHandlerExtensionIds': ['misslog.misslog'],
    });
    const editor = await chooseEditor('test');
    const exitCode = await editor.runSuite(profile, workspaceOf({ ready }), suite, { askForTrust: true });
    const after = timesOfFiles(ready.root);
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (name) => before.get(name) !== after.get(name),
    );
    assert.deepEqual(changed.sort(), ['AGENTS.md', 'src/app.js']);
    assert.deepEqual(timesOfFiles(ready.path('~/.claude')), ofAgent);
    assert.ok(!ready.has('~/.misslog'));
    assert.equal(exitCode, 0);
  });
});
