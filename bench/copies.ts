import { cpSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { REPOSITORY } from '../scripts/tool-cache';
import { makeCopy, type ScratchCopy } from '../src/copies/scratch-copy';
import { Scratch } from '../test/support/scratch';
import { printMedians } from './measure';

const MEGABYTES = 200;
const ROUNDS = 7;

export function copies(): Promise<void> {
  return againstCp('A copy', 'Misslog, with its commit', ({ project }) => Promise.resolve(() => makeCopy(project)));
}

/** Timed in this process, as whatever wants a copy is already running. Removing a copy is not timed. */
export async function againstCp(
  what: string,
  name: string,
  prepare: (scratch: Scratch) => Promise<() => Promise<ScratchCopy>>,
): Promise<void> {
  const scratch = Scratch.repository({ '.gitignore': 'node_modules\n' });
  cpSync(path.join(REPOSITORY, 'src'), scratch.path('src'), { recursive: true });
  scratch.commit();
  const { files, bytes } = addPackages(scratch.path('node_modules'));
  const make = await prepare(scratch);
  const target = `${scratch.root} copy`;
  const removeTarget = () => rm(target, { recursive: true });
  const contenders = {
    'cp -a': async () => {
      await execa('cp', ['-a', scratch.root, target]);
      return removeTarget;
    },
    [name]: async () => {
      const copy = await make();
      return () => {
        if (sizeOf(path.join(copy.root, 'node_modules')).files !== files) throw new Error('The copy lacks files.');
        return copy.dispose();
      };
    },
  };
  const times = Object.keys(contenders).map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, copy] of Object.values(contenders).entries()) {
      const started = performance.now();
      const remove = await copy();
      times[index]?.push(performance.now() - started);
      await remove();
    }
  }
  const job = `${what} of a project with ${Math.round(bytes / 2 ** 20)} MB of dependencies in ${files} files`;
  printMedians(job, Object.keys(contenders), times);
}

/** Real packages: this project's own, in the order of their names. */
function addPackages(folder: string): { files: number; bytes: number } {
  const installed = realpathSync(path.join(REPOSITORY, 'node_modules'));
  const names = readdirSync(installed).filter((name) => !name.startsWith('.'));
  const total = { files: 0, bytes: 0 };
  for (let index = 0; total.bytes < MEGABYTES * 2 ** 20; index++) {
    const name = names[index % names.length] ?? '';
    const copy = path.join(folder, index < names.length ? name : `${name}-${index}`);
    cpSync(path.join(installed, name), copy, { recursive: true, verbatimSymlinks: true });
    const { files, bytes } = sizeOf(copy);
    [total.files, total.bytes] = [total.files + files, total.bytes + bytes];
  }
  return total;
}

function sizeOf(folder: string): { files: number; bytes: number } {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, { parentPath, name }) => sum + statSync(path.join(parentPath, name)).size, 0);
  return { files: files.length, bytes };
}
