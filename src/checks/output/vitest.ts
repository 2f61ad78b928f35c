import path from 'node:path';
import { sections, takeBlocks } from './blocks';
import { failedTest } from './javascript-error';
import type { Located, OutputReader } from './located';

/** A project's name may come before the file: between bars, or padded where it had a colour. */
const FAILED = /^ FAIL {2}(?:\|[^|]*\| +| \S[^>]*? {2})?(\S.*?)(?: > (.+)| \[ .+ \])$/;
const RUN = /^ RUN {2}v\S+ (.+)$/;
const UNHANDLED = /^⎯+ (Unhandled Rejection|Uncaught Exception|Unhandled Error) ⎯+$/;
const END = /^⎯{3}|^ Test Files /;

export const readVitest: OutputReader = (lines) => {
  const runs = sections(lines, RUN, RUN);
  if (runs.length === 0) return failuresIn(lines, 0, lines.length);
  return runs.flatMap(([from, to]) => {
    const folder = RUN.exec(lines[from - 1] ?? '')?.[1] ?? '';
    return failuresIn(lines, from, to).map((failure) => inFolder(folder, failure));
  });
};

function failuresIn(lines: string[], from: number, to: number): Located[] {
  const failures: Located[] = [];
  // Tests that failed with the same error are listed together above it.
  let error: string[] = [];
  for (const { head, body } of takeBlocks(lines, FAILED, END, from, to).reverse()) {
    if (body.length > 0) error = body;
    const failure = failedTest({ file: head[1], titles: head[2]?.split(' > ') ?? [] }, error);
    // The tests that share it need no more than its start and its stack.
    if (error.length > 60) error = [...error.slice(0, 30), ...error.slice(-30)];
    // A test with soft assertions is listed once for each.
    const last = failures.at(-1);
    if (last?.file === failure.file && last?.test?.name === failure.test?.name) failures.pop();
    failures.push(failure);
  }
  const unhandled = takeBlocks(lines, UNHANDLED, END, from, to);
  return [...failures.reverse(), ...unhandled.map(({ head, body }) => failedTest({ titles: head.slice(1) }, body))];
}

/** Paths count from the run's folder. They stay as a second choice, since that folder may be a container's. */
function inFolder(folder: string, { file, test, ...rest }: Located): Located {
  const { name = '', frames = [] } = test ?? {};
  const resolved = frames.map((frame) => ({ ...frame, file: path.resolve(folder, frame.file) }));
  const otherFiles = file ? [file] : [];
  return {
    ...rest,
    file: file && path.resolve(folder, file),
    test: { ...test, name, frames: [...resolved, ...frames], otherFiles },
  };
}
