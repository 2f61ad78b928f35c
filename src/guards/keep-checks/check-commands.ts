import type { Effects } from '../../effects/effects';
import { languageOf } from '../../syntax/parse';
import type { Tools } from '../keep-tests/config/compare-arguments';
import { judgeScripts } from '../keep-tests/config/compare-scripts';
import type { Edit } from '../keep-tests/known-changes';
import type { Violation } from '../kind';

export const CHECK_KINDS: ['types' | 'format' | 'lint', RegExp][] = [
  [
    'types',
    /(?<![\w.@-])(?:tsc|tsgo|vue-tsc|svelte-check|mypy|pyright|cargo check|ty check)(?![\w./=-])|\b(?:npm|pnpm|yarn|bun|make)\b.* (?:type-?check|check[-:]types)\b/,
  ],
  ['format', /\b(?:prettier|black|isort|ruff format|fmt|rustfmt)\b.* --?(?:check|c|l)\b|\bspotless:?[cC]heck\b/],
  [
    'lint',
    /(?<![\w.@-])(?:eslint|oxlint|biome|xo|stylelint|ruff(?! format)|flake8|pylint|bandit|golangci-lint(?:-action)?|staticcheck|go vet|cargo clippy|shellcheck|pre-commit run|checkstyle:check|misslog check)(?![\w./=-])|\b(?:npm|pnpm|yarn|bun|make)\b.* lint\b/,
  ],
];

const CHECK_TOOLS: Tools = {
  kindOf: (command) =>
    /\b(?:install|add)\b|--(?:fix|write)\b/.test(command)
      ? undefined
      : CHECK_KINDS.find(([, runs]) => runs.test(command))?.[0],
  laxFlag:
    /^--(?:exit-zero|quiet|noCheck|ignore-missing-imports|no-strict-optional|no-eslintrc|no-config-lookup|allow-untyped-\w+|errors-only|suppress-all|new)=|^(?:--(?:(?:extend-)?(?:ignore|exclude)|ignore-pattern|disable(?:-error-code)?|allow|cap-lints|skip|per-file-ignores)|-A)=.|^--rule=.*(?:off|0|warn)|^--issues-exit-code=0|^--follow-imports=skip|^--(?:strict\w*|noImplicit\w+)=false/,
  strictFlag:
    /^(?:--(?:strict|all-targets|error-on-warnings|deny-warnings|disallow-[\w-]+)=|(?:-D|--deny)=warnings|-Dwarnings=)/,
  floor: /^--fail-under$/,
  ceiling: /^--max-(?:warnings|complexity)$/,
  covers: (file) => languageOf(file) !== undefined,
};

export function judgeCheckCommands(edits: readonly Edit[], effects: Effects): Promise<Violation[]> {
  return judgeScripts(edits, CHECK_TOOLS, effects);
}
