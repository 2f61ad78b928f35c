import assert from 'node:assert/strict';
import path from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../../scripts/bundle-options';
import { chooseEditor } from '../../scripts/editor/choose-editor';
import { createProfile } from '../../scripts/editor/editor';
import { REPOSITORY } from '../../scripts/tool-cache';
import { Scratch } from '../support/scratch';
import { BUG_CHECK, SEED_GUARD, setUpRepository } from '../support/set-up';

/** A provider of models can only be registered for a vendor that some extension declares. */
const MODEL_VENDOR = {
  publisher: 'sample',
  name: 'models',
  version: '1.0.0',
  engines: { vscode: '^1.99.0' },
  contributes: { languageModelChatProviders: [{ vendor: 'scripted', displayName: 'Scripted' }] },
};

describe('the extension host', () => {
  it('passes the suite, in a workspace of three folders', async function () {
    this.timeout(900_000);
    const checks = { bugs: { ...BUG_CHECK, on: ['save'], files: ['src/**'], autofix: ': > {files}' } };
    const folders = {
      ready: await setUpRepository({ checks, guards: { seed: SEED_GUARD } }),
      fresh: Scratch.repository({ 'package.json': { scripts: { test: 'echo ran > trial.txt' } }, '.kiro/.keep': '' }),
      plain: Scratch.folder({ 'AGENTS.md': 'Be brief.\n' }),
    };
    const workspace = Scratch.folder({
      'three.code-workspace': { folders: Object.entries(folders).map(([name, { root }]) => ({ name, path: root })) },
    });
    const outdir = path.join(REPOSITORY, 'out/suite');
    await build({
      ...BUNDLE_OPTIONS,
      entryPoints: [path.join(REPOSITORY, 'test/editor/suite/*.ts')],
      outdir,
      outExtension: { '.js': '.cjs' },
      external: ['vscode', 'mocha'],
      define: { 'import.meta.dirname': JSON.stringify(path.join(REPOSITORY, 'scripts')) },
    });

    const editor = await chooseEditor('test');
    const profile = await createProfile(workspace.home);
    new Scratch(profile.extensions).write({ 'sample.models-1.0.0/package.json': MODEL_VENDOR });
    const suite = path.join(outdir, 'run.cjs');
    assert.equal(await editor.runSuite(profile, workspace.path('three.code-workspace'), suite), 0);
  });
});
