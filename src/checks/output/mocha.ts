import { sections, takeBlocks } from './blocks';
import { failedTest, failedToLoad } from './javascript-error';
import type { Located, OutputReader } from './located';

const FAILURE = /^ {2}\d+\) (.*)$/;
const CRASH = /^ ?Exception during run: (.*)/;

export const readMocha: OutputReader = (lines) => {
  const failed = sections(lines, /^ {2}\d+ failing$/, /^ {2}\d+ passing\b/).flatMap(([from, to]) =>
    takeBlocks(lines, FAILURE, FAILURE, from, endOfFailures(lines, from, to)),
  );
  const tests = failed.map(({ head: [, first = ''], body }) => {
    const text = [first, ...body];
    const count = text.findIndex((line) => line.endsWith(':')) + 1 || 1;
    const titles = text.slice(0, count).map((title) => title.trim().replace(/:$/, ''));
    return failedTest({ titles }, text.slice(count));
  });
  return [...tests, ...crashIn(lines)];
};

/** Mocha stops at the first file that does not load. Its error ends with its stack. */
function crashIn(lines: string[]): Located[] {
  const from = lines.findIndex((text) => CRASH.test(text));
  if (from < 0) return [];
  const stack = lines.findIndex((text, index) => index > from && text.startsWith('    at '));
  const to = lines.findIndex((text, index) => index > Math.max(from, stack) && !text.startsWith(' '));
  const blocks = takeBlocks(lines, CRASH, CRASH, from, to < 0 ? undefined : to);
  return blocks.map(({ head: [, first = ''], body }) => failedToLoad([first, ...body]));
}

/** An error's own text may be unindented, so only the two empty lines after the last one tell where it ends. */
function endOfFailures(lines: readonly string[], from: number, to: number): number {
  let end = to;
  while (end > from && !FAILURE.test(lines[end - 1] ?? '')) end--;
  while (end < to && !(lines[end] === '' && lines[end + 1] === '' && !lines[end + 2]?.startsWith('      +'))) end++;
  return end;
}
