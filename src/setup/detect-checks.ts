import { readdirSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import type { Candidate, Folder } from './candidate';
import { scriptsOf, TOOLCHAINS } from './toolchains';

const NOT_A_PACKAGE = /^(?:\..*|node_modules|vendor|target|build|dist|examples?|docs?|fixtures|tests?|third_party)$/;

const HOLDS_PACKAGES = /^(?:packages|apps|services|libs|crates|modules)$/;

/** The project's own check commands. A toolchain that the root does not use is looked for in its packages. */
export function detectChecks(project: Project): Candidate[] {
  const foldersIn = (folder: string) =>
    folderAt(path.join(project.root, folder))
      .list('')
      .filter((name) => !NOT_A_PACKAGE.test(name))
      .map((name) => path.posix.join(folder, name))
      .filter((each) => isFolder(path.join(project.root, each)));
  const subfolders = foldersIn('').flatMap((folder) =>
    HOLDS_PACKAGES.test(folder) ? [folder, ...foldersIn(folder)] : [folder],
  );
  const root = folderAt(project.root);
  const taken = new Set<string>();
  return Object.entries(TOOLCHAINS).flatMap(([toolchain, detect]) => {
    const atRoot = detect(root, root);
    const below = (cwd: string) =>
      detect(folderAt(path.join(project.root, cwd)), root).map((candidate) => ({
        ...candidate,
        id: `${cwd.replace('/', '-')}-${candidate.id}`,
        check: { ...candidate.check, cwd },
      }));
    return (atRoot.length > 0 ? atRoot : subfolders.flatMap(below)).map((candidate) => {
      const id = taken.has(candidate.id) ? `${toolchain}-${candidate.id}` : candidate.id;
      taken.add(id);
      return { ...candidate, id };
    });
  });
}

export function projectScripts(project: Project): string[] {
  return scriptsOf(folderAt(project.root));
}

/** What cannot be read offers no check. */
export function folderAt(folder: string): Folder {
  const list = (name: string) => orNothing(() => readdirSync(path.join(folder, name))) ?? [];
  const names = list('');
  return {
    list,
    has: (...wanted) => wanted.some((name) => names.includes(name)),
    read: (name) => orNothing(() => readText(path.join(folder, name))) ?? '',
  };
}
