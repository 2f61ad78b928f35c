import type { Action } from '../agents/formats/hook-dialect';

const KEPT_LINES = 5;
/** Enough to find lines by which the edit can be known again. */
const READ_LENGTH = 2000;

interface Write {
  readonly path: string;
  readonly added: string[];
  readonly removed: string[];
}

/** The files that a call names as written, each with a few of the lines that it changes. */
export function writesOf(action: Action): Write[] {
  switch (action.kind) {
    case 'write':
      return [writeOf(action.path, '', action.text ?? '')];
    case 'edit':
      return action.replacements.map(({ from, to }) => writeOf(action.path, from, to));
    case 'delete':
      return [writeOf(action.path, '', '')];
    case 'several':
      return action.actions.flatMap(writesOf);
    case 'patch':
      return action.text
        .split(/^\*\*\* (?:Add|Update|Delete) File: /m)
        .slice(1)
        .map((section) => {
          const side = (sign: string) =>
            section
              .split('\n')
              .flatMap((line) => (line.startsWith(sign) ? [line.slice(1)] : []))
              .join('\n');
          return writeOf(/.*/.exec(section)?.[0].trim() ?? '', side('-'), side('+'));
        });
    default:
      return [];
  }
}

function writeOf(path: string, from: string, to: string): Write {
  const only = (text: string, other: string) => {
    const lines = text.slice(0, READ_LENGTH).split('\n', text.length > READ_LENGTH ? 20 : undefined);
    const whole = text.length > READ_LENGTH ? lines.slice(0, -1) : lines;
    return whole
      .map((line) => line.trim())
      .filter((line) => line.length >= 8 && line.length <= 200 && !other.includes(line))
      .slice(0, KEPT_LINES);
  };
  return { path, added: only(to, from), removed: only(from, to) };
}
