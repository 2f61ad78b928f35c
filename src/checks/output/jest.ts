import { sections, takeBlocks } from './blocks';
import { failedTest } from './javascript-error';
import type { OutputReader } from './located';

/** A project's name may come before the file, and the time that it took after it. */
const FAILED_FILE = /^ ?FAIL +(?:[^\s/]+ +)?(\S.*?\.\w+)(?: \([\d.]+ m?s.*\))?$/;
const END = /^ ?(?:PASS|FAIL) |^Test Suites: |^Summary of all failing tests/;

export const readJest: OutputReader = (lines) =>
  sections(lines, FAILED_FILE, END).flatMap(([from, to]) => {
    const file = FAILED_FILE.exec(lines[from - 1] ?? '')?.[1];
    const blocks = takeBlocks(lines, /^ {2}● (.+)$/, END, from, to);
    // A test that failed in a hook as well is listed twice.
    const own = blocks.filter(({ head }, index) => head[1] !== 'Console' && head[1] !== blocks[index - 1]?.head[1]);
    return own.map(({ head: [, title = ''], body }) => {
      // A page of general advice comes before the details of a syntax error.
      const details = body.slice(body.indexOf('    Details:') + 1);
      // Jest also indents after these two, even inside a value that it prints.
      const error = details.map((text) => text.replace(/(?<=[\u2028\u2029]) {4}/g, ''));
      return failedTest({ file, titles: title === 'Test suite failed to run' ? [] : title.split(' › ') }, error);
    });
  });
