// The artefact `impact`: what depends on the files that a task is about, and what is on record.
import { readConfig } from '../../config/read-config';
import { type Impact, impactOf } from '../../impact/impact-of';
import { sectionsOf, summaryOf } from '../../impact/impact-sections';
import { KnowledgeGraph } from '../../impact/knowledge-graph';
import { mentionFinder } from '../../impact/mentions';
import { withoutFrontMatter } from '../../lessons/lesson';
import { LessonReader } from '../../lessons/read-lessons';
import { readMissLog } from '../../misses/read-log';
import { pace } from '../../project/pace';
import type { Project } from '../../project/project';
import { oneLine } from '../../project/wording';
import { type Entry, missEntries } from '../../search/entry';
import { Search } from '../../search/search';
import { languageOf } from '../../syntax/parse';
import type { StepContext } from '../engine/context';
import { bullets } from '../engine/prompt';

const MAPPED_FILES = 6;
const SHOWN_ENTRIES = 15;
const SHOWN_RECORDS = 8;
const RECORD_LENGTH = 600;

/** `read` is the text of the step's other artefacts, which may name more files than the task does. */
export async function impactMap({ project, run, signal }: StepContext, read: string): Promise<string> {
  const graph = new KnowledgeGraph(project);
  await graph.update({ signal });
  const files = await graph.files();
  const nearTask = async (entries: readonly Entry[], limit: number) => {
    const options = { limit, by: 'text', isOnlyQuery: true } as const;
    return run.task.trim() ? (await new Search(project).find(run.task, options, entries)).results : [];
  };

  const named = (await mentionFinder(files, pace(signal)))(`${run.task}\n${read}`);
  const guessed = named.length > 0 ? [] : await nearTask(files.filter(languageOf).map(pathEntry), MAPPED_FILES);
  const parts =
    named.length > 0
      ? []
      : [`No file is named. ${guessed.length > 0 ? 'These have' : 'None has'} a word of the task in the path.`];
  for (const file of [...named.slice(0, MAPPED_FILES), ...guessed.map(({ id }) => id)])
    parts.push(...describe(await impactOf(project, graph, file)));
  if (named.length > MAPPED_FILES)
    parts.push(`Named too, and not mapped: ${oneLine(named.slice(MAPPED_FILES).join(', '), 2000)}`);

  const records = (await nearTask(onRecord(project), SHOWN_RECORDS)).map(
    ({ kind, content, path }) => `${kind} (${path}): ${oneLine(content, RECORD_LENGTH)}`,
  );
  return [...parts, '## Lessons, briefs and misses near the task', bullets(records) || 'None.'].join('\n\n');
}

function describe(impact: Impact): string[] {
  const sections = sectionsOf(impact).map(({ title, entries }) => {
    const lines = entries.map(
      ({ kind, label, reason, path }) => `${label}: ${kind === 'lesson' ? `${path} ` : ''}${reason}`,
    );
    return `${title}\n${bullets(lines.slice(0, SHOWN_ENTRIES))}`;
  });
  return [`## ${impact.file}`, [summaryOf(impact), impact.note].join(' ').trim(), ...sections];
}

function pathEntry(file: string): Entry {
  return { id: file, kind: 'memory', agent: null, title: file.replace(/\.\w+$|[/_.-]/g, ' '), content: '' };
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
