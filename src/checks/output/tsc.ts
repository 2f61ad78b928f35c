import type { OutputReader } from './located';

/** `a.ts(1,2): error TS1: …`, and with --pretty `a.ts:1:2 - error TS1: …`. */
const ERROR = /^(\S.*?)(?:\((\d+),(\d+)\):|:(\d+):(\d+) -) error (TS\d+): (.*)$/;

export const readTsc: OutputReader = (lines) =>
  lines.flatMap((text, index) => {
    const [, file, line, column, prettyLine, prettyColumn, code, message = ''] = ERROR.exec(text) ?? [];
    if (!file) return [];
    // The indented line below, where there is one, says why.
    const cause = /^ {2}(\S.*)/.exec(lines[index + 1] ?? '')?.[1];
    const place = { line: Number(line ?? prettyLine), column: Number(column ?? prettyColumn) };
    return [{ file, ...place, code, message: cause ? `${message} ${cause}` : message }];
  });
