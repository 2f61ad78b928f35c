import type { OutputReader } from './located';

const PLACE = /^\s*((?:[A-Za-z]:)?[^\s:][^:]*):(\d+)(?::(\d+))?(?:: *| +- +| +)(\S.*)$/;

/** `file:line: message`, with or without a column, as most compilers and linters print. */
export const readFileLines: OutputReader = (lines) =>
  lines.flatMap((text) => {
    const [, file, line, column, message = ''] = PLACE.exec(text) ?? [];
    if (!file || /^(?:note|help):/.test(message)) return [];
    const place = { line: Math.max(Number(line), 1), column: column ? Number(column) : undefined };
    return [{ file, ...place, message: message.replace(/^error:\s*/i, '') }];
  });
