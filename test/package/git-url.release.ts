// Each of these installs the dependencies and builds, from the last commit. `npm run test:release` runs them.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import { registryEnv, REPOSITORY } from '../../scripts/tool-cache';
import { Scratch } from '../support/scratch';
import { assertRefusesTheMiss, assertSendsBackTheBug, PYTHON, type Sample, SAMPLES, TYPESCRIPT } from './projects';
import { putToolsOnPath } from './real-tools';
import { installedIn, outputOf, runWholeLoop } from './whole-loop';

const URL = `git+${pathToFileURL(REPOSITORY).href}`;

const npm = async (scratch: Scratch, ...args: string[]) => outputOf(scratch, 'npm', args, { env: await registryEnv() });

async function installGlobally(spec: string): Promise<string> {
  const outside = Scratch.folder();
  await npm(outside, 'install', '--global', '--prefix', outside.root, spec);
  return installedIn(outside.root).command;
}

function runWithChecks(scratch: Scratch, command: string, sample: Sample): Promise<void> {
  return runWholeLoop(scratch, command, sample, () => assertSendsBackTheBug(scratch, sample));
}

describe('the command, from a git URL', function () {
  this.timeout(1_800_000);
  beforeEach(putToolsOnPath);

  it('installs globally, and runs the whole loop on both projects', async () => {
    const command = await installGlobally(URL);
    for (const sample of SAMPLES) await runWithChecks(Scratch.repository(sample.files), command, sample);
  });

  it('installs as a devDependency, and runs the whole loop', async () => {
    const scratch = Scratch.repository(TYPESCRIPT.files);
    await npm(scratch, 'install', '--save-dev', URL);
    await runWithChecks(scratch.commit(), scratch.path('node_modules/.bin/misslog'), TYPESCRIPT);
  });
});

describe('the command, packed in a fresh clone', function () {
  this.timeout(1_800_000);
  beforeEach(putToolsOnPath);

  it('is built anew, and takes over the hooks when it is upgraded', async () => {
    const clone = Scratch.folder();
    clone.git('clone', '--quiet', REPOSITORY, '.');
    await npm(clone, 'pack');
    const prefix = clone.path('~/prefix');
    const install = (file: string) => npm(clone, 'install', '--global', '--prefix', prefix, clone.path(file));
    await install(`misslog-${version}.tgz`);
    await npm(clone, 'version', '--no-git-tag-version', '999.0.0');
    await npm(clone, 'pack');

    const [scratch, { command }] = [Scratch.repository(PYTHON.files), installedIn(prefix)];
    await runWholeLoop(scratch, command, PYTHON, async () => {
      await install('misslog-999.0.0.tgz');
      assert.equal(await outputOf(scratch, command, ['--version']), '999.0.0');
      await assertRefusesTheMiss(scratch);
      await outputOf(scratch, command, ['accept', '--yes']);
      assert.equal(scratch.read('~/.misslog/runtime/version'), '999.0.0\n');
      await assertRefusesTheMiss(scratch);
      await assertSendsBackTheBug(scratch, PYTHON);
    });
  });
});
