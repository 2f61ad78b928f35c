import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { listFiles } from '../project/git';
import { escapeGlob } from '../project/globs';
import { displayPath, isInside } from '../project/paths';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import { type DraftedGuard, slugOf } from './drafted-guard';

/** A guard for the files and folders that these names stand for. It never widens them into a pattern. */
export async function protectPaths(
  project: Project,
  names: readonly string[],
  harmful = false,
): Promise<DraftedGuard | undefined> {
  const found = await Promise.all(names.map((name) => resolveName(project, name)));
  const targets = [...new Set(found.filter((target) => target !== undefined))];
  const [first] = targets;
  if (!first) return undefined;
  const paths = targets.map((target) => (target.includes('*') ? target : escapeGlob(target)));
  const example = first.replace(/\*\*\/?$/, 'file').replace(/\*+/g, 'file');
  return {
    name: `protect-${slugOf(first.split('/').findLast((part) => /\w/.test(part)) ?? 'files')}`,
    title: `Protect ${listed(targets)}`,
    guard: { kind: 'paths', paths, fix: `Do not change or delete ${listed(targets, 'or')}.` },
    harmful,
    sample: { files: [{ path: example, before: 'text', after: harmful ? undefined : '' }] },
  };
}

/** A name counts if the project has such a file, or if it can hardly be anything but a path: it may be gone by now. */
async function resolveName(project: Project, written: string): Promise<string | undefined> {
  const bare = written
    .replace(/^[`"'“‘]|[`"'”’]$|[.,]+$/g, '')
    .replace(/^([^(]*)\)$/, '$1')
    .replaceAll('\\', '/');
  const file = path.resolve(project.root, bare);
  const looksLikePath = /[/.]|^[A-Z]\w*file$|^[A-Z]{4,}$/.test(bare) || written.startsWith('`');
  if (!looksLikePath || file === project.root || !isInside(project.root, file)) return undefined;
  const name = displayPath(project.root, file);
  if (isFolder(file)) return `${name}/**`;
  if (entryAt(file) ?? /\*.*\w|\w.*\*/.test(name)) return name;
  const [only, another] = await listFiles(project, [`**/${escapeGlob(name)}`]);
  if (only && !another) return only;
  if (bare.endsWith('/')) {
    const inside = await listFiles(project, [`**/${escapeGlob(name)}/**`]);
    const folders = new Set(inside.map((each) => each.slice(0, `/${each}`.indexOf(`/${name}/`) + name.length)));
    return folders.size > 1 ? undefined : `${[...folders][0] ?? name}/**`;
  }
  return !only && /^\S+\/\S*\.\w+$|^\.env[\w.]*$/.test(name) ? name : undefined;
}
