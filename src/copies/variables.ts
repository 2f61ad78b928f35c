import path from 'node:path';
import { userPath } from '../checks/user-path';
import { entriesIn } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { isInside } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import type { Move } from './copy-files';
import { withoutGitVariables } from './own-repository';
import { redirectText } from './way-back';

/** With these set, work in the copy would overwrite what the original has built or installed. */
const NO_SHARED_OUTPUT = { CARGO_TARGET_DIR: undefined, UV_PROJECT_ENVIRONMENT: undefined };

/** An activated environment, or `npm run`, puts the original's folders into PATH and others. */
export function variablesFor(project: Project, root: string, moves: readonly Move[]): NodeJS.ProcessEnv {
  const PATH = userPath(project);
  const editable = editableFolders(project.root, PATH);
  const PYTHONPATH = editable.length > 0 ? [...editable, ...[process.env.PYTHONPATH ?? []].flat()] : undefined;
  const current = { ...process.env, PATH, ...(PYTHONPATH && { PYTHONPATH: PYTHONPATH.join(path.delimiter) }) };
  const redirected = Object.entries(current)
    .map(([name, value]) => [name, redirectText(value, moves)] as const)
    .filter(([name, value]) => name === 'PATH' || value !== process.env[name]);
  return { ...Object.fromEntries(redirected), ...withoutGitVariables(), ...NO_SHARED_OUTPUT, PWD: root };
}

/** A Python outside the project is not copied, and its editable install would go on importing the original. */
function editableFolders(root: string, searchPath: string): string[] {
  const inside = (folder: string, names: RegExp) =>
    entriesIn(folder).flatMap(({ name }) => (names.test(name) ? path.join(folder, name) : []));
  const folders = searchPath
    .split(path.delimiter)
    .filter((folder) => !isInside(root, folder))
    .flatMap((folder) => [...inside(path.join(folder, '../lib'), /^python\d/), path.join(folder, '../Lib')])
    .flatMap((library) => inside(path.join(library, 'site-packages'), /\.pth$|^__editable__.*\.py$/))
    .flatMap((file) => {
      const text = orNothing(() => readText(file)) ?? '';
      if (file.endsWith('.pth')) return text.split(/\r?\n/);
      const packages = /^MAPPING\b.*/m.exec(text)?.[0].matchAll(/: '([^']+)'/g) ?? [];
      return [...packages].map(([, folder = '']) => path.dirname(folder));
    });
  return [...new Set(folders.filter((folder) => path.isAbsolute(folder) && isInside(root, folder)))];
}
