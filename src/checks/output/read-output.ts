import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Finding } from '../../project/finding';
import { isInside, realPath, relativePath } from '../../project/paths';
import { oneLine } from '../../project/wording';
import { readEslint } from './eslint';
import { readFileLines } from './file-line';
import type { Located } from './located';
import { readTsc } from './tsc';

const MAX_FAILURES = 1000;
const MAX_LINE_LENGTH = 2000;
const TELLING = /\b(?:\w*error|fail(?:ed|ure|s)?|not ok|assert\w*|expected|panic\w*|exception)\b|[✖✗×]/i;
const NOISE = /^(?:at |>|npm (?:error|ERR!|warn)|# |ℹ|failureType:|code:|name:|operator:|\w+: \|-?$)/;

export type Failure = Omit<Finding, 'source' | 'fix'>;

/** The failures in a failed command's output. A place counts only if it is a real file of the project. */
export function readFailures(output: string, root: string, cwd: string): Failure[] {
  const lines = output.split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH));
  const inProject = ({ file, message, ...rest }: Located): Failure[] => {
    const found = [cwd, root].map((folder) => path.resolve(folder, file)).find(existsSync);
    const real = found && realPath(found);
    if (!real || !isInside(root, real) || real.includes(`node_modules${path.sep}`)) return [];
    return [{ path: relativePath(root, real), ...rest, message: oneLine(message, 500) }];
  };
  const located = [
    ...readTsc(lines),
    ...readEslint(lines),
    ...readFileLines(lines.filter((line) => !/ error TS\d/.test(line))),
  ];
  const failures = located.slice(0, MAX_FAILURES).flatMap(inProject);
  const distinct = [...new Map(failures.map((failure) => [JSON.stringify(failure), failure])).values()];
  return distinct.length > 0 ? distinct : [{ path: null, line: null, message: tellingLines(lines) }];
}

function tellingLines(lines: readonly string[]): string {
  const said = [...new Set(lines.map((line) => line.trim()))].filter((line) => line !== '' && !NOISE.test(line));
  const telling = said.filter((line) => TELLING.test(line) && !/^(?:ok |✔|✓)/.test(line));
  const chosen = telling.length > 0 ? telling.slice(0, 4) : said.slice(-3);
  return oneLine(chosen.join(' / '), 500) || 'It failed without printing anything.';
}
