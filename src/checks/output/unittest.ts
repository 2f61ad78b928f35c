import { takeBlocks, upTo } from './blocks';
import type { OutputReader } from './located';
import { pythonFailure } from './pytest';
import { pythonFrames, pythonReason } from './python-error';

const TITLE = /^(?:FAIL|ERROR): (\S+) \(([\w.]+)\)(.*)$/;
const RULE = /^[=-]{70}$/;

/** Python's own runner, which Django's is built on. */
export const readUnittest: OutputReader = (lines) => {
  if (!lines.some((text) => /^Ran \d+ tests? in /.test(text))) return [];
  return takeBlocks(lines, TITLE, /^={70}$|^Ran \d+ tests? in /).map(
    ({ head: [, method = '', id = '', subtest], body }) => {
      const error = upTo(body.slice(body.findIndex((text) => RULE.test(text)) + 1), RULE);
      const fileOf = (names: readonly string[]) => {
        const file = `${names.join('/')}.py`;
        // A module's name counts from wherever the search began, and a frame has the whole path.
        return pythonFrames(error).find((frame) => frame.file.replaceAll('\\', '/').endsWith(`/${file}`))?.file ?? file;
      };
      if (id.startsWith('unittest.loader.'))
        return pythonFailure(fileOf(method.split('.')), '', pythonReason(error), error);
      // Before Python 3.11, the id ends with the class.
      const owner = (id.endsWith(`.${method}`) ? id.slice(0, -method.length - 1) : id).split('.');
      const reason = `${subtest ?? ''} ${pythonReason(error)}`;
      return pythonFailure(fileOf(owner.slice(0, -1)), `${owner.at(-1)}.${method}`, reason, error);
    },
  );
};
