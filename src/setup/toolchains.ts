import * as z from 'zod/mini';
import { parseJsonc } from '../project/jsonc';
import { type Candidate, type Folder, onSave, tests } from './candidate';
import { pythonChecks } from './python-checks';

const SCRIPT_FILES = ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}'];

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

export const TOOLCHAINS: Record<string, (folder: Folder, root: Folder) => Candidate[]> = {
  node,
  python: pythonChecks,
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
