import path from 'node:path';
import type { GuardOf } from '../guards/schema';
import { entryAt, isFolder } from '../project/file-kind';
import { listFiles } from '../project/git';
import { escapeGlob } from '../project/globs';
import { displayPath, isInside } from '../project/paths';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import { quoteForSh } from '../shell/quote';
import { type DraftedGuard, fileMatching, slugOf } from './drafted-guard';

export type Only = GuardOf<'paths'>['only'];

const WORDING = {
  any: { name: 'protect', title: 'Protect %', fix: 'Do not change or delete %.' },
  new: { name: 'no-new', title: 'Forbid new files that match %', fix: 'Create no new file that matches %.' },
  deleted: { name: 'keep', title: 'Keep % from being deleted', fix: 'Do not delete %.' },
  existing: {
    name: 'protect',
    title: 'Protect the existing files in %',
    fix: 'Do not change or delete an existing file in %. Add a new one instead.',
  },
  'by-hand': {
    name: 'protect',
    title: 'Protect % from edits by hand',
    fix: 'Do not edit % by hand. Change the source, and run the tool that writes it.',
  },
};

/** A guard for the files and folders that these names stand for. It never widens them into a pattern. */
export async function protectPaths(
  project: Project,
  names: readonly string[],
  harmful = false,
): Promise<DraftedGuard | undefined> {
  const found = await Promise.all(names.map((name) => resolveName(project, name)));
  const targets = [...new Set(found.filter((target) => target !== undefined))];
  const globs = targets.map((target) => (target.includes('*') ? target : escapeGlob(target)));
  return globs.length > 0 ? guardPaths(globs, undefined, harmful) : undefined;
}

export function forbidNewFiles(globs: readonly string[]): DraftedGuard {
  return guardPaths(globs, 'new');
}

export function guardPaths(globs: readonly string[], only?: Only, harmful = only === 'deleted'): DraftedGuard {
  const shown = globs.filter((glob) => !glob.startsWith('!')).map((glob) => glob.replace(/\\(.)/g, '$1'));
  const { name, title, fix } = WORDING[only ?? 'any'];
  const file = fileMatching(globs[0] ?? '');
  const change = { path: file, before: only === 'new' ? undefined : 'text', after: harmful ? undefined : '' };
  return {
    name: `${name}-${slugOf(shown[0]?.split('/').findLast((part) => /\w/.test(part)) ?? 'files')}`,
    title: title.replace('%', () => listed(shown)),
    guard: {
      kind: 'paths',
      paths: [...globs],
      ...(only && { only }),
      fix: fix.replace('%', () => listed(shown, 'or')),
    },
    harmful,
    sample: { ...(only === 'by-hand' && { script: `sed -i d ${quoteForSh(file)}` }), files: [change] },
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
  return !only && /^\S+\/\S*\.\w+$|^\.env[\w.]*$|^[\w-]+\.(?:db|sqlite3?)$/.test(name) ? name : undefined;
}
