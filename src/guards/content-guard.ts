import { CONFIG_PATH, isEvalFile } from '../project/project';
import { oneLine } from '../project/wording';
import { searching } from './bounded-regex';
import { introduced, type Sighting } from './introduced';
import { exceptsNoMore, type GuardKind, withExceptions } from './kind';
import type { GuardOf } from './schema';
import { basesOf, changesIn, inScope, isAsWide } from './scope';

export const contentKind: GuardKind<GuardOf<'content'>> = {
  defaultFix: 'Write it another way.',
  isConvention: true,

  async judge({ paths, match, only, except = [] }, effects) {
    // The config has to spell out what it forbids, and a task's patch quotes the code that it removes.
    const changes = changesIn(paths, effects).filter(({ path }) => path !== CONFIG_PATH && !isEvalFile(path));
    const anywhere = (text: string) => matchesIn(text, match).filter(({ key }) => !except.includes(key));
    const inCode = async (text: string, path: string) => {
      const matches = anywhere(text);
      const isCode = matches.length > 0 && (await (await import('./in-code')).codeTest(path, text));
      return isCode ? matches.filter(({ index }) => isCode(index)) : [];
    };
    // A file whose matching lines stay the same is not worth parsing.
    const linesOf = (text = '') =>
      anywhere(text)
        .map(({ key }) => key)
        .join('\n');
    const found = await (only === 'code'
      ? introduced(
          changes.filter(({ before, after }) => linesOf(before()) !== linesOf(after())),
          inCode,
        )
      : introduced(changes, anywhere));
    return found.map(({ path, line, text }) => ({
      path,
      line,
      message: `\`${oneLine(text, 80)}\` is not allowed here.`,
    }));
  },

  describe: (guard) => `forbids /${guard.match}/${inScope(guard.paths)}${withExceptions(guard)}`,
  watches: (guard) => basesOf(guard.paths),
  covers: (next, accepted) =>
    next.match === accepted.match &&
    exceptsNoMore(next, accepted) &&
    isAsWide(next.paths, accepted.paths) &&
    (!next.only || next.only === accepted.only),
};

/** The key of each is its line, trimmed. */
export function matchesIn(text: string, source: string): (Sighting & { text: string; index: number })[] {
  if (text === '') return [];
  let [line, lineStart, lineEnd, key] = [0, 0, -1, ''];
  return searching(source, [text], () => [...text.matchAll(new RegExp(source, 'gm'))])
    .filter(([matched]) => matched !== '')
    .map(({ 0: matched, index }) => {
      if (index > lineEnd) {
        for (; index > lineEnd; line++) {
          lineStart = lineEnd + 1;
          lineEnd = text.includes('\n', lineStart) ? text.indexOf('\n', lineStart) : text.length;
        }
        key = text.slice(lineStart, lineEnd).trim();
      }
      return { line, key, text: matched, index };
    });
}
