import { readConfig } from '../config/read-config';
import { isTestCode } from '../guards/keep-tests/test-paths';
import { type Lesson, LessonReader } from '../lessons/read-lessons';
import type { Miss } from '../misses/entries';
import { readMissLog } from '../misses/read-log';
import { pace } from '../project/pace';
import type { Project } from '../project/project';
import type { KnowledgeGraph } from './knowledge-graph';
import type { Reached } from './links';
import { mentionFinder } from './mentions';

interface Mentioning {
  readonly path: string;
  /** The affected files that it names, nearest first. */
  readonly files: readonly string[];
}

/** The three lists of dependents are null where it is not known what imports the file. */
export interface Impact {
  readonly file: string;
  readonly direct: readonly Reached[] | null;
  readonly further: readonly Reached[] | null;
  /** Test code, at any depth. */
  readonly tests: readonly Reached[] | null;
  readonly misses: readonly (Mentioning & Pick<Miss, 'id' | 'what' | 'times' | 'line'>)[];
  readonly lessons: readonly (Mentioning & Pick<Lesson, 'kind' | 'name' | 'title'>)[];
  readonly note?: string;
}

/** What a change to a file may break, and what is on record about those files, as of the graph's last update. */
export async function impactOf(project: Project, graph: KnowledgeGraph, name: string): Promise<Impact> {
  const { file, dependents, note } = await graph.dependents(name, true);
  const own = (await graph.filesOf(file)).map((each) => ({ file: each, depth: 0 }));
  const depths = new Map([...own, ...(dependents ?? [])].map((each) => [each.file, each.depth]));
  const depthOf = (each = '') => depths.get(each) ?? Infinity;
  const pause = pace();
  const mentionsIn = await mentionFinder(await graph.files(), pause);

  const mentioning = async <Entry>(entries: readonly Entry[], textOf: (entry: Entry) => string) => {
    const found: { entry: Entry; files: string[] }[] = [];
    for (const entry of entries) {
      await pause();
      const files = mentionsIn(textOf(entry)).filter((each) => depths.has(each));
      if (files.length > 0) found.push({ entry, files: files.sort((a, b) => depthOf(a) - depthOf(b)) });
    }
    return found.sort((a, b) => depthOf(a.files[0]) - depthOf(b.files[0]));
  };
  const log = readMissLog(project, readConfig(project).log);
  const misses = await mentioning(log.misses, ({ request, what, fix }) => [request, what, fix].join('\n'));
  const trusted = new LessonReader(project).read().filter(({ isQuarantined }) => !isQuarantined);
  const lessons = await mentioning(trusted, ({ content }) => content);

  const sources = dependents?.filter((each) => !isTestCode(each.file));
  return {
    file,
    direct: sources?.filter(({ depth }) => depth === 1) ?? null,
    further: sources?.filter(({ depth }) => depth > 1) ?? null,
    tests: dependents?.filter((each) => isTestCode(each.file)) ?? null,
    misses: misses.map(({ entry: { id, what, times, line }, files }) => ({
      id,
      what,
      times,
      path: log.path,
      line,
      files,
    })),
    lessons: lessons.map(({ entry: { kind, name, title, path }, files }) => ({ kind, name, title, path, files })),
    note,
  };
}
