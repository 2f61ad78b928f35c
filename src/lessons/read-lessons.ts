import { statSync } from 'node:fs';
import path from 'node:path';
import { entriesIn } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { isInside, realPath } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { type Lesson, MEMORY_FOLDERS, parseLesson, quarantineOf, SHELVES } from './lesson';

export type { Lesson };

/** A template or a folder's own description is no lesson. */
const LESSON_FILE = /^(?![_.]|readme\.md$).+\.md$/i;

export class LessonReader {
  private known = new Map<string, { stamp: string; lesson: Lesson }>();

  constructor(private readonly project: Project) {}

  /** Reads only the files that changed since the last call, and gives the same objects for the others. */
  read(): Lesson[] {
    return [...this.each()];
  }

  /** The same one at a time, for a caller that pauses. */
  *each(): Generator<Lesson> {
    const { root } = this.project;
    const earlier = this.known;
    this.known = new Map();
    for (const { shelf, file } of this.files()) {
      const stats = orNothing(() => statSync(path.join(root, file)));
      if (!stats) continue;
      const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      let entry = earlier.get(file);
      if (entry?.stamp !== stamp) {
        const text = orNothing(() => readText(path.join(root, file)));
        if (typeof text !== 'string') continue;
        entry = { stamp, lesson: { ...parseLesson(root, file, shelf, text), updatedAt: Math.round(stats.mtimeMs) } };
      }
      this.known.set(file, entry);
      yield entry.lesson;
    }
  }

  /** The folders to watch, as absolute paths. They need not exist. */
  places(): string[] {
    return MEMORY_FOLDERS.map((folder) => path.join(this.project.root, folder));
  }

  private files(): { shelf: string; file: string }[] {
    const isInQuarantine = quarantineOf(this.project.root);
    return MEMORY_FOLDERS.flatMap((memory) =>
      Object.values(SHELVES).flatMap((shelf) => {
        const mayFollow = (link: string) => {
          const target = realPath(path.join(this.project.root, link));
          const isHeldBack = shelf !== SHELVES.quarantine && isInQuarantine(target);
          return isInside(this.project.root, target) && !isHeldBack;
        };
        const folder = `${memory}/${shelf}`;
        return (mayFollow(folder) ? this.filesIn(folder, mayFollow) : []).map((file) => ({ shelf, file }));
      }),
    );
  }

  /** Linked folders below the first are left out, since they can form a loop. */
  private filesIn(folder: string, mayFollow: (link: string) => boolean): string[] {
    return entriesIn(path.join(this.project.root, folder)).flatMap((entry) => {
      const file = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return /^[_.]/.test(entry.name) ? [] : this.filesIn(file, mayFollow);
      return LESSON_FILE.test(entry.name) && (!entry.isSymbolicLink() || mayFollow(file)) ? [file] : [];
    });
  }
}
