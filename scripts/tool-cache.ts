// The editor, the agents and the peers are too large to be dependencies. They are fetched once, into a cache.
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';

export const REPOSITORY = path.resolve(import.meta.dirname, '..');
export const VSIX = path.join(REPOSITORY, 'misslog.vsix');

/** Taken at load, before any test points HOME at a scratch folder. Package managers need the real one. */
const REAL_ENV = { ...process.env };
export const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), 'misslog-dev');

export const install = execa({ env: REAL_ENV, extendEnv: false, stdout: 'ignore', stderr: 'inherit' });

/** A folder of the cache, filled on first use. An interrupted fill is started over. */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = path.join(CACHE, name);
  const isFilled = () => existsSync(`${folder}.done`) && existsSync(folder);
  if (isFilled()) return folder;
  await exclusively(name, async () => {
    if (isFilled()) return;
    console.log(`Installing ${name} into ${CACHE}`);
    await rm(folder, { recursive: true, force: true });
    await fill(folder);
    await writeFile(`${folder}.done`, '');
  });
  return folder;
}

/** Test files run two at a time, and both may need the same tool. */
export async function exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  await mkdir(CACHE, { recursive: true });
  const retries = { retries: 900, minTimeout: 1000, maxTimeout: 1000 };
  const release = await lock(path.join(CACHE, name), { realpath: false, stale: 60_000, retries });
  return work().finally(release);
}

/** The folder of one version of an npm package. */
export async function npmPackage(name: string, version: string): Promise<string> {
  const folder = await cached(`${name.replace(/\W+/g, '-').replace(/^-/, '')}-${version}`, (prefix) =>
    install('npm', [
      'install',
      '--prefix',
      prefix,
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      `${name}@${version}`,
    ]),
  );
  return path.join(folder, 'node_modules', name);
}

/** What npm needs to reach its registry from a scratch home. */
export async function registryEnv(): Promise<Record<string, string>> {
  const setting = async (name: string) =>
    (await execa({ env: REAL_ENV, extendEnv: false })`npm config get ${name}`).stdout;
  const network = Object.entries(REAL_ENV).filter(([name]) =>
    /^(?:NODE_EXTRA_CA_CERTS|(?:HTTPS?|NO)_PROXY)$/i.test(name),
  );
  return {
    ...(Object.fromEntries(network) as Record<string, string>),
    npm_config_registry: await setting('registry'),
    npm_config_cache: await setting('cache'),
    npm_config_prefer_offline: 'true',
  };
}

/** The prefix of some conda-forge packages. It needs micromamba on PATH. */
export function condaPackages(name: string, packages: readonly string[]): Promise<string> {
  const create = ['create', '--yes', '--quiet', '--channel', 'conda-forge'];
  return cached(name, (prefix) => install('micromamba', [...create, '--prefix', prefix, ...packages]));
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (REAL_ENV.PATH ?? '').split(path.delimiter);
  const ending = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + ending))).find(existsSync);
}
