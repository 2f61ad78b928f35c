// The files that could take a rule, and whom each would reach.
import { homedir } from 'node:os';
import path from 'node:path';
import type { Level, RuleFile, RuleFolder, Rules } from '../agents/formats/rules';
import { forFiles } from '../agents/formats/source';
import { SHARED_STEERING } from '../agents/formats/source';
import { entryAt } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { absolutePath, displayPath, isInside, realPath } from '../project/paths';
import { readText } from '../project/text-file';
import type { Harness } from './harness';
import { FILE_STEM, withBullet } from './lessons-section';
import type { Loading } from './loading';

export interface Wanted {
  readonly level: Level;
  /** Empty for a rule about every file. */
  readonly globs: readonly string[];
  /** The rule as it stands in a file that is loaded for its globs, and in one that is always loaded. */
  readonly scopedLine: string;
  readonly line: string;
}

export interface Candidate {
  /** The real file, as an item's id. */
  readonly path: string;
  readonly before: string | null;
  readonly isScoped: boolean;
  /** The name is one that other tools and people use too. */
  readonly isFixed: boolean;
  readonly replaces?: string;
  readonly readers: readonly string[];
  readonly change: (text: string | null) => string;
}

/** Best first. */
export function candidatesFor(
  harness: Harness,
  rules: readonly Rules[],
  loading: Loading,
  wanted: Wanted,
): Candidate[] {
  const { project, agents, items } = harness;
  const { level, globs } = wanted;

  const consider = (file: RuleFile, scope: readonly string[] = [], folder?: RuleFolder): Candidate[] => {
    const real = realPath(absolutePath(project.root, file.path));
    const before = orNothing(() => readText(real));
    if (before === undefined || levelOf(project.root, real, level) !== level) return [];
    // With no text, an entry is a symlink that leads nowhere.
    if (before === null && (file.onlyIfPresent ?? entryAt(real))) return [];
    const [id, isScoped] = [displayPath(project.root, real), scope.length > 0];
    const [line, applies] = isScoped ? [wanted.scopedLine, forFiles(scope)] : [wanted.line, 'always'];
    const change = (text: string | null) => withBullet(text, line, folder?.fields(scope) ?? []);
    const edits = [{ path: id, before, after: change(before) }];
    const readers = agents.filter((agent) =>
      loading(agent, edits).some((each) => each.path === id && each.applies === applies && each.text.includes(line)),
    );
    return [{ path: id, before, isScoped, isFixed: !folder, replaces: file.replaces, readers, change }];
  };

  // Each name that is taken, as it may be ours, and then the first free one.
  const inFolder = (folder: RuleFolder | undefined, scope: readonly string[]): Candidate[] => {
    const place = folder?.paths[level];
    if (!folder || place === undefined) return [];
    const names: string[] = [];
    do {
      const stem = [FILE_STEM, slugOf(scope), names.length > 0 && names.length + 1].filter(Boolean).join('-');
      names.push(path.join(place, stem + folder.extension));
    } while (entryAt(absolutePath(project.root, names.at(-1) ?? '')));
    const real = realPath(absolutePath(project.root, place));
    const alike = items
      .filter((item) => item.kind === 'steering' && item.applies === forFiles(scope))
      .map((item) => item.path)
      .filter((file) => isInside(real, absolutePath(project.root, file)));
    return [...names, ...alike].flatMap((file) => consider({ path: file }, scope, folder));
  };

  return [
    ...rules.flatMap(({ files, folder }) => [
      ...(globs.length > 0 ? inFolder(folder, globs) : []),
      ...files[level].flatMap((file) => consider(file)),
      ...inFolder(folder, []),
    ]),
    ...(level === 'team' ? consider({ path: SHARED_STEERING }) : []),
  ];
}

/** A symlink may lead from the repository to the home, or back. In a repository that holds the home, either may be meant. */
function levelOf(root: string, real: string, meant: Level): Level {
  if (!isInside(root, real)) return 'user';
  return isInside(root, realPath(homedir())) ? meant : 'team';
}

function slugOf(globs: readonly string[]): string {
  const words =
    globs
      .join(' ')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return [...new Set(words)].join('-').slice(0, 40).replace(/-$/, '') || (globs.length > 0 ? 'files' : '');
}
