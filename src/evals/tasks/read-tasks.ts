import path from 'node:path';
import { type Config, readConfig } from '../../config/read-config';
import { messageOf, MisslogError } from '../../project/errors';
import { entriesIn, entryAt } from '../../project/file-kind';
import type { Problem } from '../../project/problem';
import { EVALS_PATH, type Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { decode, readBytes } from '../../project/text-file';
import { listed } from '../../project/wording';
import { tidyPatch } from './patches';
import { readFields } from './read-fields';
import { HIDDEN_FILE, SOLUTION_FILE, type Task, TASK_FILE } from './task';
import { parseTaskDocument } from './task-document';

export interface TaskProblem extends Problem {
  readonly task: string;
}

export interface Tasks {
  /** By name. One with an error is left out. */
  readonly tasks: readonly Task[];
  readonly problems: readonly TaskProblem[];
}

/** Only reads files. With `names`, gives those tasks alone, and throws where one does not exist. */
export function readTasks(project: Project, names: readonly string[] = []): Tasks {
  const folder = path.join(project.root, EVALS_PATH);
  const all = entriesIn(folder)
    .map(({ name }) => name)
    .filter((name) => [TASK_FILE, HIDDEN_FILE, SOLUTION_FILE].some((file) => entryAt(path.join(folder, name, file))))
    .sort();
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    const known = all.length > 0 ? `It has ${listed(all)}.` : 'Make one with "misslog eval new MISS".';
    throw new MisslogError(`${EVALS_PATH} has no task "${unknown}". ${known}`);
  }
  const config = readConfig(project);
  const problems: TaskProblem[] = [];
  const wanted = all.filter((name) => names.length === 0 || names.includes(name));
  return { tasks: wanted.flatMap((name) => readTask(project, config, name, problems) ?? []), problems };
}

function readTask(project: Project, config: Config, name: string, problems: TaskProblem[]): Task | undefined {
  const earlier = problems.length;
  const isBroken = () => problems.slice(earlier).some(({ severity }) => severity === 'error');
  const pathOf = (file: string) => `${EVALS_PATH}/${name}/${file}`;
  const report = (file: string, line: number, message: string, severity: Problem['severity'] = 'error') =>
    problems.push({ task: name, path: pathOf(file), line, severity, message });
  const read = (file: string) => {
    try {
      return readBytes(path.join(project.root, pathOf(file)));
    } catch (error) {
      report(file, 1, messageOf(error));
      return undefined;
    }
  };
  const readPatch = (file: string) => {
    const saved = read(file);
    const patch = saved ? tidyPatch(saved) : undefined;
    if (!saved || patch) return patch;
    if (decode(saved).trim() === '') report(file, 1, 'This patch is empty.', 'warning');
    else report(file, 1, 'This is no diff. Write it with "git diff".');
    return undefined;
  };

  const saved = read(TASK_FILE);
  if (saved === null) report(TASK_FILE, 1, `This task has a patch, but no ${TASK_FILE}.`);
  if (!saved) return undefined;
  const document = parseTaskDocument(decode(saved));
  if ('message' in document) {
    report(TASK_FILE, document.line, document.message);
    return undefined;
  }
  const fields = readFields(document.fields, config, (at, message, severity) =>
    report(TASK_FILE, document.lineOf(at), message, severity),
  );
  if (!document.body) report(TASK_FILE, document.bodyLine, 'The request is missing. Write it below the front matter.');
  const [hidden, solution] = [readPatch(HIDDEN_FILE), readPatch(SOLUTION_FILE)];
  if (isBroken()) return undefined;
  if (hidden && !fields.graders.some(({ kind }) => kind === 'run'))
    report(TASK_FILE, document.lineOf(['graders']), `No "run" grader runs the tests of ${HIDDEN_FILE}.`, 'warning');

  const digest = sha256(
    JSON.stringify([document.body, fields, hidden?.toString('latin1'), solution?.toString('latin1')]),
  );
  return { name, path: pathOf(TASK_FILE), request: document.body, ...fields, hidden, solution, digest };
}
