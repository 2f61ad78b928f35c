// The commands of the built-in loops: the config's checks, or else harness-kit's commands, or else the project's own.
import type { Check } from '../../checks/schema';
import { readConfig } from '../../config/read-config';
import type { Project } from '../../project/project';
import { detectChecks, projectScripts } from '../../setup/detect-checks';
import { KitConfig, kitFolder } from './kit-config';
import { asLoopCheck } from './parse-definition';

/** `build` is all that is no test: lint, types and the build itself. */
export type Purpose = 'build' | 'test';

type Named = readonly [string, Partial<Check>];

const KIT_COMMANDS = { build: ['lint', 'typeCheck', 'build'], test: ['test'] };
const TEST_NAME = /(?:^|[^a-z])(?:tests?|specs?|unit|e2e)(?![a-z])/i;
const TEST_COMMAND =
  /\b(?:pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|nextest)\b| --test\b|\b(?:npm|pnpm|yarn|bun|deno|go|cargo|make|dotnet|mvnw?|gradlew?)(?: run| -\S+)* test\b/;

/** As a loop's file would spell them. Empty where the project has none. */
export function projectChecks(project: Project, purpose: Purpose): object[] {
  const fits = ([id, { run = '' }]: Named) => (TEST_NAME.test(id) || TEST_COMMAND.test(run)) === (purpose === 'test');
  const sources: (() => Named[])[] = [
    () => [...readConfig(project).checks].filter(([, { on }]) => on.join() !== 'schedule').filter(fits),
    () => fromKit(project, purpose),
    () => detected(project).filter(fits),
  ];
  for (const source of sources) {
    const found = source();
    if (found.length > 0) return found.map(([name, check]) => asLoopCheck(name, check));
  }
  return [];
}

function fromKit(project: Project, purpose: Purpose): Named[] {
  const kit = new KitConfig(project);
  return KIT_COMMANDS[purpose].flatMap((name): Named[] => {
    const run = kit.valueAt(`commands.${name}`);
    return typeof run === 'string' && run.trim() ? [[name, { run, cwd: kitFolder(project) || undefined }]] : [];
  });
}

function detected(project: Project): Named[] {
  const builds = projectScripts(project).filter((run) => run.endsWith(' run build'));
  return [
    ...detectChecks(project).map(({ id, check }): Named => [id, check]),
    ...builds.map((run): Named => ['build', { run }]),
  ];
}
