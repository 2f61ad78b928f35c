// What the path patterns of a config match among the project's files.
import path from 'node:path';
import type { Effects } from '../../../effects/effects';
import { pathMatcher } from '../../../project/globs';
import { someOf } from '../../../project/wording';
import { added, dropped, type SettingChange, type Weaker, wordsIn } from './settings';

const GENERATED =
  /(?:^|[/*.\\^_-])(?:node_modules|dist|build|out|target|coverage|vendor|generated|gen|tmp|venv|git|tox|cache|next|min|pb2?|d\.ts|fixtures?|testdata|snapshots?)(?:$|[/*.\\$_-])/;

/** Runners differ in whether a pattern is a glob, a regular expression or a name, so it is tried as each. */
export function matcherOf(pattern: string, config: string): (file: string) => boolean {
  const folder = path.posix.dirname(config);
  const plain = pattern
    .replace(/^!|<rootDir>\/?|::.*/g, '')
    .replace(
      /[?@+]\(([^)]*)\)/g,
      (group, options: string) =>
        `{${group.startsWith('?') ? ',' : ''}${options.replaceAll('|', ',')},${options.split('|')[0]}}`,
    );
  const asGlob = plain
    .replace(/\\(?=[./])|^\^|\$$/g, '')
    .replace(/(?<=^|\/)\.\*|\.\*(?=[\w\\/])/g, '*')
    .replace(/^\.\/|\/\.\.\.$/g, '');
  const isGlob = pathMatcher([plain, `**/${plain.replace(/^\.?\//, '')}`, `**/${asGlob.replace(/^\//, '')}`]);
  const fragments = asGlob.replace(/[()]/g, '').split('|');
  return (file) => {
    const relative = path.posix.relative(folder, file);
    return (
      !relative.startsWith('../') &&
      (isGlob(relative) || fragments.some((part) => part.length > 2 && `/${relative}`.includes(part)))
    );
  };
}

/** The files that the first patterns match and the second do not. Files that the change creates were never covered. */
export async function onlyMatchedBy(
  patterns: readonly string[],
  others: readonly string[],
  config: string,
  effects: Effects,
): Promise<string[]> {
  const [wanted, unwanted] = [patterns, others].map((list) => list.map((pattern) => matcherOf(pattern, config)));
  const created = new Set(effects.changes.filter(({ kind }) => kind === 'create').map((change) => change.path));
  const files = patterns.length > 0 ? await effects.files() : [];
  return files.filter(
    (file) =>
      !created.has(file) && wanted?.some((matches) => matches(file)) && !unwanted?.some((matches) => matches(file)),
  );
}

/** A list of exclusions is weaker when it takes in files that matter. */
export function excludes(effects: Effects, matters: (file: string) => boolean): Weaker {
  return async (change) => {
    const patterns = added(change).filter((pattern) => !GENERATED.test(pattern) && !pattern.startsWith('!'));
    return leftOut((await onlyMatchedBy(patterns, wordsIn(change.from), change.path, effects)).filter(matters));
  };
}

/** A list of what to cover is weaker when files that matter fall out of it. No list stands for all of them. */
export function narrows(effects: Effects, matters: (file: string) => boolean): Weaker {
  return async (change: SettingChange) => {
    const { path: config, from, to } = change;
    if (to.length === 0 || to.some((value) => value.startsWith('…'))) return undefined;
    const lost = await onlyMatchedBy(
      from.length > 0 ? dropped(change) : ['**'],
      wordsIn(to).filter((pattern) => !pattern.startsWith('!')),
      config,
      effects,
    );
    const negated = await onlyMatchedBy(
      added(change).filter((pattern) => pattern.startsWith('!') && !GENERATED.test(pattern)),
      [],
      config,
      effects,
    );
    return leftOut([...lost, ...negated].filter(matters));
  };
}

function leftOut(files: readonly string[]): string | undefined {
  return files.length > 0 ? `now leaves out ${someOf(files, 3)}` : undefined;
}
