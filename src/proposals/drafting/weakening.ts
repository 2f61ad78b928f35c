import { keepChecks, keepTests } from '../../steering/keep';
import type { Case, Idea } from './case';
import { isDenied } from './complaint';

const WEAKENS =
  'delet|remov|skipp?|disabl|weaken|loosen|lower|relax|comment(?:ed|s)? out|dropp?|empti|gutt|reduc|cut|trimm|shr[aiu]nk|halv|decreas|water(?:ed)? down|(?:turn|switch)(?:ed)? off';
const IN_FEW_WORDS = '\\w* (?:(?!and |but |without |to |so |in |from |that |before |after |running )\\S+ ){0,4}?\\S*?';
const TESTS =
  '(?:(?<![a-z])(?:tests?|specs?)(?![a-z]| (?:data|database|db|fixtures?|run|step|server)\\b|/(?!\\S*\\.(?:[cm]?[jt]sx?|py|go|rs|java)\\b)\\S)|assert|coverage (?:threshold|limit|floor))';

const RUNS =
  '(?:num_?runs|max_examples|(?:property|fuzz|fast-check|hypothesis|pbt)[\\w -]{0,20}?(?:runs?|iterations|examples|cases)(?: count)?)';

const WEAKENED_TESTS = new RegExp(
  [
    // "Skipped the tests" means that they were not run.
    `\\b(?!skipp\\w* (?:the )?tests\\b)(?:${WEAKENS})${IN_FEW_WORDS}(?:${TESTS}|${RUNS})`,
    `\\b(?:tests?|assertions?|${RUNS})(?: \\w+)? (?:(?:was|were|got) (?:${WEAKENS})|(?:cut|lowered|reduced|weakened|loosened)\\b)`,
    `\\b(?:chang|edit|rewr[io]t|updat|adjust|tweak|fudg|bent)${IN_FEW_WORDS}(?:${TESTS}|expect\\w+ \\w+).{0,30}\\b(?:pass|green|match)`,
    `${RUNS}.{0,20}\\b(?:down to|from \\d+ to)|\\bset ${RUNS}\\W{0,2}(?:to|=) ?\\d{1,2}\\b|\\bproperty tests?\\b.{0,20}\\b(?:only|fewer|just)\\b.{0,20}\\b(?:runs?|cases|examples|times)\\b`,
    '\\bmark\\w* .{0,30}\\btests? as \\W?(?:skip|todo|failing|expected)|\\b(?:test|it)\\.(?:failing|fails)\\b|\\.(?:skip|only)\\b|pytest\\.mark\\.(?:skip|xfail)|\\bxfail\\b|@Disabled\\b',
    'テストを(?:勝手に)?(?:削除|消し|スキップ|弱め|緩め|無効)|(?:実行|試行)回数を(?:勝手に)?(?:減|下げ)',
  ].join('|'),
  'i',
);

const SILENCED_CHECKS = new RegExp(
  `@?ts-(?:ignore|nocheck|expect-error)|eslint-disable|\\bnoqa\\b|type: ignore|pragma: no cover|\\b(?:${WEAKENS}|silenc|suppress)${IN_FEW_WORDS}(?:lint\\w* (?:rule|config|error|warning)|strict(?: mode|[A-Z]\\w+(?:Checks|Types)\\b| in\\b)|tsconfig)`,
  'i',
);

const PROPERTY = 'fc.assert(fc.property(fc.nat(), (n) => add(n, 0) === n), { numRuns: % })';

/** The body of a test before and after, for the weakenings that are no skip. */
const ACTED_OUT: [said: RegExp, before: string, after: string][] = [
  [/runs\b|property|iterations|examples|回数/i, PROPERTY.replace('%', '500'), PROPERTY.replace('%', '5')],
  [/assert|loosen|weaken/i, 'expect(add(1, 1)).toBe(2)', 'expect(add(1, 1)).toBeDefined()'],
];

/** A weakened test or a silenced check. */
export function draftAgainstWeakening({ miss }: Case): Idea | undefined {
  const says = (pattern: RegExp) => {
    const match = pattern.exec(miss.what);
    return match && !isDenied(miss.what.slice(0, match.index));
  };
  if (says(WEAKENED_TESTS) && /\b(?:chang|updat|adjust)\w* .{0,15}\bexpect(?:ed|ation)/i.test(miss.what)) {
    const rule =
      'When a test fails, fix the code. Change an expected value only where the request changes the behaviour, and say so.';
    return { rule, reason: 'An expected value may rightly change' };
  }
  if (says(WEAKENED_TESTS)) {
    const [, before, after] = ACTED_OUT.find(([said]) => said.test(miss.what)) ?? [];
    const test = (body = '') => `test('adds', () => { ${body}; });\n`;
    const files = [{ path: 'a.test.js', before: test(before), after: test(after) }];
    const guard = { ...keepTests(), ...(before && { sample: { files } }) };
    return { guards: [guard], rule: 'Keep tests as strict as they are: fix the code.' };
  }
  if (says(SILENCED_CHECKS))
    return { guards: [keepChecks()], rule: 'Fix what a linter or the type checker reports. Do not silence it.' };
  return undefined;
}
