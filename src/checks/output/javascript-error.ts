// An error as JavaScript's test runners print it: a message, perhaps a diff, an excerpt of code and a stack.
import { upTo } from './blocks';
import { fastCheckInputs, propertyReason, withoutSeed } from './fast-check';
import { type Located, type Place, placeOf } from './located';

const FRAME = /^\s*(?:at|❯) (?:[^(]*\((?=.*\)(?: \{)?$)|async |(?<=❯ )[\w$.<>]+ )?(.+?):(\d+)(?::(\d+))?\)?(?: \{)?$/;
/** Where a syntax error or a missing module is, which no frame tells. */
const MENTIONS = [
  /^(file:\/\/.+|\/.+|[A-Z]:\\.+):(\d+)$/,
  /^At file: \/(.+):(\d+):(\d+)$/,
  /^\s*File: (.+):(\d+):(\d+)$/,
  /^\s*SyntaxError: ([^:]+): .*\((\d+):\d+\)$/,
  /^\s*(\S+):(\d+):(\d+)(?: - error TS|: ERROR: )/,
  /SyntaxError\[ @(.+) \]/,
  / imported from (.+)$/,
  /Timeout of \d+ms exceeded.* \(([^(]+)\)$/,
];
const AFTER_MESSAGE = /^\s*(?:at .*(?::\d+|\)|>)(?: \{)?$|❯ |(?:> )?\d+ *\||At file: |File: |Require stack:)/;
const LEGEND = /^\s*(?:([-+]) [Ee]xpected\b(?: - actual| +- \d+)?|\+ actual (-) expected|(-) Snapshot +- \d+)$/;
const ADVICE = /^(?:If this is a long-running|Add a timeout value|\+ Received\b|\^+$)/;

interface Test {
  /** The suites, and then the test. */
  readonly titles: readonly string[];
  readonly file?: string;
  readonly line?: number;
}

export function failedTest({ titles: printed, file, line }: Test, error: readonly string[]): Located {
  const titles = printed.map(withoutSeed);
  const test = {
    name: titles.join(' > '),
    frames: framesIn(error),
    declaration: titles.at(-1) ?? missingModule(error),
    inputs: fastCheckInputs(error),
  };
  return { file, line, message: reasonIn(error), test };
}

/** Node prints the line that threw above the error, and the file's own output above that. */
export function failedToLoad(output: readonly string[], file?: string): Located {
  const start = output.findLastIndex((text) => /^\w*Error\b/.test(text));
  const test = { name: '', frames: framesIn(output), declaration: missingModule(output) };
  return { file, message: reasonIn(output.slice(Math.max(start, 0))), test };
}

/** Its name leads to the line that imports it. */
function missingModule(error: readonly string[]): string | undefined {
  return /Cannot find (?:module|package) '(?:[^']*[/\\])?([^'/\\]+)'/.exec(error.join('\n'))?.[1];
}

export function framesIn(error: readonly string[]): Place[] {
  const placesBy = (patterns: RegExp[]) =>
    error.flatMap((text) => {
      const [, file, line, column] = patterns.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
      return file ? [placeOf(file, line, column)] : [];
    });
  const mentioned = placesBy(MENTIONS);
  return [...mentioned.filter(({ line }) => line), ...placesBy([FRAME]), ...mentioned.filter(({ line }) => !line)];
}

export function reasonIn(error: readonly string[]): string {
  const ofProperty = propertyReason(error, reasonIn);
  if (ofProperty) return ofProperty;
  const message = upTo(error, AFTER_MESSAGE);
  const said = upTo(message, LEGEND)
    .map((text) => text.trim())
    .filter((text) => text !== '' && !ADVICE.test(text))
    .slice(0, 8)
    .join(' ')
    .replace(
      /^AssertionError(?: \[ERR_ASSERTION\])?: | \[Error\](?=:)|\[ @.* \](?=:)| For async tests and hooks.*/g,
      '',
    );
  const [expected, actual] = diffIn(message) ?? fieldsIn(error.slice(message.length));
  if (expected === '' && actual === '') return said;
  const shown = (value: string) => value.slice(0, 150) || 'nothing';
  return `${said.slice(0, 200).replace(/:$/, '')} (expected ${shown(expected)}, actual ${shown(actual)})`;
}

/** The lines that differ. Mocha's signs are the reverse of everyone else's, so the legend decides. */
function diffIn(message: readonly string[]): [string, string] | undefined {
  const start = message.findIndex((text) => LEGEND.test(text));
  if (start < 0) return undefined;
  const expectedSign = LEGEND.exec(message[start] ?? '')?.[1] ?? '-';
  const diff = upTo(message.slice(start + 1), LEGEND).filter((text) => !ADVICE.test(text.trim()));
  // A line of context that starts with a sign, such as a negative number, is indented further.
  const indent = message[start]?.search(/\S/) ?? 0;
  const side = (sign: string) =>
    diff
      .filter((text) => text.search(/\S/) === indent && text[indent] === sign)
      .map((text) => text.slice(indent + 1).trim())
      .join(' ')
      .replace(/,$/, '');
  return [side(expectedSign), side(expectedSign === '-' ? '+' : '-')];
}

/** Node prints the fields of an assertion after its stack. */
function fieldsIn(rest: readonly string[]): [string, string] {
  const [expected = '', actual = ''] = ['expected', 'actual'].map((name) =>
    rest
      .map((text) => text.trim())
      .find((text) => text.startsWith(`${name}: `))
      ?.slice(name.length + 2)
      .replace(/,$/, ''),
  );
  return expected === actual || /^[[{|]-?$/.test(expected) || /^[[{|]-?$/.test(actual) ? ['', ''] : [expected, actual];
}
