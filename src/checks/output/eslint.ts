import type { Located, OutputReader } from './located';

const PROBLEM = /^ +(\d+):(\d+) +(error|warning) +(\S.*)$/;

/** ESLint's default format: a file's name, then its problems. Warnings count only where they alone failed the run. */
export const readEslint: OutputReader = (lines) => {
  const [errors, warnings]: [Located[], Located[]] = [[], []];
  let file = '';
  for (const text of lines) {
    const [, line, column, severity, rest = ''] = PROBLEM.exec(text) ?? [];
    if (!line && /^\S/.test(text)) file = text.trim();
    if (!line) continue;
    const parts = rest.trim().split(/ {2,}/);
    const code = parts.length > 1 ? parts.pop() : undefined;
    const problem = { file, line: Math.max(Number(line), 1), column: Number(column), code, message: parts.join(' ') };
    (severity === 'error' ? errors : warnings).push(problem);
  }
  return errors.length > 0 ? errors : warnings;
};
