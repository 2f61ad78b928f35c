import { takeBlocks } from './blocks';
import { type OutputReader, placeOf } from './located';

const REPORT = /^(\S.*?\.pyi?)(?::(\d+)(?::(\d+)(?::\d+:\d+)?)?)?: (error|note): ?(.*)$/;
const CODE = /(?:^| {2})\[([a-z-]+)\]$/;

export const readMypy: OutputReader = (lines) =>
  takeBlocks(lines, REPORT, /^(?:\s|$|Found \d|\S+:\d)/).flatMap(({ head, body }) => {
    const [, file = '', line, column, severity, first = ''] = head;
    if (severity === 'note') return [];
    // --pretty wraps a message, which then ends at its code.
    const wrapped = [first, ...body];
    const said = wrapped.slice(0, wrapped.findIndex((text) => CODE.test(text)) + 1 || 1);
    const message = said.map((text) => text.replace(CODE, '')).join(' ');
    return { ...placeOf(file, line, column), code: CODE.exec(said.at(-1) ?? '')?.[1], message };
  });
