import path from 'node:path';
import * as z from 'zod/mini';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';

const stored = new StoredFormat(1, z.object({ folders: z.array(z.string()) }));

const fileOf = (project: Project) => path.join(project.cloneState, 'path.json');
const currentFolders = () => (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);

/** Some agents give hooks a bare PATH, so the person's is noted whenever they are the one running Misslog. */
export async function rememberUserPath(project: Project): Promise<void> {
  await stored.write(fileOf(project), { folders: currentFolders() });
}

/** What this process has beyond the noted PATH, such as an active virtualenv, comes first. */
export function userPath(project: Project): string {
  const noted = stored.read(fileOf(project))?.folders ?? [];
  const isSystem = (folder: string) => /^(?:\/usr(?:\/local)?)?\/s?bin$/.test(folder);
  const extra = currentFolders().filter((folder) => !noted.includes(folder) && !isSystem(folder));
  return [...new Set([...extra, ...noted, ...currentFolders()])].join(path.delimiter);
}

/** What a command of the person's gets on top of our own environment. */
export function commandEnv(project: Project): NodeJS.ProcessEnv {
  // The editor and its hooks run as Node through this variable, which an Electron app under test must not inherit.
  return { PATH: userPath(project), ELECTRON_RUN_AS_NODE: undefined, NO_COLOR: '1', FORCE_COLOR: undefined };
}
