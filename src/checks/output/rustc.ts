import { takeBlocks, takeLines } from './blocks';
import { type OutputReader, placeOf } from './located';

const SHORT = /^(\S[^:]*\.rs):(\d+):(\d+): (?:warning|(error)(?:\[(\w+)\])?): (.*)$/;

/** The compiler and Clippy. A warning that fails the run is printed as an error. */
export const readRustc: OutputReader = (lines) => {
  const short = takeLines(lines, SHORT).flatMap(([, file = '', line, column, error, code, message = '']) =>
    error ? [{ ...placeOf(file, line, column), code, message }] : [],
  );
  // On a copy, as many other tools start a line with `error:` too.
  const full = takeBlocks([...lines], /^error(?:\[(\w+)\])?: (.*)$/, /^$/).flatMap(
    ({ head: [, code, title], body }) => {
      const [, file, line, column] = /^ *--> (.+):(\d+):(\d+)$/.exec(body[0] ?? '') ?? [];
      const first = (pattern: RegExp) => body.map((text) => pattern.exec(text)?.[1]).find(Boolean);
      const label = first(/^ *\|[ |_-]*\^+ (\S.*)$/);
      const lint = first(/#\[(?:allow|deny)\(([\w:]+)\)\]/);
      return file
        ? [{ ...placeOf(file, line, column), code: code ?? lint, message: label ? `${title}: ${label}` : `${title}` }]
        : [];
    },
  );
  return [...short, ...full];
};
