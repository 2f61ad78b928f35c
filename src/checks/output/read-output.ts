import type { Project } from '../../project/project';
import { commandsIn } from '../../shell/commands';
import { readBiome } from './biome';
import { shortLines } from './blocks';
import { byPackage } from './by-package';
import { readCargoTest } from './cargo-test';
import { readEslint } from './eslint';
import { readFileLines } from './file-line';
import { readGoTest } from './go-test';
import { readJest } from './jest';
import type { Located, OutputReader } from './located';
import { readMocha } from './mocha';
import { readMypy } from './mypy';
import { readNodeSpec } from './node-spec';
import { type Failure, placeFailure } from './place-failure';
import { ProjectFiles } from './project-files';
import { readPytest } from './pytest';
import { readReport, takeReports } from './reports';
import { readRuff } from './ruff';
import { readRustc } from './rustc';
import { steadyMessage } from './steady-message';
import { readTap } from './tap';
import { tellingLines } from './telling-lines';
import { readTsc } from './tsc';
import { readUnittest } from './unittest';
import { readVitest } from './vitest';

const MAX_FAILURES = 1000;

/** Test runners come first, as a test's error may quote any other tool. */
const READERS: OutputReader[] = [
  readPytest,
  readUnittest,
  readVitest,
  readJest,
  readMocha,
  readNodeSpec,
  readTap,
  readCargoTest,
  readGoTest,
  readTsc,
  readEslint,
  readBiome,
  readRuff,
  readMypy,
  readRustc,
];

export interface Reading {
  /** Never empty. */
  readonly failures: Failure[];
  /** Whether a known tool reported them, which shows that it did run. */
  readonly isRecognised: boolean;
}

interface FailedRun {
  readonly command: string;
  readonly cwd: string;
  readonly output: string;
  /** The texts of the report files that it wrote. */
  readonly reports?: readonly string[];
}

export async function readFailures(
  project: Project,
  { command, cwd, output, reports = [] }: FailedRun,
): Promise<Reading> {
  const folders = commandsIn(command, cwd).flatMap((each) => (each.program === 'cd' ? [] : (each.cwd ?? [])));
  const tasks = byPackage(output, folders.at(-1) ?? cwd);
  const readings: (Reading & { unread: string[] })[] = [];
  for (const task of tasks) {
    const files = new ProjectFiles(project, [...new Set([task.folder ?? [], folders, cwd].flat())], task.output);
    readings.push(await failuresIn(task.output, task === tasks.at(-1) ? reports : [], files));
  }
  const failures = readings.flatMap((each) => each.failures);
  const said = () => tellingLines(readings.flatMap(({ unread }) => unread));
  const found = failures.length > 0 ? failures : [{ path: null, line: null, message: said() }];
  const steady = found.map((failure) => ({ ...failure, message: steadyMessage(failure.message, project.root) }));
  const distinct = new Map(steady.map((failure) => [JSON.stringify(failure), failure]));
  return {
    failures: [...distinct.values()].slice(0, MAX_FAILURES),
    isRecognised: readings.some(({ isRecognised }) => isRecognised),
  };
}

async function failuresIn(output: string, reports: readonly string[], files: ProjectFiles) {
  const { reported, rest } = takeReports(output);
  const lines = shortLines(rest);
  const place = (found: Located[]) =>
    Promise.all(found.slice(0, MAX_FAILURES).map((each) => placeFailure(each, files)));

  const printed = READERS.flatMap((read) => read(lines));
  const inReports = [...reported, ...reports.flatMap((report) => readReport(report) ?? [])];
  const isRecognised = printed.length + inReports.length > 0;
  const loose: Located[] = [];
  // Such a line counts only if it names a real file. Without a column, it has to name it exactly.
  for (const each of readFileLines(lines, isRecognised)) {
    const { file = '', column } = each;
    const mayBeElsewhere = column !== undefined && /\.[a-z]+$/i.test(file);
    if (loose.length < MAX_FAILURES && (mayBeElsewhere ? await files.likeliest(file) : files.exactly(file)))
      loose.push(each);
  }
  const own = await place([...printed, ...loose]);

  // A tool that writes a report mostly prints the same failures too, in other words.
  const places = new Set(own.map(({ path, line }) => path && `${path}:${line}`));
  const titles = new Set(printed.map(({ test }) => test?.declaration));
  const others = (await place(inReports)).filter(({ path, line }, index) => {
    const title = inReports[index]?.test?.declaration;
    return path ? !places.has(`${path}:${line}`) : !title || !titles.has(title);
  });

  return { failures: [...own, ...others], isRecognised, unread: lines };
}
