import path from 'node:path';
import { type Config, readConfig } from '../../config/read-config';
import { messageOf, MisslogError } from '../../project/errors';
import { entriesIn, entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import type { Problem } from '../../project/problem';
import { EVALS_PATH, type Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { decode, readBytes } from '../../project/text-file';
import { listed } from '../../project/wording';
import { caseOf, readReviewFields } from '../reviewer/read-review';
import { caseIn, CASES, patchFileOf } from '../reviewer/review';
import { tidyPatch } from './patches';
import { readFields, type Report } from './read-fields';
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

/**
 * Only reads files. With `names`, gives those tasks alone, and throws where one does not exist.
 * A review task gives its four cases, and is left out unless it is named or there is no other kind.
 */
export function readTasks(project: Project, names: readonly string[] = []): Tasks {
  const all = taskFolders(project);
  const folderOf = (name: string) => (caseIn(name) ? path.posix.dirname(name) : name);
  const reviews = reviewTaskNames(project);
  const unknown = names.find((name) => !all.includes(name) && !reviews.includes(folderOf(name)));
  if (unknown !== undefined) {
    const known = all.length > 0 ? `It has ${listed(all)}.` : 'Make one with "misslog eval new MISS".';
    throw new MisslogError(`${EVALS_PATH} has no task "${unknown}". ${known}`);
  }
  const config = readConfig(project);
  const problems: TaskProblem[] = [];
  const usual = reviews.length < all.length ? all.filter((name) => !reviews.includes(name)) : all;
  const wanted = new Set(names.length > 0 ? names : usual);
  const tasks = all
    .filter((name) => wanted.has(name) || CASES.some((kind) => wanted.has(`${name}/${kind}`)))
    .flatMap((name) => readTask(project, config, name, problems) ?? [])
    .filter(({ name }) => wanted.has(name) || wanted.has(folderOf(name)));
  return { tasks, problems };
}

export function reviewTaskNames(project: Project): string[] {
  return taskFolders(project).filter((name) => {
    const saved = orNothing(() => readBytes(path.join(project.root, EVALS_PATH, name, TASK_FILE)));
    const document = saved ? parseTaskDocument(decode(saved)) : undefined;
    if (document && 'fields' in document) return 'review' in document.fields;
    return entryAt(path.join(project.root, EVALS_PATH, name, patchFileOf('breach'))) !== undefined;
  });
}

/** The names that a command works on, given its arguments and `--reviewers`. */
export function namesAskedFor(project: Project, names: readonly string[], reviewers = false): readonly string[] {
  const reviews = reviewers ? reviewTaskNames(project) : [];
  if (reviewers && reviews.length === 0)
    throw new MisslogError(`${EVALS_PATH} has no review task. Make one with "misslog eval new-review".`);
  return [...names, ...reviews];
}

function taskFolders(project: Project): string[] {
  const folder = path.join(project.root, EVALS_PATH);
  const files = [TASK_FILE, HIDDEN_FILE, SOLUTION_FILE, patchFileOf('breach')];
  return entriesIn(folder)
    .map(({ name }) => name)
    .filter((name) => files.some((file) => entryAt(path.join(folder, name, file))))
    .sort();
}

function readTask(project: Project, config: Config, name: string, problems: TaskProblem[]): Task[] | undefined {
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
  const reportField: Report = (at, message, severity) => report(TASK_FILE, document.lineOf(at), message, severity);
  if ('review' in document.fields) {
    const review = readReviewFields(document.fields, config, reportField);
    const cases = CASES.toSorted().flatMap((kind) => {
      const patch = readPatch(patchFileOf(kind));
      if (!patch) reportField(['review'], `A review task needs a ${patchFileOf(kind)}. Write it with "git diff".`);
      return patch ? [caseOf({ name, path: pathOf(TASK_FILE), body: document.body }, review, kind, patch)] : [];
    });
    return isBroken() ? undefined : cases;
  }
  const fields = readFields(document.fields, config, reportField);
  if (!document.body) report(TASK_FILE, document.bodyLine, 'The request is missing. Write it below the front matter.');
  const [hidden, solution] = [readPatch(HIDDEN_FILE), readPatch(SOLUTION_FILE)];
  if (isBroken()) return undefined;
  if (hidden && !fields.graders.some(({ kind }) => kind === 'run'))
    report(TASK_FILE, document.lineOf(['graders']), `No "run" grader runs the tests of ${HIDDEN_FILE}.`, 'warning');

  const digest = sha256(
    JSON.stringify([document.body, fields, hidden?.toString('latin1'), solution?.toString('latin1')]),
  );
  return [{ name, path: pathOf(TASK_FILE), request: document.body, ...fields, hidden, solution, digest }];
}
