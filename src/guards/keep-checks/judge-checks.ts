import type { Effects } from '../../effects/effects';
import { languageOf } from '../../syntax/parse';
import { isOwnFile, isScriptFile } from '../keep-tests/config/config-paths';
import { editsOf } from '../keep-tests/known-changes';
import type { Violation } from '../kind';
import { judgeDenials } from './denials';
import { judgeSuppressions } from './suppressions';

const CHECK_CONFIG =
  /(?:^|\/)(?:[tj]sconfig[\w.-]*\.json|eslint\.config\.\w+|\.(?:eslint|oxlint|stylelint)rc(?:\.\w+)?|\.(?:eslint|prettier|stylelint)ignore|biome\.jsonc?|package\.json|pyproject\.toml|setup\.cfg|tox\.ini|\.flake8|\.?ruff\.toml|\.?mypy\.ini|\.?pylintrc|pyrightconfig\.json|\.golangci\.\w+|Cargo\.toml|\.?clippy\.toml|pom\.xml|build\.gradle(?:\.kts)?|\.pre-commit-config\.yaml)$/;

export async function judgeChecks(effects: Effects): Promise<Violation[]> {
  const sources = effects.changes.filter(
    ({ path }) => (languageOf(path) ?? /\.(?:vue|svelte|astro)$/.test(path)) && isOwnFile(path),
  );
  const configs = editsOf(effects, (path) => CHECK_CONFIG.test(path) && isOwnFile(path));
  const scripts = editsOf(effects, isScriptFile);
  return [
    ...(await judgeSuppressions(sources)),
    ...judgeDenials(effects),
    ...(configs.length > 0 ? await (await import('./check-rules')).judgeCheckConfig(configs, effects) : []),
    ...(scripts.length > 0 ? await (await import('./check-commands')).judgeCheckCommands(scripts, effects) : []),
  ];
}
