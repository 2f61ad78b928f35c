// A traceback as pytest prints it, in any of its styles.
import { type Place, placeOf } from './located';

const FRAME = /^(?:(?!E )([^\s>][^:]*\.py|[A-Z]:[^:]*\.py):(\d+):(?: in .+| \w*)?$|E? +File "(.+)", line (\d+))/;
const ADVICE = /^(?:Use -v|Omitting \d+ identical|Full diff:|\.\.\.Full output|[?^~ ]*$|\? )/;
const HYPOTHESIS_REMARK = /^# The test .*| {2}# or any other generated value$/;

/** Innermost first. */
export function pythonFrames(error: readonly string[]): Place[] {
  return ungrouped(error)
    .flatMap((text) => {
      const [, file, line, quotedFile = file, quotedLine = line] = FRAME.exec(text) ?? [];
      return quotedFile ? [placeOf(quotedFile, quotedLine)] : [];
    })
    .reverse();
}

/** Of chained exceptions, the last. Empty where the text is no traceback. */
export function pythonReason(traceback: readonly string[]): string {
  const error = ungrouped(traceback);
  const isMarked = (text: string) => /^E(?: |$)/.test(text);
  const end = error.findLastIndex(isMarked) + 1;
  const marked = error.slice(error.findLastIndex((text, at) => at < end && !isMarked(text)) + 1, end);
  const said = end > 0 ? marked.map((text) => text.slice(1).trim()) : afterLastFrame(error);
  // A syntax error shows its line first.
  const start = said[0]?.startsWith('File "') ? said.findIndex((text) => /^\w*Error\b/.test(text)) : 0;
  return said
    .slice(start)
    .filter((text) => !ADVICE.test(text))
    .map((text) => text.replace(HYPOTHESIS_REMARK, ''))
    .filter(Boolean)
    .slice(0, 6)
    .join(' ')
    .replace(/^AssertionError: (?=.)/, '')
    .replace(/ \+ +(?=where |and )/g, ', ');
}

/** The exceptions of a group are each drawn in a box. */
export function ungrouped(error: readonly string[]): readonly string[] {
  if (!error.some((text) => /^ *\+ Exception Group Traceback/.test(text))) return error;
  return error.map((text) => (/^ +\+[-+]/.test(text) ? '' : text.replace(/^ +[|+](?: |$)/, '')));
}

function afterLastFrame(error: readonly string[]): string[] {
  const frame = error.findLastIndex((text) => text.startsWith('  File "'));
  const start = error.findIndex((text, at) => at > frame && /^\S/.test(text));
  return frame < 0 || start < 0 ? [] : error.slice(start).map((text) => text.trim());
}
