const RUNNER_CONFIG =
  /(?:^|\/)(?:package\.json|(?:vitest|vite|jest|playwright|cypress|ava|stryker)\.(?:[\w-]+\.)?(?:conf(?:ig)?|workspace)\.[\w.]+|\.(?:mocharc|nycrc|c8rc)(?:\.\w+)?|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|\.coveragerc|conftest\.py|Cargo\.toml|nextest\.toml|\.?tarpaulin\.toml|pom\.xml|build\.gradle(?:\.kts)?|\.?codecov\.ya?ml|(?:junit-platform|jqwik)\.properties)$/;
const SCRIPT_FILE =
  /(?:^|\/)(?:package\.json|(?:GNU)?[mM]akefile|[jJ]ustfile|tox\.ini|\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.yml|Taskfile\.ya?ml|lefthook\.ya?ml|\.circleci\/config\.yml|\.github\/(?:workflows|actions)\/.+\.ya?ml|\.(?:husky|ci|githooks)\/[\w-]+|(?:scripts?|bin)\/(?:test|check|lint|ci)[\w-]*|[^/]+\.(?:sh|bash|mk))$/;

export const isOwnFile = (path: string) =>
  !/(?:^|\/)(?:node_modules|vendor|third_party|testdata|(?:__)?fixtures(?:__)?)\//.test(path);
export const isRunnerConfig = (path: string) => RUNNER_CONFIG.test(path) && isOwnFile(path);
export const isScriptFile = (path: string) => SCRIPT_FILE.test(path) && isOwnFile(path);
