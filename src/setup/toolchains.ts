import * as z from 'zod/mini';
import type { CheckDraft } from '../checks/schema';
import { parseJsonc } from '../project/jsonc';

export interface Candidate {
  readonly id: string;
  readonly check: CheckDraft;
  /** A form that runs only the tests near the changed files, for a suite that is too slow for every stop. */
  readonly related?: Pick<CheckDraft, 'run' | 'files'>;
}

export interface Folder {
  has(...names: string[]): boolean;
  read(name: string): string;
  list(name: string): string[];
}

const SCRIPT_FILES = ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}'];
const FIXES = {
  types: 'Fix the code so that the types agree. Add no casts and no ignore comments.',
  lint: 'Fix the code. Do not switch the rule off.',
  tests: 'Fix the code. Do not weaken, skip or delete a test.',
};

function onSave(id: 'types' | 'lint', run: string, files: string[]): Candidate {
  return { id, check: { run, on: ['save', 'stop'], files, fix: FIXES[id] } };
}

function tests(run: string, related?: Candidate['related']): Candidate {
  return { id: 'tests', check: { run, on: ['stop'], fix: FIXES.tests }, related };
}

const strings = z.catch(z.record(z.string(), z.string()), {});
const manifestSchema = z.object({
  packageManager: z.catch(z.string(), ''),
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
});

const solutionSchema = z.object({ files: z.tuple([]), references: z.array(z.unknown()) });

/** A script that rewrites files or never ends cannot serve as a check. */
const UNFIT_SCRIPT =
  /--(?:fix|write|apply|watch(?:All)?)(?:=true)?(?![=\w-])|\b(?:tsc|mocha)\b[^&|;]* -w\b|vitest (?:watch|dev)|no test specified/;

/** Undefined where the folder does not say, as in a package of a workspace. */
export function packageManagerOf(folder: Folder): string | undefined {
  const named = /^(?:npm|pnpm|yarn)/.exec(manifestOf(folder)?.packageManager ?? '')?.[0];
  const lockFiles = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', npm: 'package-lock.json' };
  return named ?? Object.entries(lockFiles).find(([, file]) => folder.has(file))?.[0];
}

export function manifestOf(folder: Folder): z.infer<typeof manifestSchema> | undefined {
  return manifestSchema.safeParse(parseJsonc(folder.read('package.json')).value).data;
}

/** Those of the package's scripts that end by themselves and rewrite nothing, as far as their text tells. */
export function scriptsOf(folder: Folder): string[] {
  const manager = packageManagerOf(folder) ?? 'npm';
  return Object.entries(manifestOf(folder)?.scripts ?? {})
    .filter(
      ([name, script]) => !UNFIT_SCRIPT.test(script) && /^(?!start|dev|serve|watch|pre|post)\w[\w:.-]*$/.test(name),
    )
    .map(([name]) => scriptCommand(manager, name));
}

/** What starts a program that the project has installed. */
export function execOf(manager: string): string {
  return { npm: 'npx --no-install', pnpm: 'pnpm exec' }[manager] ?? manager;
}

function scriptCommand(manager: string, name: string): string {
  return name === 'test' ? `${manager} test` : `${manager} run ${name}`;
}

function node(folder: Folder, root: Folder): Candidate[] {
  const manifest = manifestOf(folder);
  if (!manifest) return [];
  const { scripts } = manifest;
  const uses = (name: string) => name in manifest.dependencies || name in manifest.devDependencies;
  const manager = packageManagerOf(folder) ?? packageManagerOf(root) ?? 'npm';
  // Without --no-install, npx would download a tool that is missing.
  const exec = execOf(manager);
  const script = (...names: string[]) => {
    const name = names.find((each) => scripts[each] && !UNFIT_SCRIPT.test(scripts[each]));
    return name && scriptCommand(manager, name);
  };
  const hasTypeScript = uses('typescript') && folder.has('tsconfig.json');
  // Under these names a script is as likely to generate files.
  const onlyChecking = ['types', 'tsc'].filter((name) => scripts[name]?.includes('--noEmit'));
  // A config that only refers to others passes without looking at any file, unless it is built.
  const isSolution = solutionSchema.safeParse(parseJsonc(folder.read('tsconfig.json')).value).success;
  const types =
    script('typecheck', 'type-check', 'check-types', 'check:types', ...onlyChecking) ??
    (hasTypeScript && `${exec} tsc ${isSolution ? '--build ' : ''}--noEmit`);
  const lint = script('lint', 'lint:check', 'eslint') ?? (uses('eslint') && `${exec} eslint {files}`);
  const test = script('test', 'test:unit', 'test:ci');
  const runner = `${scripts.test ?? ''} ${scripts['test:unit'] ?? ''}`;
  const testFiles = ['**/*.{test,spec}.{js,jsx,mjs,cjs,ts,tsx}'];
  const related = [
    { tool: /vitest/, run: `${exec} vitest related --run {files}`, files: SCRIPT_FILES },
    { tool: /jest/, run: `${exec} jest --findRelatedTests {files}`, files: SCRIPT_FILES },
    { tool: /mocha/, run: `${exec} mocha {files}`, files: testFiles },
    { tool: /node --test/, run: 'node --test {files}', files: testFiles },
  ].find(({ tool }) => tool.test(runner));
  return [
    ...(types ? [onSave('types', types, [...SCRIPT_FILES, '**/tsconfig*.json'])] : []),
    ...(lint ? [onSave('lint', lint, SCRIPT_FILES)] : []),
    ...(test ? [tests(test, related && { run: related.run, files: related.files })] : []),
  ];
}

const PYTHON_RUNNERS = { 'uv.lock': 'uv run ', 'poetry.lock': 'poetry run ', '.venv': '.venv/bin/', venv: 'venv/bin/' };

function python(folder: Folder): Candidate[] {
  const manifests = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  const declared = manifests.map((name) => folder.read(name)).join('\n');
  const runner = Object.entries(PYTHON_RUNNERS).find(([sign]) => folder.has(sign))?.[1] ?? '';
  // A formatter pulls in mypy-extensions, which is not mypy.
  const uses = (tool: string, ...files: string[]) =>
    new RegExp(`\\b${tool}\\b(?!-extensions)`).test(declared) || folder.has(...files);
  const hasTests = ['', 'tests', 'test'].some((name) => folder.list(name).some((file) => /^test_.*\.py$/.test(file)));
  const related = { run: `${runner}pytest {files}`, files: ['**/test_*.py', '**/*_test.py'] };
  return [
    ...(uses('mypy', 'mypy.ini', '.mypy.ini') ? [onSave('types', `${runner}mypy .`, ['**/*.py'])] : []),
    ...(uses('ruff', 'ruff.toml', '.ruff.toml')
      ? [onSave('lint', `${runner}ruff check --output-format concise {files}`, ['**/*.py'])]
      : []),
    ...(uses('pytest', 'pytest.ini', 'conftest.py') || hasTests ? [tests(`${runner}pytest`, related)] : []),
  ];
}

export const TOOLCHAINS: Record<string, (folder: Folder, root: Folder) => Candidate[]> = {
  node,
  python,
  go: (folder) => (folder.has('go.mod') ? [onSave('lint', 'go vet ./...', ['**/*.go']), tests('go test ./...')] : []),
  cargo: (folder) =>
    folder.has('Cargo.toml')
      ? [onSave('types', 'cargo check --message-format short', ['**/*.rs']), tests('cargo test')]
      : [],
  maven: (folder) => (folder.has('pom.xml') ? [tests(`${folder.has('mvnw') ? './mvnw' : 'mvn'} -B test`)] : []),
  gradle: (folder) =>
    folder.has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts')
      ? [tests(`${folder.has('gradlew') ? './gradlew' : 'gradle'} test`)]
      : [],
};

/** Yarn 2 and later have other commands and flags than Yarn 1. */
export function isModernYarn(folder: Folder): boolean {
  return (
    /^yarn@(?!1\.)/.test(manifestOf(folder)?.packageManager ?? '') || /^__metadata:/m.test(folder.read('yarn.lock'))
  );
}
