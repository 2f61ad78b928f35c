import { type Located, type OutputReader, placeOf } from './located';

const PROBLEM = /^ +(\d+):(\d+) +(error|warning) +(\S.*)$/;
const FIXABLE = /^ {2}(\d+) errors? and (\d+) warnings? potentially fixable/;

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
    (severity === 'error' ? errors : warnings).push({ ...placeOf(file, line, column), code, message: parts.join(' ') });
  }
  const failedOnWarnings = errors.length === 0 && lines.some((text) => text.startsWith('ESLint found too many warn'));
  // It says how many are fixable, and not which.
  const hasFixes = lines.some((text) => Number(FIXABLE.exec(text)?.[failedOnWarnings ? 2 : 1]) > 0);
  return (failedOnWarnings ? warnings : errors).map((problem) =>
    hasFixes && problem.code ? { ...problem, fixableBy: 'eslint' } : problem,
  );
};
