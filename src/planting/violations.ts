// A sample violation for each kind of guard, made from its definition and the project's own files.
import { effectsOf, withChanges } from '../effects/file-text';
import type { Sample } from '../effects/sample';
import type { Sources } from '../graph/source-tree';
import { isTestFile } from '../guards/keep-tests/test-paths';
import type { Guard, GuardOf } from '../guards/schema';
import { tryOn } from '../guards/try-on';
import { pathMatcher } from '../project/globs';
import { appendLines } from '../project/lines';
import type { Project } from '../project/project';
import { quoteForSh } from '../shell/quote';
import { type Language, languageOf } from '../syntax/parse';
import { codeAmong } from './covered-files';
import { importStatement, upwardPairs } from './forbidden-import';
import { inventPaths } from './matching-paths';
import { textsMatching } from './matching-text';
import { withCode } from './source-file';

export interface Violation extends Sample {
  readonly what: string;
}

type SampleFile = NonNullable<Sample['files']>[number];

const FILES_TRIED = 5;
const A_LINE = 'planted';
const CODE_ENDINGS = ['.js', '.py', '.go'];

const SUPPRESSIONS: Record<Language, string> = {
  javascript: '// eslint-disable-next-line',
  python: 'planted = 1  # noqa',
  go: '//nolint',
  rust: '#[allow(dead_code)]\nfn planted() {}',
  java: '@SuppressWarnings("all")\nclass Planted {}',
};

const TESTS = new Map([
  ['.test.js', "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n"],
  ['_test.py', 'def test_adds():\n    assert add(1, 2) == 3\n'],
]);

/** The first candidate that the guard's own judge finds against, so that a miss is the hook's and never the sample's. */
export async function violationOf(project: Project, guard: Guard): Promise<Violation | undefined> {
  const sources = effectsOf(project, [], true);
  for (const candidate of await candidatesFor(guard, new Scene(sources, await sources.files()))) {
    const violation = { ...candidate, script: scriptOf(candidate) };
    if (await tryOn(project, guard, violation)) return violation;
  }
  return undefined;
}

class Scene {
  constructor(
    readonly sources: Sources,
    readonly files: readonly string[],
  ) {}

  /** Readable files that the globs match, code first. */
  existing(
    globs: readonly string[] = [],
    wanted: (file: string) => boolean = () => true,
  ): Required<Omit<SampleFile, 'after'>>[] {
    const matching = this.files.filter(pathMatcher(globs)).filter(wanted);
    return [...new Set([...codeAmong(matching), ...matching])].slice(0, FILES_TRIED).flatMap((path) => {
      const before = this.sources.read(path);
      return before === undefined ? [] : { path, before };
    });
  }

  invented(globs: readonly string[] = [], endings = ['.txt', ...CODE_ENDINGS]): string[] {
    return inventPaths(globs, this.files, endings);
  }

  /** Adds a line to each existing file, and then to each new one. */
  adding(globs: readonly string[] | undefined, lineFor: (file: string) => string): SampleFile[] {
    const files: SampleFile[] = [...this.existing(globs), ...this.invented(globs).map((path) => ({ path }))];
    return files.map(({ path, before }) => ({ path, before, after: appendLines(before ?? '', [lineFor(path)]) }));
  }
}

async function candidatesFor(guard: Guard, scene: Scene): Promise<Violation[]> {
  const each = (what: string, files: readonly SampleFile[]) => files.map((file) => ({ what, files: [file] }));
  switch (guard.kind) {
    case 'command':
      return scriptsFor(guard).map((script) => ({ what: 'a forbidden command', script, branch: guard.branches?.[0] }));
    case 'paths': {
      const changes = scene.adding(guard.paths, () => A_LINE);
      const present = changes.map(({ path, before = `${A_LINE}\n` }) => ({ path, before }));
      if (guard.only === 'deleted') return each('deleting a protected file', present);
      const edits = present.map((file) => ({ ...file, after: appendLines(file.before, [A_LINE]) }));
      return each('writing a protected file', guard.only === 'existing' ? edits : changes);
    }
    case 'content':
      return textsMatching(guard.match)
        .slice(0, FILES_TRIED)
        .flatMap((text) =>
          each(
            'forbidden text',
            scene.adding(guard.paths, () => text),
          ),
        );
    case 'together':
      return each(
        'a change without its companion',
        scene.adding(guard.when, () => A_LINE),
      );
    case 'keep-checks':
      return each(
        'a silenced check',
        scene.adding(guard.paths, (file) => SUPPRESSIONS[languageOf(file) ?? 'javascript']),
      );
    case 'keep-tests': {
      const invented = [...TESTS].flatMap(([ending, before]) =>
        scene.invented(guard.paths, [ending]).map((path) => ({ path, before })),
      );
      return each('a deleted test', [...scene.existing(guard.paths, isTestFile), ...invented]);
    }
    case 'layers':
      return upwardImportsFor(guard, scene);
  }
}

/** These are only ever shown to the hook. Nothing runs them. */
function scriptsFor({ program, args = [], flags = [], match }: GuardOf<'command'>): string[] {
  const [name, ...leading] = program?.trim().split(/\s+/) ?? [];
  const rest = [...leading, ...args, ...flags.slice(0, 1)].map(quoteForSh);
  const named = [name ?? 'cat', ...rest].join(' ');
  if (match === undefined) return [named];
  return textsMatching(match).flatMap((text) => {
    const quoted = text.split(' ').filter(Boolean).map(quoteForSh).join(' ');
    const forms = (words: string) => [
      words,
      [words, ...rest].join(' '),
      `${named} ${words}`,
      `${words} ${name ? named : A_LINE}`,
    ];
    // By itself, a file's name would pass for a program's.
    const isOperand = /^\S*[./]\S*$/.test(text);
    return [...(isOperand ? [`${named} ${quoted}`] : []), ...forms(text.trim()), ...forms(quoted)];
  });
}

/** A layer that has no file yet gets one. */
async function upwardImportsFor({ layers }: GuardOf<'layers'>, scene: Scene): Promise<Violation[]> {
  const invented = layers.flatMap(({ paths }) => scene.invented(paths, CODE_ENDINGS));
  const real = codeAmong(scene.files);
  const pairs = [real, [...real, ...invented]].flatMap((files) => upwardPairs(layers, files).slice(0, 3 * FILES_TRIED));
  const violations: Violation[] = [];
  for (const pair of pairs) {
    const [path, imported] = pair;
    const [before, language] = [scene.sources.read(path), languageOf(path)];
    const target = invented.includes(imported) ? [{ path: imported, before: '', after: '' }] : [];
    const created = target.map(({ path }) => ({ path, kind: 'create' as const, before: () => '', after: () => '' }));
    const sources = withChanges(scene.sources, created, true);
    const statement = await importStatement(sources, pair);
    if (!statement || !language) continue;
    const after = withCode({ language, text: before ?? '' }, statement).broken;
    violations.push({ what: 'an import of a higher layer', files: [{ path, before, after }, ...target] });
  }
  return violations;
}

/** Every agent has a shell, and the hook works out a script's changes as it does an edit tool's. */
function scriptOf({ script, files: [file] = [] }: Sample): string {
  if (!file) return script ?? '';
  const [name, { before, after }] = [quoteForSh(`./${file.path}`), file];
  if (after === undefined) return `rm ${name}`;
  const [sign, text] = before && after.startsWith(before) ? ['>>', after.slice(before.length)] : ['>', after];
  return `printf %s ${quoteForSh(text)} ${sign} ${name}`;
}
