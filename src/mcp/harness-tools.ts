import path from 'node:path';
import { fieldsOf, textOf } from '../agents/formats/payload';
import { ITEM_KINDS } from '../harness/item';
import type { Miss } from '../misses/entries';
import { readOverview } from '../overview/overview';
import { messageOf, MisslogError } from '../project/errors';
import { entriesIn } from '../project/file-kind';
import { isRecord, parseJsonc } from '../project/jsonc';
import { isInside, realPath } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { reportOf } from '../report/report';
import { openIndex } from '../sessions/read-sessions';
import { NO_INPUT, pathInProject, tool } from './tool';

/** Ours, and harness-kit's. */
const LOOP_FOLDERS = ['.misslog/loops', '.github/harness/loops'];

const loops = tool({
  name: 'harness-loops',
  description: "Lists the repository's loop definitions, with their kind, limit, checks and metric. It starts none.",
  input: NO_INPUT,
  answer(_input, { project }) {
    const files = LOOP_FOLDERS.flatMap((folder) => {
      const real = realPath(path.join(project.root, folder));
      const entries = isInside(project.root, real) ? entriesIn(real) : [];
      return entries.filter(({ name }) => /^[^_.].*\.json$/.test(name)).map(({ name }) => `${folder}/${name}`);
    });
    return { total: files.length, loops: files.map((file) => loopIn(project, file)) };
  },
});

function loopIn(project: Project, file: string): object {
  const found = { name: path.basename(file, '.json'), path: file };
  try {
    const { value, syntaxError } = parseJsonc(readText(path.join(project.root, pathInProject(project, file))) ?? '');
    if (syntaxError) throw new MisslogError(`Line ${syntaxError.line}: ${syntaxError.message}`);
    if (!isRecord(value)) throw new MisslogError('A loop must be a JSON object.');
    const { name, kind, description, maxIterations, checks, metric } = value;
    return {
      ...found,
      name: textOf(name) ?? found.name,
      kind: textOf(kind),
      description: textOf(description),
      maxIterations: typeof maxIterations === 'number' ? maxIterations : undefined,
      checks: Array.isArray(checks)
        ? checks.flatMap((check) => textOf(fieldsOf(check).name ?? check) ?? [])
        : undefined,
      metric: isRecord(metric) ? { name: textOf(metric.name), direction: textOf(metric.direction) } : undefined,
    };
  } catch (error) {
    return { ...found, problem: messageOf(error) };
  }
}

const report = tool({
  name: 'harness-report',
  description:
    'Reports how the harness does: whether repeat misses are going down, what it costs, what drifted, the misses that repeat, and each guard, check, steering file, hook and skill with its verdict, hits and misses. Hits are null where they are not recorded.',
  input: NO_INPUT,
  comparesFiles: true,
  async answer(_input, knowledge, signal) {
    const { project, history } = knowledge;
    const overview = await readOverview(project, undefined, history, openIndex(project, { signal }));
    const [{ items, log, problems }, { sections }] = [overview, await reportOf(overview, signal)];
    const verdicts = new Map(sections.items.items.map(({ id, verdict }) => [id, verdict]));
    const repeated = log.misses.filter(({ times }) => times > 1).toSorted((a, b) => b.times - a.times);
    const ofKind = (kind: string) => items.filter((item) => item.kind === kind).length;
    return {
      answers: Object.values(sections).map(({ answer }) => `${answer.headline}. ${answer.detail}`),
      totals: {
        ...Object.fromEntries(ITEM_KINDS.map((kind) => [kind, ofKind(kind)])),
        misses: log.misses.length,
        repeatedMisses: repeated.length,
        lessonsAndBriefs: knowledge.lessons().length,
        problems: problems.length,
      },
      repeatedMisses: repeated.map(missJson),
      items: items
        .toSorted((a, b) => b.misses - a.misses || (b.hits ?? 0) - (a.hits ?? 0))
        .map(({ id, kind, hits, misses, problems }) => ({
          id,
          kind,
          verdict: verdicts.get(id),
          hits,
          misses,
          problems: problems.length,
        })),
    };
  },
});

export function missJson({ id, request, what, times, seen, fix, mechanisms }: Miss): object {
  return { id, request, what, times, lastSeen: seen.at(-1), fix, mechanisms: mechanisms.map(({ item }) => item) };
}

export const HARNESS_TOOLS = [loops, report];
