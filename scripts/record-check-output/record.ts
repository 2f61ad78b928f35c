// Records what the real tools print: `npx tsx scripts/record-check-output/record.ts [NAME_PREFIX…]`. Needs micromamba.
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { cleanEnv } from '../clean-env';
import { CACHE, cached, condaPackages, install, REPOSITORY } from '../tool-cache';
import { PROJECT, recordingFile } from './sample';
import { SAMPLES } from './samples';

const FROM_NPM = ['vitest@4.1.12', 'vite@7', 'jest@30.5.2', '@biomejs/biome@2.6.12'];
const FROM_CONDA = ['go-nocgo=1.26.3', 'rust=1.96.0', 'pytest=9.1.1', 'ruff=0.16.9', 'mypy=2.3.0'];

const npmTools = await cached('check-tools-npm', (prefix) =>
  install('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', ...FROM_NPM]),
);
const newerNode = await condaPackages('check-tools-node', ['nodejs=24']);
const condaTools = await condaPackages('check-tools-conda', FROM_CONDA);

const scratch = await realpath(await mkdtemp(path.join(tmpdir(), 'record-')));
await symlink(path.join(newerNode, 'bin/node'), path.join(scratch, 'node24'));
await symlink(path.join(npmTools, 'node_modules'), path.join(scratch, 'node_modules'));
const folders = [scratch, `${npmTools}/node_modules/.bin`, `${REPOSITORY}/node_modules/.bin`, `${condaTools}/bin`];
const env = {
  ...cleanEnv(path.join(scratch, 'home')),
  PATH: [...folders, process.env.PATH].join(path.delimiter),
  GOTOOLCHAIN: 'local',
  GOCACHE: path.join(CACHE, 'check-tools-go-builds'),
  CGO_ENABLED: '0',
  CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: 'cc',
};

const prefixes = process.argv.slice(2);
const isWanted = (name: string) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix));

for (const [index, { files, runs }] of SAMPLES.entries()) {
  const cwd = path.join(scratch, `sample${index}`);
  for (const [file, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(cwd, file)), { recursive: true });
    await writeFile(path.join(cwd, file), text);
  }
  for (const [name, run] of Object.entries(runs).filter(([each]) => isWanted(each))) {
    const colour = name.endsWith('colour') ? {} : { NO_COLOR: '1' };
    const options = { cwd, env: { ...env, ...colour }, extendEnv: false, reject: false, stdin: 'ignore' } as const;
    const { stdout, exitCode } = await execa('sh', ['-c', `exec 2>&1; ${run}`], options);
    const output = [CACHE, REPOSITORY, scratch]
      .reduce((text, folder) => text.replaceAll(folder, '/TOOLS'), stdout.replaceAll(cwd, PROJECT))
      .replaceAll(`hostname="${hostname()}"`, 'hostname="host"')
      // Some stack frames name the tools by their way from the sample.
      .replace(/(?:\.\.\/)*\.\.(?=\/TOOLS)/g, '');
    await writeFile(recordingFile(name), `${output}\nexit ${exitCode}\n`);
    console.log(`${name}: exit ${exitCode}`);
  }
}
await rm(scratch, { recursive: true });
