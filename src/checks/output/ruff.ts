import { takeLines } from './blocks';
import { type Located, type OutputReader, placeOf } from './located';

const RULE = String.raw`([A-Z]+\d+|[a-z]+(?:-[a-z]+)+(?=:)|unformatted):? (\[\*\] )?(.*)$`;
const TITLE = new RegExp(`^${RULE}`);
const CONCISE = new RegExp(String.raw`^(\S.*?\.(?:pyi?|ipynb|toml)):(\d+):(\d+): ${RULE}`);

/** `ruff check`, full and concise, and `ruff format --check`. Flake8 prints the concise form too. */
export const readRuff: OutputReader = (lines) => {
  const full = lines.flatMap((text, index) => {
    const [, file, line, column] = /^ *--> (.+):(\d+):(\d+)$/.exec(text) ?? [];
    const title = file && TITLE.exec(lines[index - 1] ?? '');
    return title ? [violation([file, line, column, ...title.slice(1)])] : [];
  });
  const concise = takeLines(lines, CONCISE).map((match) => violation(match.slice(1)));
  const unformatted = takeLines(lines, /^Would reformat: (.+)$/).map(([, file]) =>
    violation([file, undefined, undefined, 'unformatted', undefined, 'File would be reformatted']),
  );
  return [...full, ...concise, ...unformatted];
};

function violation([file = '', line, column, code, star, message = '']: (string | undefined)[]): Located {
  const fixableBy = star || code === 'unformatted' ? 'ruff' : undefined;
  return { ...placeOf(file, line, column), code, message, fixableBy };
}
