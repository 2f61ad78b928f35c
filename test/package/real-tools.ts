import path from 'node:path';
import { condaPackages, REPOSITORY } from '../../scripts/tool-cache';

/** Puts tsc and pytest on this test's PATH, and so on that of each scratch folder and profile made afterwards. */
export async function putToolsOnPath(): Promise<void> {
  const python = await condaPackages('check-tools-python', ['pytest=9.1.1', 'hypothesis=6.170.1']);
  const folders = [path.join(REPOSITORY, 'node_modules/typescript/bin'), path.join(python, 'bin')];
  // npm has put our own build tools there, which a stranger lacks.
  const others = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => !folder.includes('node_modules'));
  process.env.PATH = [...folders, ...others].join(path.delimiter);
}
