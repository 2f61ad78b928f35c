import { type Located, type OutputReader, type Place, placeOf } from './located';

const TEST = /^ *(?:=== (?:RUN|CONT|NAME) +|--- (FAIL|PASS|SKIP): )(\S+)/;
const LOGGED = /^ +(\S+\.go):(\d+): ?(.*)$/;
const FRAME = /^\t(\S.*\.go):(\d+)(?: \+0x\w+)?$/;
const PANIC = /^((?:panic|fatal error): .*?)(?: \[recovered.*\])?$/;

interface Test {
  readonly said: string[];
  readonly frames: Place[];
  failed: boolean;
}

/** A package's name comes after its tests, so they are gathered until then. */
export const readGoTest: OutputReader = (lines) => {
  const failures: Located[] = [];
  let tests = new Map<string, Test>();
  let [current, crash]: (Test | undefined)[] = [];
  // An example prints what it got and wanted without any indent.
  let isExample = false;
  const named = (name: string) => {
    const test = tests.get(name) ?? { said: [], frames: [], failed: false };
    tests.set(name, test);
    return test;
  };

  for (const [index, text] of lines.entries()) {
    const [, result, name] = TEST.exec(text) ?? [];
    const [, file, line, logged = ''] = LOGGED.exec(text) ?? FRAME.exec(text) ?? [];
    const panic = crash ? undefined : PANIC.exec(text)?.[1];
    const goPackage = /^(?:FAIL|ok {2})\t(\S+)/.exec(text)?.[1];
    if (name) {
      current = named(name);
      current.failed ||= result === 'FAIL';
      isExample = current.failed && name.startsWith('Example');
    } else if (panic) {
      // A timeout lists the tests that were running. Any other panic follows the failure of its test.
      const running = /^\t\t(\S+) \(/.exec(lines[index + 2] ?? '')?.[1];
      crash = running ? named(running) : current?.failed ? current : named('');
      crash.failed = true;
      crash.said.push(panic);
    } else if (file && (crash ?? current)) {
      (crash ?? current)?.frames.push(placeOf(file, line));
      if (!crash) current?.said.push(logged);
      lines[index] = '';
    } else if (goPackage) {
      for (const failure of failuresOf(tests, goPackage)) failures.push(failure);
      [tests, current, crash] = [new Map<string, Test>(), undefined, undefined];
    } else if (
      current &&
      !crash &&
      (text.startsWith('        ') || (isExample && !/^(?:FAIL|exit status \d+)$/.test(text)))
    ) {
      // Testify starts with the place, which the finding has already.
      if (!/^\s*(?:Error Trace|Test):/.test(text)) current.said.push(text);
      lines[index] = '';
    }
  }
  return [...failures, ...failuresOf(tests)];
};

function failuresOf(tests: Map<string, Test>, goPackage?: string): Located[] {
  const failed = [...tests].filter(([, test]) => test.failed);
  const parents = new Set(
    failed.flatMap(([name]) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))),
  );
  return failed
    .filter(([name, { said }]) => (said.length > 0 || !parents.has(name)) && (name || goPackage))
    .map(([name, { said, frames }]) => ({
      file: frames.find(({ file }) => file.endsWith('_test.go'))?.file,
      message: said.slice(-12).join(' '),
      test: { name, frames, goPackage, declaration: name && `func ${name.split('/')[0]}(` },
    }));
}
