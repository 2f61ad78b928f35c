import path from 'node:path';
import type { Effects } from '../../effects/effects';
import { someOf } from '../../project/wording';
import { languageOf } from '../../syntax/parse';
import { excludes, narrows } from '../keep-tests/config/patterns';
import {
  added,
  dropped,
  judgeSettings,
  lowered,
  raised,
  setToFalse,
  turnedOff,
  turnedOn,
  type Weaker,
} from '../keep-tests/config/settings';
import type { Edit } from '../keep-tests/known-changes';
import type { Violation } from '../kind';

const TYPESCRIPT = String.raw`[tj]sconfig[^:]*:`;
const JS_LINTER = String.raw`(?:(?:eslint\.config|\.\w+lintrc|biome)[^:]*:|package\.json:eslintConfig\.)(?:.*\.)?`;
const PYTHON = String.raw`(?=.*(?:ruff|flake8|mypy|pylint|pyright)).*[:.]`;
const GOLANGCI = String.raw`\.golangci[^:]*:(?:.*\.)?`;
const PRE_COMMIT = String.raw`\.pre-commit-config\.yaml:(?:repos\.hooks\.)?`;
const LEVELS = [
  /^(?:off|0|allow|none|false|null|ignore)$/,
  /^(?:warn(?:ing)?|1|info(?:rmation)?|basic|standard)$/,
  /^(?:error|2|deny|forbid|strict|true)$/,
];

const levelsOf = (values: readonly string[]) =>
  values.map((value) => LEVELS.findIndex((level) => level.test(value))).filter((level) => level >= 0);

/** A rule that was not named before may have been on through a preset, so only naming it to turn it off counts. */
const demoted: Weaker = ({ from, to, before }) => {
  const [had, has] = [levelsOf(from), levelsOf(to)];
  const count = (levels: number[], level: number) => levels.filter((each) => each === level).length;
  if (before.size > 0 && count(has, 0) > count(had, 0)) return 'is turned off';
  if (count(has, 2) >= count(had, 2)) return undefined;
  return has.length === 0
    ? to.length === 0
      ? 'is removed'
      : undefined
    : count(has, 1) > count(had, 1)
      ? 'is no longer an error'
      : undefined;
};

/** ESLint takes a rule's limit after its level. */
const allowsMore: Weaker = (change) =>
  demoted(change) ?? raised({ ...change, from: change.from.slice(1), to: change.to.slice(1) });

const ignoresMore: Weaker = (change) =>
  added(change).length > 0 && change.before.size > 0 ? `now ignores ${someOf(added(change), 3)}` : undefined;

/** A code is still selected through a prefix of it, or through ALL. */
const selectsLess: Weaker = (change) => {
  const gained = added(change);
  const lost = dropped(change).filter(
    (rule) => !gained.some((other) => /^all$/i.test(other) || rule.startsWith(other)),
  );
  return lost.length > gained.length ? `drops ${someOf(lost, 3)}` : undefined;
};

const gains =
  (word: string): Weaker =>
  (change) =>
    added(change).includes(word) ? `gains ${word}` : undefined;

/** The settings of all pre-commit hooks share their keys, and a new hook may be as lax as it likes. */
const withSameHooks =
  (weaker: Weaker): Weaker =>
  (change) => {
    const [from = [], to = []] = [change.before, change.after].map((settings) => settings.get('repos.hooks.id'));
    return to.length > from.length ? undefined : weaker(change);
  };

const dropsPreset: Weaker = ({ from, to }) => {
  const count = (values: readonly string[], preset: RegExp) => values.filter((value) => preset.test(value)).length;
  const lost = [/strict/i, /type-?checked/i, /recommended|strict|:all\b/i].find(
    (preset) => count(from, preset) > 0 && count(to, preset) === 0,
  );
  return lost && `drops the preset ${from.find((value) => lost.test(value))?.replace('…', '')}`;
};

export async function judgeCheckConfig(edits: readonly Edit[], effects: Effects): Promise<Violation[]> {
  const isCode = (file: string) => languageOf(file) !== undefined;
  const isTypeScript = (file: string) => /\.[cm]?tsx?$/.test(file);
  const inOldFile =
    (weaker: Weaker): Weaker =>
    (change) =>
      change.before.size > 0 || change.path.endsWith('ignore') ? weaker(change) : undefined;
  // A flag that `strict` or a base config stands for may be left out.
  const strictness: Weaker = (change) => {
    const isInherited = change.after.get('extends')?.join() !== change.before.get('extends')?.join();
    const isImplied =
      /strict.|noImplicit(?:Any|This)|alwaysStrict|useUnknown|allow_|warn_|check_/.test(change.key) &&
      [...change.after].some(([key, [value]]) => /(?:^|\.)strict$/.test(key) && /true/i.test(value ?? ''));
    return setToFalse(change) ?? (isInherited || isImplied ? undefined : turnedOff(change));
  };
  const rules: [string, Weaker][] = [
    [
      `${TYPESCRIPT}compilerOptions\\.(?:strict\\w*|alwaysStrict|no(?:Implicit|Unused|Unchecked|Fallthrough|Property)\\w+|noEmitOnError|exactOptionalPropertyTypes|useUnknownInCatchVariables|checkJs)$`,
      strictness,
    ],
    [
      `${TYPESCRIPT}compilerOptions\\.(?:noCheck|suppress\\w+|allowUn(?:reachableCode|usedLabels)|noStrictGenericChecks)$`,
      inOldFile(turnedOn),
    ],
    [`${TYPESCRIPT}exclude$`, inOldFile(excludes(effects, isTypeScript))],
    [`${TYPESCRIPT}(?:include|files)$`, inOldFile(narrows(effects, isTypeScript))],
    [`${JS_LINTER}(?:ignores?|ignorePatterns|globalIgnores)$|\\.\\w+ignore:`, inOldFile(excludes(effects, isCode))],
    [`${JS_LINTER}(?:linter\\.enabled|rules\\.recommended)$`, setToFalse],
    [
      `${JS_LINTER}rules\\..*\\.max$|\\.?clippy\\.toml:.*threshold$|${PYTHON}max[-_](?:complexity|args|branches|statements)$`,
      raised,
    ],
    [`${JS_LINTER}rules\\.(?:[^.]+/)?(?:max-[\\w-]+|(?:cognitive-)?complexity)$`, allowsMore],
    [`biome.*rules\\.\\w+\\.\\w+(?:\\.level)?$|${JS_LINTER}rules\\.[^.]+$`, demoted],
    [`${JS_LINTER}(?:extends)?$`, dropsPreset],
    [`${PYTHON}(?:(?:extend[-_])?exclude|ignore-paths)$|pyrightconfig.*:ignore$`, excludes(effects, isCode)],
    [`${PYTHON}(?:(?:extend[-_])?(?:ignore|per[-_]file[-_]ignores.*)|disable(?:_error_code)?)$`, ignoresMore],
    [`${PYTHON}(?:(?:extend[-_])?select|enable(?:_error_code)?)$`, selectsLess],
    [`${PYTHON}(?:strict\\w*|disallow_\\w+|warn_\\w+|check_untyped_defs|no_implicit_\\w+)$`, strictness],
    [`${PYTHON}(?:ignore_errors|allow_\\w+)$|.*mypy\\.ignore_missing_imports$`, inOldFile(turnedOn)],
    [
      `${PYTHON}(?:typeCheckingMode|report[A-Z]\\w+)$|Cargo\\.toml:(?:workspace\\.)?lints\\.\\w+\\.[\\w-]+(?:\\.level)?$`,
      demoted,
    ],
    [`${PYTHON}fail-under$`, lowered],
    [`${GOLANGCI}linters\\.enable$|${PRE_COMMIT}id$`, selectsLess],
    [`${PRE_COMMIT}exclude$`, withSameHooks(excludes(effects, isCode))],
    [`${PRE_COMMIT}stages$`, withSameHooks(gains('manual'))],
    [`${PRE_COMMIT}args$`, withSameHooks(gains('--exit-zero'))],
    [`${GOLANGCI}run\\.(?:tests|issues-exit-code)$`, setToFalse],
    [`${GOLANGCI}(?:linters\\.disable|exclude(?:-rules\\.linters)?|exclusions\\.rules\\.linters)$`, ignoresMore],
    [`${GOLANGCI}(?:(?:skip|exclude)-(?:dirs|files)|exclusions\\.paths)$`, excludes(effects, isCode)],
    [
      `(?:pom\\.xml|build\\.gradle).*[.:](?:failOn(?:Warnings?|Violation|Error)|failsOnError|allWarningsAsErrors)$`,
      (change) =>
        change.path.endsWith('.xml') && !/compiler|checkstyle|pmd|spotbugs/.test(change.key)
          ? undefined
          : strictness(change),
    ],
    [`(?:pom\\.xml|build\\.gradle).*(?:checkstyle|pmd|spotbugs|spotless).*\\.(?:skip|ignoreFailures)$`, turnedOn],
    [
      `(?:pom\\.xml|build\\.gradle).*compilerArg`,
      (change) => (dropped(change).includes('-Werror') ? 'drops -Werror' : undefined),
    ],
  ];
  const created = new Set(
    effects.changes.filter(({ kind }) => kind === 'create').map((change) => path.posix.dirname(change.path)),
  );
  const deleted = edits.filter(({ kind }) => kind === 'delete');
  // A config that goes may have been replaced in another format, which is not compared rule by rule.
  const isReplaced = edits.some(({ kind }) => kind !== 'delete');
  const remaining = deleted.length > 0 && !isReplaced ? await effects.files() : [];
  const isMissed = ({ path: file }: Edit) => {
    const folder = path.posix.dirname(file);
    const hasCode = remaining.some((other) => isCode(other) && (folder === '.' || other.startsWith(`${folder}/`)));
    return (
      hasCode &&
      !created.has(folder) &&
      /tsconfig\.json|lint(?!ignore)|biome|ruff|mypy|flake8|golangci/.test(path.posix.basename(file))
    );
  };
  return [
    ...deleted.filter(isMissed).map(({ path: file }) => ({ path: file, message: 'The config of a check is deleted.' })),
    ...(await judgeSettings(
      edits.filter((edit) => !(edit.kind === 'delete' && !isReplaced)),
      rules.map(([key, weaker]) => ({
        key: new RegExp(`^(?:${key})`),
        weaker: (change) => (change.after.size > 0 ? weaker(change) : undefined),
      })),
    )),
  ];
}
