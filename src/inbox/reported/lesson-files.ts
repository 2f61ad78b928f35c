import path from 'node:path';
import { wordsKey } from '../../misses/entries';
import { LogDocument } from '../../misses/log-document';
import { realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import type { Reported } from '../reported';
import { excerpt, headline } from './excerpt';
import { findLessonFiles } from './lesson-places';

export async function readLessons({ root }: Project, logPath: string): Promise<Reported[]> {
  const real = (file: string) => realPath(path.resolve(root, file));
  // Beside a table of misses, the log's prose is about that table.
  const files = (await findLessonFiles(root, logPath)).filter(
    ({ file, text }) => real(file) !== real(logPath) || new LogDocument(text).tables.length === 0,
  );
  if (files.length === 0) return [];
  const { lessonsIn } = await import('./lesson-entries');
  const reported = files.flatMap(({ file, text, isAllLessons }) =>
    lessonsIn(text, isAllLessons).map(({ what, text: written, fix, date, line }): Reported => {
      // By its words, so that it stays dismissed when the file is sorted or moved.
      const id = `lesson:${sha256(`${date ?? ''} ${wordsKey(what)}`).slice(0, 16)}`;
      const short = { what: headline(what), text: excerpt(written), fix: fix && headline(fix) };
      return { id, source: 'lesson', ...short, date, path: file, line };
    }),
  );
  const seen = new Set<string>();
  return reported.filter(({ id }) => seen.size < seen.add(id).size);
}
