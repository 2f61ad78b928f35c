import { sections, takeBlocks, takeLines, upTo } from './blocks';
import { hypothesisInputs } from './hypothesis';
import type { Located, OutputReader } from './located';
import { pythonFrames, pythonReason } from './python-error';

const HEADING = /^=+ .* =+$/;
const TITLE = /^_+ (?!_ )(?:ERROR (collecting|at \w+ of) )?(.+?) _+$/;
const SUMMARY = /^(?:FAILED|ERROR) ([^:]+?\.py)(?:::([^\s[]+(?:\[.*?\])?))?(?: - (.*))?$/;

export const readPytest: OutputReader = (lines) => {
  // The summary names each test's file, but cuts its reason short.
  const summaries = new Map<string, Located[]>();
  for (const [, file = '', id, message = ''] of takeLines(lines, SUMMARY).reverse()) {
    const name = id?.replace(/^[^[]*/, (path) => path.replaceAll('::', '.')) ?? '';
    const same = summaries.get(name || file) ?? [];
    same.push(pythonFailure(file, name, message, []));
    summaries.set(name || file, same);
  }

  const blocks = sections(lines, /^=+ (?:FAILURES|ERRORS) =+$/, HEADING).flatMap(([from, to]) =>
    takeBlocks(lines, TITLE, /^(?:\d+ \w+, )*\d+ \w+ in [\d.]+s/, from, to),
  );
  const detailed = blocks.map(({ head: [, phase, title = ''], body }) => {
    const error = upTo(body, /^-+ (?:Captured|generated) .* -+$/);
    const summary = summaries.get(title)?.pop();
    const isFile = phase === 'collecting';
    const reason = pythonReason(error) || (summary?.message ?? '') || error.join(' ');
    return pythonFailure(isFile ? title : summary?.file, isFile ? '' : title, reason, error);
  });
  const setUps = takeBlocks(lines, /^\w+ while loading conftest '(.+)'\.$/, /^$/).map(({ head: [, file], body }) =>
    pythonFailure(file, '', pythonReason(body), body),
  );
  return [...detailed, ...setUps, ...[...summaries.values()].flat().reverse()];
};

export function pythonFailure(
  file: string | undefined,
  name: string,
  message: string,
  error: readonly string[],
): Located {
  const test = { name, frames: pythonFrames(error), declaration: pythonDeclaration(name) };
  return { file, message, test: { ...test, inputs: hypothesisInputs(name, error) } };
}

export function pythonDeclaration(name: string): string | undefined {
  return name ? `def ${name.split('[')[0]?.split('.').at(-1)}(` : undefined;
}
