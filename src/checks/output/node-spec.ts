import { sections, takeBlocks } from './blocks';
import { failedTest, failedToLoad } from './javascript-error';
import type { OutputReader } from './located';

const RESULT = /^[✖✔⚠﹣] (.*?)(?: \([\d.]+ms\))?( # .*)?$/;

/** The `spec` reporter of node:test, which repeats the failures at the end with their places. */
export const readNodeSpec: OutputReader = (lines) => {
  const ranges = sections(lines, /^✖ failing tests:$/, /^(?!test at |[✖⚠] |\s|$)/);
  const printed = ranges.length > 0 ? printedBefore(lines) : undefined;
  return ranges.flatMap(([from, to]) =>
    takeBlocks(lines, RESULT, /^test at /, from, to).flatMap(({ head: [, title = '', directive], index, body }) => {
      const [, file, line] = /^test at (.+):(\d+):\d+$/.exec(lines[index - 1] ?? '') ?? [];
      const error = body.map((text) => text.replace(/^ {2}'(.*)'$/, '$1'));
      if (directive !== undefined || /^\d+ subtests? failed$/.test(error[0] ?? '')) return [];
      if (error[0] === 'test failed') return [failedToLoad(printed?.get(title) ?? error, file ?? title)];
      return [failedTest({ titles: [title], file, line: line ? Number(line) : undefined }, error)];
    }),
  );
};

/** What came right before each result. For a file that crashed, the reason is only there. */
function printedBefore(lines: readonly string[]): Map<string, string[]> {
  const printed = new Map<string, string[]>();
  let start = 0;
  for (const [index, text] of lines.entries()) {
    const title = RESULT.exec(text)?.[1];
    if (title === undefined) continue;
    if (!printed.has(title) && index > start) printed.set(title, lines.slice(start, index));
    start = index + 1;
  }
  return printed;
}
