import { takeBlocks } from './blocks';
import { type OutputReader, placeOf } from './located';

const TITLE = /^(\S.*?)(?::(\d+):(\d+))? ([a-z][\w/]*) +(?:FIXABLE +)?━+$/;

/** Warnings count only where they failed the run. A fix that Biome calls unsafe is not offered. */
export const readBiome: OutputReader = (lines) => {
  const failing = lines.some((text) => text.includes('Some warnings were emitted')) ? /[×✖!⚠]/ : /[×✖]/;
  return takeBlocks(lines, TITLE, /^\S/).flatMap(({ head: [, file = '', line, column, code], body }) => {
    const [, mark = '', said = ''] = /^ {2}(\S) (.*)/.exec(body.find(Boolean) ?? '') ?? [];
    if (!failing.test(mark) || said.startsWith('Code formatting aborted')) return [];
    const isFormat = said.startsWith('Formatter would have printed') || said.startsWith('File content differs');
    const isFixable = isFormat || body.some((text) => /^ {2}\S Safe fix: /.test(text));
    const message = isFormat ? 'The file is not formatted.' : said;
    return [{ ...placeOf(file, line, column), code, message, fixableBy: isFixable ? 'biome' : undefined }];
  });
};
