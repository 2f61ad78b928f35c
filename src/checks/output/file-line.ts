import { type Located, placeOf } from './located';

const PLACE = /^(?:vet: )?((?:[A-Za-z]:)?[^\s:][^:]*):(\d+)(?::(\d+))?(?:: *| +- +| +)(\S.*)$/;

/**
 * `file:line: message`, with or without a column, as most compilers and linters print. Beside a tool that was
 * recognised, such a line is more often a test's own logging, so it then takes a column or the word "error".
 */
export function readFileLines(lines: readonly string[], isBesideOthers: boolean): Located[] {
  const found = lines.flatMap((text) => {
    const [, file, line, column, message = ''] = PLACE.exec(text.trimStart()) ?? [];
    if (!file || /^(?:note|help):/.test(message)) return [];
    const isSure = /^\S/.test(text) && (column !== undefined || /^(?:fatal )?error\b/i.test(message));
    return isBesideOthers && !isSure
      ? []
      : [{ ...placeOf(file, line, column), message: message.replace(/^error:\s*/i, '') }];
  });
  const errors = found.filter(({ message }) => !/^\w*warning:/i.test(message));
  return errors.length > 0 || isBesideOthers ? errors : found;
}
