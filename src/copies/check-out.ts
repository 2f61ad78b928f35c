import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { commitCalled, git, splitNames } from '../project/git';
import type { Project } from '../project/project';

const FULL_ID = /^[\da-f]{40}$/;

export interface Checkout {
  readonly to: string;
  /** A folder for the index, which is never the user's. */
  readonly spare: string;
  readonly omit: (file: string) => boolean;
}

export interface Listed {
  readonly files: readonly string[];
  /** As a checkout would. */
  write(): Promise<void>;
}

/** A commit's files, with the submodules that are present here. */
export async function prepareCheckout(project: Project, ref: string, { to, spare, omit }: Checkout): Promise<Listed> {
  const commit = FULL_ID.test(ref) ? ref : await commitCalled(project, ref);
  const env = { GIT_INDEX_FILE: path.join(spare, `index-${randomUUID()}`) };
  const settings = [`hooksPath=${spare}`, 'splitIndex=false', 'sparseCheckout=false', 'fsmonitor=false'];
  const run = (args: string[], input?: string) =>
    git(project, [...settings.flatMap((setting) => ['-c', `core.${setting}`]), ...args], input, env);

  await run(['read-tree', '--no-recurse-submodules', commit]).catch(async (error: unknown) => {
    // It has better words for a commit that this clone lacks.
    await commitCalled(project, ref);
    throw error;
  });
  const entries = splitNames(await run(['ls-files', '-z', '--stage']))
    .map((line) => {
      const [mode, id = ''] = line.split(' ', 2);
      return { isSubmodule: mode === '160000', id, name: line.slice(line.indexOf('\t') + 1) };
    })
    .filter(({ name }) => !omit(name));
  const names = entries.filter(({ isSubmodule }) => !isSubmodule).map(({ name }) => name);

  const submodules: (Listed & { name: string })[] = [];
  for (const { isSubmodule, id, name } of entries) {
    const root = path.join(project.root, name);
    if (!isSubmodule || !existsSync(path.join(root, '.git'))) continue;
    const inner = { to: path.join(to, name), spare, omit: (file: string) => omit(`${name}/${file}`) };
    submodules.push({ name, ...(await prepareCheckout({ ...project, root }, id, inner)) });
  }
  return {
    files: names.concat(submodules.flatMap(({ name, files }) => files.map((file) => `${name}/${file}`))),
    async write() {
      await run(['checkout-index', '-z', '--stdin', `--prefix=${to}/`], names.join('\0'));
      for (const submodule of submodules) await submodule.write();
    },
  };
}
