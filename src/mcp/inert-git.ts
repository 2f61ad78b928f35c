// A repository's config can name programs, which git runs even to answer a question. The server's git runs none.
import path from 'node:path';
import { entryAt } from '../project/file-kind';
import { askGit, splitNames } from '../project/git';
import { isInside, realPath } from '../project/paths';
import type { Project } from '../project/project';

const INHERITED = process.env.GIT_CONFIG_PARAMETERS;

/** Only ever grows, so that a call never takes away what another one relies on. */
const settings = new Map([
  ['core.fsmonitor', ''],
  ['core.hooksPath', '/dev/null'],
]);

/** Sets this process's environment, which every git that it starts inherits and hands on to submodules. */
export async function restrainGit(project: Project, withFilters = false): Promise<void> {
  // A partial clone fetches what it lacks, through whatever transport the config names.
  Object.assign(process.env, { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' });
  exportSettings();
  if (!withFilters) return;
  for (const filter of await filtersIn(project)) {
    settings.set(`${filter}.clean`, '').set(`${filter}.process`, '').set(`${filter}.required`, 'false');
  }
  exportSettings();
}

function exportSettings(): void {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  // Git before 2.31 knows only the second form, and fails on the first, which is safe too.
  const pairs = [...settings].map(([key, value]) =>
    key.includes('=') ? `${quoted(key)}=${quoted(value)}` : quoted(`${key}=${value}`),
  );
  process.env.GIT_CONFIG_PARAMETERS = [INHERITED, ...pairs].filter(Boolean).join(' ');
}

/** Git has no switch for all filters, so each is found by name, in submodules and nested repositories too. */
async function filtersIn(project: Project): Promise<string[]> {
  const [keys, entries] = await Promise.all([
    askGit(project, ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`]),
    askGit(project, ['ls-files', '-z', '--stage', '--others', '--exclude-standard']),
  ]);
  const nested = splitNames(entries)
    .filter((entry) => entry.startsWith('160000 ') || entry.endsWith('/'))
    .map((entry) => realPath(path.join(project.root, entry.replace(/^160000 [^\t]*\t/, ''))))
    .filter((root) => root !== project.root && isInside(project.root, root) && entryAt(path.join(root, '.git')));
  const inNested = await Promise.all(nested.map((root) => filtersIn({ ...project, root })));
  return [...splitNames(keys).map((key) => key.slice(0, key.lastIndexOf('.'))), ...inNested.flat()];
}
