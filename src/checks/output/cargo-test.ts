import { sections, takeBlocks, upTo } from './blocks';
import { type Located, type OutputReader, placeOf } from './located';

/** With `--nocapture` a test has no block of its own, and only its thread names it. */
const START = /^---- (.+) stdout ----$|^thread '(?!main')(.+?)' (?:\(\d+\) )?panicked at /;
const PANIC = /^thread '.*' (?:\(\d+\) )?panicked at (.+):(\d+):(\d+):$/;
const FRAME = /^(?: +at |note: test did not panic as expected at )(.+):(\d+):(\d+)$/;

export const readCargoTest: OutputReader = (lines) =>
  sections(lines, /^running \d+ tests?$/, /^test result: /).flatMap(([from, to]) => {
    const target = /--(test|bin) ([^`\s]+)`$/.exec(lines[to + 2] ?? '');
    const section = lines.slice(from, to);
    const printed = new Map<string, string[]>();
    for (const { head, body } of takeBlocks(
      lines,
      START,
      /^(?:failures:|successes:|FAILED$|test .* \.\.\. )/,
      from,
      to,
    )) {
      const name = head[1] ?? head[2] ?? '';
      const known = printed.get(name) ?? [];
      for (const text of head[1] ? body : [head.input, ...body]) known.push(text);
      printed.set(name, known);
    }
    // A test that is meant to panic prints the same, so the closing list decides which have failed.
    const list = section.lastIndexOf('failures:');
    const names = list < 0 ? [] : upTo(section.slice(list + 1), /^(?! {4})/).map((text) => text.trim());
    return names.map((name) => failure(name, printed.get(name) ?? [], target?.[1] === 'test' ? target[2] : undefined));
  });

function failure(name: string, printed: readonly string[], target: string | undefined): Located {
  const panic = printed.findIndex((text) => PANIC.test(text));
  const said = panic < 0 ? printed.filter((text) => /^(?:Error: |note: |error)/.test(text)) : printed.slice(panic + 1);
  const message = upTo(said, /^(?:note: run with|stack backtrace:)/)
    .slice(0, 8)
    .map((text) => text.replace(/^note: (test did not panic as expected).*/, '$1'))
    .join(' ');
  // A doc test is named by its place, which is no part of what it is known by.
  const [, file, item, line] = /^(.+\.rs) - (.*?) ?\(line (\d+)\)/.exec(name) ?? [];
  if (file) return { ...placeOf(file, line), message, test: { name: `doc test ${item}`.trim(), frames: [] } };

  const frames = printed.flatMap((text) => {
    const [, frameFile, frameLine, column] = PANIC.exec(text) ?? FRAME.exec(text) ?? [];
    return frameFile ? [placeOf(frameFile, frameLine, column)] : [];
  });
  const modules = name.split('::');
  const declaration = `fn ${modules.pop()}(`;
  const otherFiles = [...moduleFiles(modules, target), ...frames.map((frame) => frame.file)];
  return { message, test: { name, frames, declaration, otherFiles } };
}

/** The files that may hold a module, most exact first. */
function moduleFiles(modules: readonly string[], target: string | undefined): string[] {
  const folder = target ? `tests/${target}` : 'src';
  const paths = modules.map((_, index) => [folder, ...modules.slice(0, modules.length - index)].join('/'));
  const roots = target ? [`${folder}.rs`, `${folder}/main.rs`] : ['src/lib.rs', 'src/main.rs'];
  return [...paths.flatMap((path) => [`${path}.rs`, `${path}/mod.rs`]), ...roots];
}
