import path from 'node:path';
import picomatch from 'picomatch';
import { AGENTS } from '../../agents/agents';
import { wordsKey } from '../../misses/entries';
import { LogDocument } from '../../misses/log-document';
import { MisslogError } from '../../project/errors';
import { isInside, realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import type { Reported } from '../reported';
import { excerpt, headline } from './excerpt';
import { lessonsIn, mentionsLessons } from './lesson-entries';

/** Few and shallow, as this runs with every refresh. Git is not asked, since such files are often ignored. */
const PLACES = ['*', '*/*', '{docs,.*}/*/*'].map((place) => `${place}.{md,mdc}`);
const LESSONS_FILE =
  /(?:^|\/)(?:(?:\w+[-_])?(?:lessons(?:[-_]learn(?:ed|t))?|mistakes|learnings|gotchas|(?:failure|mistake)[-_]?log)|教訓|失敗ログ)\.mdc?$|^\.learnings\/errors\.md$/i;

export async function readLessons(project: Project, logPath: string): Promise<Reported[]> {
  const { default: glob } = await import('fast-glob');
  const files = await glob(PLACES, {
    cwd: project.root,
    dot: true,
    deep: 3,
    suppressErrors: true,
    ignore: ['{.git,node_modules,.venv}/**'],
  });
  const isSteering = await steeringMatcher(project.root);
  const log = realPath(path.resolve(project.root, logPath));
  const reported = [...new Set([logPath, ...files.sort()])].flatMap((file) => {
    const isAllLessons = file === logPath || LESSONS_FILE.test(file);
    if (!isAllLessons && !isSteering(file)) return [];
    const real = realPath(path.resolve(project.root, file));
    const text = isInside(project.root, real) ? textOf(real) : '';
    if (!isAllLessons && !mentionsLessons(text)) return [];
    // Beside a table of misses, the log's prose is about that table.
    if (real === log && new LogDocument(text).tables.length > 0) return [];
    return lessonsIn(text, isAllLessons).map(({ what, text: written, fix, date, line }): Reported => {
      // By its words, so that it stays dismissed when the file is sorted or moved.
      const id = `lesson:${sha256(`${date ?? ''} ${wordsKey(what)}`).slice(0, 16)}`;
      const short = { what: headline(what), text: excerpt(written), fix: fix && headline(fix) };
      return { id, source: 'lesson', ...short, date, path: file, line };
    });
  });
  const seen = new Set<string>();
  return reported.filter(({ id }) => seen.size < seen.add(id).size);
}

/** Matches the files that some agent takes for steering, by their path from the root. */
async function steeringMatcher(root: string): Promise<(file: string) => boolean> {
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(root)))).flat();
  return picomatch(
    sources.flatMap((source) => (source.kind === 'steering' ? (source.project ?? []) : [])),
    { dot: true },
  );
}

function textOf(file: string): string {
  try {
    return readText(file) ?? '';
  } catch (error) {
    if (error instanceof MisslogError) return '';
    throw error;
  }
}
