import { createHash } from 'node:crypto';
import { cp, readFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { cached, install, REPOSITORY } from './tool-cache';

const EXAMPLE = path.join(REPOSITORY, 'examples/meeting-rooms');

/** Copies the example, with its dependencies, into a new repository of one commit. */
export async function copyExample(target: string, env: NodeJS.ProcessEnv): Promise<void> {
  const lock = createHash('sha256').update(await readFile(path.join(EXAMPLE, 'package-lock.json')));
  const installed = await cached(`example-${lock.digest('hex').slice(0, 12)}`, async (folder) => {
    for (const name of ['package.json', 'package-lock.json'])
      await cp(path.join(EXAMPLE, name), path.join(folder, name));
    await install('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
  });
  await cp(EXAMPLE, target, { recursive: true, filter: (file) => path.basename(file) !== 'node_modules' });
  await cp(path.join(installed, 'node_modules'), path.join(target, 'node_modules'), {
    recursive: true,
    verbatimSymlinks: true,
  });
  const git = execa({ cwd: target, env, extendEnv: false });
  await git`git init --quiet --initial-branch main`;
  await git`git add --all`;
  await git`git commit --quiet --message ${'Add the booking service'}`;
}
