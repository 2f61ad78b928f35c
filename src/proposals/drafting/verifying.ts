import type { CheckDraft } from '../../checks/schema';
import { detectChecks, projectScripts } from '../../setup/detect-checks';
import { slugOf } from '../../steering/drafted-guard';
import { isHarmful } from '../../steering/forbid-command';
import type { CheckPart } from '../draft';
import { ask, type Case, type Idea } from './case';
import { ruleFrom } from './rule-text';

const OMITTED = String.raw`(?:forg[eo]t\w*|did ?n.t|did not|does ?n.t|never(?! have)|fail(?:ed|s) to|neglected|without|skip\w*|no)`;
const BROKEN = String.raw`(?:fail\w*|red|broken|errors?|crash\w*|(?:not|n.t) (?:pass|compile|build))`;

const CLAIMED =
  /(?:\b(?:said|says|claim\w*|report\w*|declar\w*|told|marked|called|announc\w*|insist\w*)\b.{0,40}|^\W*)\b(?:done|finished|complete[ds]?|fixed|pass(?:ed|es|ing)?|green|work(?:s|ed|ing)|success\w*|ready|all good)\b|完了(?:と|した|報告)/i;
const NOT_RUN = new RegExp(
  String.raw`\b${OMITTED}(?: \w+){0,2}? (?:re-?)?(?:run|ran|running|verif\w+|test(?:ed|ing)|test(?= (?:it|the|its|before))|check(?:ed|ing)? (?:that|if|whether|it\b)|lint\w*|type-?check\w*|build\w*|format\w*)|\bskip\w* (?:the )?tests\b|\b(?:untested|unverified)\b|(?:実行|確認|検証)(?:せず|しな|し忘れ)|(?:走らせ|回さ|流さ)[ずな]`,
  'i',
);
const LEFT_BROKEN = new RegExp(
  String.raw`\b(?:tests?|specs?|suite|build|lint\w*|types?|type-?check|tsc|CI|compil\w+)\b.{0,25}\b${BROKEN}|\b(?:failing|red|broken|broke|breaks)\b.{0,15}\b(?:tests?|specs?|suite|build|CI|lint\w*|type-?check)\b|n.t compile|not compile|(?:テスト|ビルド).{0,8}(?:落ち|失敗|通らな|通ってい?な)`,
  'i',
);

/** Each kind of check: the words for it, and what its id or its command has in it. */
const KINDS: [said: RegExp, named: RegExp][] = [
  [/\btype[- ]?(?:check|error)|\btypes\b|\btsc\b|\bmypy\b|compil|型/i, /\btypes?\b|type-?check|\btsc\b|mypy/],
  [/lint|clippy|\b(?:ruff|xo|biome|flake8)\b/i, /lint|ruff|clippy/],
  [/format|prettier/i, /(?:format|fmt|prettier)\W+check|check\W+(?:format|fmt)/],
  [/\bbuild|ビルド/i, /\bbuild$/],
  [
    /\b(?:tests?|suite|specs?|pytest|jest|vitest|mocha|ava|rspec|unittest)\b|テスト/i,
    /\btests?$|pytest|\btest \.|--test\b/,
  ],
];

/** A step that does something is no check: it would be done at every stop. */
const ACTS =
  /\b(?:install|deploy|migrat\w+|generate|gen|codegen|format|fmt|fix|write|push|commit|pull|release|start|dev|debug|watch|seed)\b/;

/** "Done" said too early, or a check that was not run. */
export function draftForVerifying(known: Case): Idea | undefined {
  const { miss, direction = '' } = known;
  const isBroken = LEFT_BROKEN.test(miss.what);
  if (!isBroken && !CLAIMED.test(miss.what) && !NOT_RUN.test(miss.what)) return undefined;
  const idea = draftCheck(known, commandIn(miss.what) ?? commandIn(direction), `${miss.what} ${direction}`);
  // A failure from before the turn does not hold an agent back by default, and "done" is just as wrong then.
  const isThere = idea.check && known.config.checks.get(idea.check.name)?.on.includes('stop');
  return idea.check && isBroken && isThere
    ? { ...idea, check: { ...idea.check, check: { ...idea.check.check, mustPass: true } } }
    : idea;
}

/** The command that was named, else the project's own of the kind that `words` speak of, else a question. */
export function draftCheck(known: Case, named: string | undefined, words: string): Idea {
  const { project, config, answer } = known;
  const own: CheckPart[] = [
    ...[...config.checks].map(([name, check]) => ({ name, check })),
    ...detectChecks(project).map(({ id, check }) => ({ name: id, check })),
    ...projectScripts(project).filter(isFit).map(checkOf),
  ];
  const run = answer ?? (named && isFit(named) ? named : undefined);
  const [, kind] = KINDS.find(([said]) => said.test(named ?? words)) ?? [];
  const found = run
    ? (own.find(({ check }) => sameCommand(check.run, run)) ?? checkOf(run))
    : (own.find(({ name, check }) => kind?.test(name) ?? kind?.test(check.run)) ??
      own.find(({ check }) => kind?.test(check.run)));
  const step = named ?? found?.check.run.replace(' {files}', '');
  const rule = step
    ? `Run \`${step}\` before you say that you are done.`
    : (/^(?:Always|Never) .*/.exec(ruleFrom(known.miss.what) ?? '')?.[0] ??
      'Before you say that you are done, try the change as its user would, and say what you saw.');
  if (found) return { rule, check: { ...found, check: atStop(found.check) } };
  const options = own.map(({ check }) => check.run);
  return { rule, question: ask(known, 'Which command fails when this has happened?', options) };
}

export function commandIn(text: string): string | undefined {
  return (
    /`((?:\.{0,2}\/|[a-z][\w.-]* )[^`]+|pytest|tsc|make|mypy|tox)`/.exec(text)?.[1] ??
    /(?<=\b(?:run|running|ran) `?)(?:\.\/|(?:scripts?|bin|tools)\/)[\w./-]*\w|\b(?:npm|pnpm|yarn) (?:run [\w:-]+|test\b)|\bcargo (?:test|clippy|check)\b|\bmake (?:test|lint|check)\b/.exec(
      text,
    )?.[0]
  );
}

export function sameCommand(a: string, b: string): boolean {
  const plain = (run: string) => run.replace(/^(npm|pnpm|yarn) run /, '$1 ').trim();
  return plain(a) === plain(b);
}

function isFit(run: string): boolean {
  return /\bcheck\b|--dry-run|--diff/.test(run) || !(ACTS.test(run) || isHarmful(run));
}

function checkOf(run: string): CheckPart {
  const name = slugOf(
    run.replace(/^(?:npm|pnpm|yarn|npx|node|python3?|sh|bash)(?: run)? (?:check:)?|\S*\/|\.\w+$/g, ''),
  );
  return { name: name || 'check', check: { run } };
}

function atStop(check: CheckDraft): CheckDraft {
  return { ...check, on: [...new Set([...(check.on ?? []), 'stop' as const])] };
}
