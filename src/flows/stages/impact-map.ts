// The artefact `impact`: what depends on the files that a task is about, and what is on record.
import { readConfig } from '../../config/read-config';
import { impactOf } from '../../impact/impact-of';
import { sectionsOf, summaryOf } from '../../impact/impact-sections';
import { KnowledgeGraph } from '../../impact/knowledge-graph';
import { mentionFinder } from '../../impact/mentions';
import { pace } from '../../impact/pace';
import { LessonReader } from '../../lessons/read-lessons';
import { withoutFrontMatter } from '../../lessons/lesson';
import { readMissLog } from '../../misses/read-log';
import { listFilesWithoutEvals } from '../../project/git';
import type { Project } from '../../project/project';
import { oneLine } from '../../project/wording';
import { type Entry, missEntries } from '../../search/entry';
import { Search } from '../../search/search';
import { languageOf } from '../../syntax/parse';
import type { StepContext } from '../engine/context';
import { bullets } from '../engine/prompt';

const [MAPPED_FILES, SHOWN_ENTRIES, SHOWN_RECORDS, RECORD_LENGTH] = [6, 15, 8, 600];

/** `read` are the step's other artefacts, which may name more files than the task does. */
export async function impactMap({ project, run, signal }: StepContext, read: readonly string[]): Promise<string> {
  const [graph, search] = [new KnowledgeGraph(project), new Search(project)];
  await graph.update({ signal });
  const known = new Set(await graph.files());
  const files = (await listFilesWithoutEvals(project)).filter((file) => known.has(file));
  const best = async (entries: readonly Entry[], limit: number, by?: 'text') =>
    run.task.trim() ? (await search.find(run.task, { limit, by, signal, isOnlyQuery: true }, entries)).results : [];

  const named = (await mentionFinder(files, pace(signal)))([run.task, ...read].join('\n'));
  const paths = files
    .filter((file) => languageOf(file))
    .map((id): Entry => ({
      id,
      kind: 'memory',
      agent: null,
      title: id.replace(/\.\w+$/, '').replace(/[/_.-]/g, ' '),
      content: '',
    }));
  const mapped = named.length > 0 ? named : (await best(paths, MAPPED_FILES, 'text')).map(({ id }) => id);
  const lines = [
    named.length > 0
      ? 'These files are named.'
      : mapped.length > 0
        ? "No file is named. These have the task's words in their paths."
        : 'No file is named, and no path has the words of the task.',
    ...(mapped.length > MAPPED_FILES ? [`Not mapped: ${mapped.slice(MAPPED_FILES, 50).join(', ')}`] : []),
  ];
  for (const file of mapped.slice(0, MAPPED_FILES)) {
    const impact = await impactOf(project, graph, file);
    lines.push(`## ${file}`, [summaryOf(impact), impact.note].join(' ').trim());
    for (const { title, entries } of sectionsOf(impact)) {
      const shown = entries
        .filter(({ kind, path }) => kind === 'miss' || kind === 'lesson' || files.includes(path))
        .slice(0, SHOWN_ENTRIES);
      lines.push(
        `${title}\n${bullets(shown.map(({ kind, label, reason, path }) => `${label}: ${kind === 'lesson' ? `${path} ` : ''}${reason}`))}`,
      );
    }
  }
  const records = (await best(onRecord(project), SHOWN_RECORDS)).map(
    ({ kind, content, path }) => `${kind} (${path}): ${oneLine(content, RECORD_LENGTH)}`,
  );
  return [...lines, '## Lessons, briefs and misses near the task', bullets(records) || 'None.'].join('\n\n');
}

/** Only what the project has committed to. An agent's private memories are not for another agent's model. */
function onRecord(project: Project): Entry[] {
  const lessons = new LessonReader(project)
    .read()
    .filter(({ isQuarantined, status }) => !isQuarantined && status !== 'superseded');
  return [
    ...lessons.map(({ kind, title, content, path }) => ({
      id: path,
      kind,
      agent: null,
      title,
      content: withoutFrontMatter(content),
      path,
    })),
    ...missEntries(readMissLog(project, readConfig(project).log)),
  ];
}
