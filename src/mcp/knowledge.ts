import { KnowledgeGraph } from '../impact/knowledge-graph';
import { type Lesson, LessonReader } from '../lessons/read-lessons';
import { overviewReader } from '../overview/overview-reader';
import type { Project } from '../project/project';
import { Search } from '../search/search';

/** What the server keeps between calls. Each question looks at the disk again, and reads only what has changed. */
export class Knowledge {
  /** Replaced when an agent indexes with another model. */
  search: Search;
  readonly overview: ReturnType<typeof overviewReader>;
  private readonly knownGraph: KnowledgeGraph;
  private readonly lessonReader: LessonReader;

  constructor(readonly project: Project) {
    this.search = new Search(project);
    this.overview = overviewReader(project);
    this.knownGraph = new KnowledgeGraph(project);
    this.lessonReader = new LessonReader(project);
  }

  async graph(signal: AbortSignal): Promise<KnowledgeGraph> {
    await this.knownGraph.update({ signal });
    return this.knownGraph;
  }

  /** With the briefs, and without what waits in quarantine. */
  lessons(): Lesson[] {
    return this.lessonReader.read().filter(({ isQuarantined }) => !isQuarantined);
  }
}
