import { takeBlocks } from './blocks';
import { type OutputReader, placeOf } from './located';

/** `a.ts(1,2): error TS1: …`, and with --pretty `a.ts:1:2 - error TS1: …`. An error in the options has no place. */
const ERROR = /^(?:(\S.*?)(?:\((\d+),(\d+)\):|:(\d+):(\d+) -) )?error (TS\d+): (.*)$/;

export const readTsc: OutputReader = (lines) =>
  takeBlocks(lines, ERROR, /^(?! {2})/).map(({ head, body }) => {
    const [, file, line, column, prettyLine, prettyColumn, code, message = ''] = head;
    // The indented line below, where there is one, says why.
    const cause = /^ {2}(\S.*)/.exec(body[0] ?? '')?.[1];
    const place = file ? placeOf(file, line ?? prettyLine, column ?? prettyColumn) : {};
    return { ...place, code, message: cause ? `${message} ${cause}` : message };
  });
