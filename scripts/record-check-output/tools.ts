import { mkdtemp, realpath, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { cleanEnv } from '../clean-env';
import { CACHE, cached, condaPackages, install, REPOSITORY } from '../tool-cache';

const FROM_NPM = ['vitest@4.1.12', 'vite@7', 'jest@30.5.2', '@biomejs/biome@2.6.12'];
const FOR_PROPERTIES = [
  'fast-check@4.11.1',
  'fast-check-3@npm:fast-check@3.23.2',
  '@fast-check/vitest@0.6.1',
  '@fast-check/jest@2.3.0',
];
const FROM_CONDA = ['go-nocgo=1.26.3', 'rust=1.96.0', 'ruff=0.16.9', 'mypy=2.3.0'];

/** A scratch folder in which samples find the tools. Properties need only the test runners, which are far smaller. */
export async function installTools(onlyRunners: boolean): Promise<{ scratch: string; env: Record<string, string> }> {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund'];
  const npmTools = await cached('check-tools-javascript', (prefix) =>
    install('npm', ['install', '--prefix', prefix, ...flags, ...FROM_NPM, ...FOR_PROPERTIES]),
  );
  const taskRunners = await cached('check-tools-task-runners', (prefix) =>
    install('npm', ['install', '--prefix', prefix, ...flags, 'turbo@2.11.19', 'pnpm@10.18.0']),
  );
  const newerNode = await condaPackages('check-tools-node', ['nodejs=24']);
  const python = await condaPackages('check-tools-python', ['pytest=9.1.1', 'hypothesis=6.170.1']);
  const olderPython = await condaPackages('check-tools-older-python', ['pytest', 'hypothesis=6.99.9']);
  const others = onlyRunners ? [] : [`${await condaPackages('check-tools-conda', FROM_CONDA)}/bin`];

  const scratch = await realpath(await mkdtemp(path.join(tmpdir(), 'record-')));
  await symlink(path.join(newerNode, 'bin/node'), path.join(scratch, 'node24'));
  await symlink(path.join(olderPython, 'bin/pytest'), path.join(scratch, 'older-pytest'));
  await symlink(path.join(npmTools, 'node_modules'), path.join(scratch, 'node_modules'));
  const folders = [
    scratch,
    `${npmTools}/node_modules/.bin`,
    `${taskRunners}/node_modules/.bin`,
    `${REPOSITORY}/node_modules/.bin`,
    `${python}/bin`,
    ...others,
  ];
  const env = {
    ...cleanEnv(path.join(scratch, 'home')),
    PATH: [...folders, process.env.PATH].join(path.delimiter),
    GOTOOLCHAIN: 'local',
    GOCACHE: path.join(CACHE, 'check-tools-go-builds'),
    CGO_ENABLED: '0',
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: 'cc',
  };
  return { scratch, env };
}
