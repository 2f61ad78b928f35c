// What a check is there to catch, read from the tools that its command ends up running.
import { posix } from 'node:path';
import type { Check } from '../checks/schema';
import type { Sources } from '../graph/source-tree';
import { CHECK_KINDS } from '../guards/keep-checks/check-commands';
import { readScripts } from '../guards/keep-tests/config/read-scripts';
import { stepsOf } from '../guards/keep-tests/config/shell-steps';
import { TEST_TOOLS } from '../guards/keep-tests/config/test-commands';
import type { Language } from '../syntax/parse';

type Purpose = 'tests' | 'types' | 'lint' | 'format' | 'imports' | 'build';

export interface Aim {
  /** Absent where neither the command nor the check's name tells. */
  readonly purpose?: Purpose;
  /** No tool is known, so a file that the command names is the check's own script. */
  readonly isByName?: boolean;
  readonly language?: Language;
  /** The tool's arguments as paths from the root. Some name files, and the rest match none. */
  readonly paths: readonly string[];
}

type Words = readonly string[];

/** A script that changes folder and then calls itself never meets the same command twice. */
const MOST_COMMANDS = 200;

const PURPOSES: [Purpose, RegExp][] = [
  ['imports', /\b(?:depcruise|dependency-cruiser?|lint-imports|madge|tach|go-arch-lint|misslog check)\b/],
  ['format', /\b(?:prettier|black|isort|dprint|gofmt|gofumpt|rustfmt|(?:ruff|biome) format|(?:cargo|deno) fmt)\b/],
  ...CHECK_KINDS,
  [
    'build',
    /\b(?:build|compile|compileall|py_compile|javac|rustc|esbuild|webpack|rollup|tsup)\b|\bnode (?:-c|--check)\b/,
  ],
];

const BY_NAME: [Purpose, RegExp][] = [
  ['types', /(?<![a-z])typ(?:es?|ing|echeck)(?![a-z])/i],
  ['format', /(?<![a-z])(?:format|fmt)/i],
  ['imports', /(?<![a-z])(?:imports?|layers?|arch|architecture)(?![a-z])/i],
  ['lint', /lint/i],
  ['tests', /(?<![a-z])(?:tests?|specs?|unit|e2e)(?![a-z])/i],
  ['build', /(?<![a-z])(?:build|compile|syntax)/i],
];

const LANGUAGES: [Language, RegExp][] = [
  ['python', /^(?:py|python[\d.]*|pytest|mypy|pyright|ty|ruff|flake8|pylint|black|isort|tox|nox|lint-imports|tach)$/],
  ['go', /^(?:go|gofmt|gofumpt|gotestsum|golangci-lint|staticcheck|go-arch-lint)$/],
  ['rust', /^(?:cargo|rustc|rustfmt)$/],
  ['java', /^(?:javac?|mvnw?|gradlew?)$/],
  [
    'javascript',
    /^(?:node|tsx|(?:vue-)?tsc|tsgo|(?:es|ox)lint|biome|prettier|vitest?|jest|mocha|depcruise|madge|esbuild)$/,
  ],
];

export async function aimsOf(id: string, check: Check, sources: Sources): Promise<Aim[]> {
  const cwd = check.cwd ?? '.';
  const steps = stepsOf(check.run, false).map(({ words }) => words);
  const commands = await unfold(steps, cwd, sources, new Set());
  const aims = commands.map(({ words, folder }): Aim => {
    const line = words.join(' ');
    return {
      purpose: TEST_TOOLS.kindOf(line) ? 'tests' : PURPOSES.find(([, runs]) => runs.test(line))?.[0],
      language: LANGUAGES.find(([, program]) => program.test(words[0] ?? ''))?.[0],
      paths: operandsOf(words).map((word) => posix.join(folder, word.replace(/\/\.\.\.$/, ''))),
    };
  });
  const known = new Map(aims.filter(({ purpose }) => purpose).map((aim) => [`${aim.purpose} ${aim.language}`, aim]));
  const [purpose] = [id, check.run].flatMap((text) => BY_NAME.find(([, name]) => name.test(text))?.[0] ?? []);
  const rest = aims.filter((aim) => !aim.purpose);
  const byName = { purpose, isByName: true, paths: rest.flatMap(({ paths }) => paths) };
  // As in `tsc && node check.js`, which compiles only in order to test.
  const testsToo =
    purpose === 'tests' && rest.some(({ language }) => language) && !aims.some((aim) => aim.purpose === purpose);
  return known.size === 0 || testsToo ? [...known.values(), byName] : [...known.values()];
}

function operandsOf([, ...args]: Words): string[] {
  const isSetting = (index: number) =>
    /^(?:-c|--config|--exclude|--ignore[\w-]*|--out[\w-]*)$/.test(args[index - 1] ?? '');
  return args.filter((word, index) => !/^[-!]|^$/.test(word) && !isSetting(index));
}

/** Puts each script's own commands in the place of the one that starts it. */
async function unfold(steps: readonly Words[], cwd: string, sources: Sources, seen: Set<string>) {
  const commands: { words: Words; folder: string }[] = [];
  let folder = cwd;
  for (const words of steps) {
    if (words[0] === 'cd') folder = posix.join(folder, words[1] ?? '.');
    const key = `${folder} ${words.join(' ')}`;
    const inner = seen.has(key) || seen.size > MOST_COMMANDS ? [] : await scriptBehind(words, folder, sources);
    seen.add(key);
    commands.push(...(inner.length > 0 ? await unfold(inner, folder, sources, seen) : [{ words, folder }]));
  }
  return commands;
}

async function scriptBehind(words: Words, folder: string, sources: Sources): Promise<Words[]> {
  const [program = ''] = words;
  const operands = operandsOf(words);
  const shellScript = [program, ...operands.slice(0, 1)].find((word) => word.endsWith('.sh'));
  const manifests = { 'package.json': /^(?:npm|pnpm|yarn|bun)$/, Makefile: /^make$/, justfile: /^just$/ };
  const [manifest] = Object.entries(manifests).find(([, runner]) => runner.test(program)) ?? [];
  const [file, names] = manifest
    ? [posix.join(folder, manifest), operands.filter((word) => word !== 'run')]
    : [shellScript && (await sources.files()).find((each) => posix.basename(each) === posix.basename(shellScript))];
  const scripts = file ? ((await readScripts(file, sources.read(file) ?? '')) ?? []) : [];
  const called = scripts.filter(({ name }) => names?.includes(name) ?? true);
  return called.flatMap(({ steps }) => steps.map((step) => step.words));
}
