// Where people keep lessons. This runs with every refresh, so the search is shallow and loads no parser.
import path from 'node:path';
import { AGENTS } from '../../agents/agents';
import { entriesIn, isFolder } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import { readText } from '../../project/text-file';

export const LESSONS_TITLE =
  /\b(?:lessons|learnings|mistakes|gotchas|pitfalls|(?:past|known) failures|failure log)\b|教訓|過去の(?:失敗|ミス)|失敗ログ|教训/i;
const LESSONS_FILE =
  /(?:^|\/)(?:(?:\w+[-_])?(?:lessons(?:[-_]learn(?:ed|t))?|mistakes|learnings|gotchas|(?:failure|mistake)[-_]?log)|教訓|失敗ログ)\.mdc?$|^\.learnings\/errors\.md$/i;
/** Any folder at the root, and those in `docs` or in a hidden one. */
const SEARCHED = /^(?!(?:\.git|node_modules|\.venv)$)(?:(?:docs|\.[^/]*)\/)?[^/]+$/;
/** Steering is at the root or in an agent's folder. */
const MAY_BE_STEERING = /^\.|^[^/]+$/;

export interface LessonFile {
  readonly file: string;
  readonly text: string;
  /** Otherwise it is steering, with a section on lessons. */
  readonly isAllLessons: boolean;
}

export async function findLessonFiles(root: string, logPath: string): Promise<LessonFile[]> {
  const found = [...new Set([logPath, ...markdownIn(root).sort()])].flatMap((file) => {
    const isAllLessons = file === logPath || LESSONS_FILE.test(file);
    const text = isAllLessons || MAY_BE_STEERING.test(file) ? textInside(root, file) : '';
    const hasLessons = isAllLessons
      ? text !== ''
      : text.match(/^\uFEFF?#.*/gm)?.some((heading) => LESSONS_TITLE.test(heading));
    return hasLessons ? { file, text, isAllLessons } : [];
  });
  if (found.every(({ isAllLessons }) => isAllLessons)) return found;
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(root)))).flat();
  const globs = sources.flatMap((source) => (source.kind === 'steering' ? (source.project ?? []) : []));
  const isSteering = (await import('picomatch')).default(globs, { dot: true });
  return found.filter(({ file, isAllLessons }) => isAllLessons || isSteering(file));
}

/** Git is not asked, since such files are often ignored. */
function markdownIn(root: string, below = ''): string[] {
  return entriesIn(path.join(root, below)).flatMap((entry) => {
    const name = below + entry.name;
    if (/\.mdc?$/.test(name)) return name;
    const isSearched = !entry.isFile() && SEARCHED.test(name) && isFolder(path.join(root, name));
    return isSearched ? markdownIn(root, `${name}/`) : [];
  });
}

function textInside(root: string, file: string): string {
  const real = realPath(path.resolve(root, file));
  return (isInside(root, real) ? orNothing(() => readText(real)) : '') ?? '';
}
