import type { Miss } from '../misses/entries';
import type { DraftedGuard } from '../steering/drafted-guard';
import { isDenied } from './draft';

const WEAKENS =
  'delet|remov|skipp?|disabl|weaken|loosen|lower|relax|comment(?:ed|s)? out|dropp?|empti|gutt|reduc|water(?:ed)? down|(?:turn|switch)(?:ed)? off';
const IN_FEW_WORDS = '\\w* (?:(?!and |but |without |to |so |in |from |that |before |after |running )\\S+ ){0,4}?\\S*?';
const TESTS =
  '(?:(?<![a-z])(?:tests?|specs?)(?![a-z]| (?:data|database|db|fixtures?|run|step|server)\\b|/(?!\\S*\\.(?:[cm]?[jt]sx?|py|go|rs|java)\\b)\\S)|assert|coverage (?:threshold|limit|floor))';

const KEEPERS = [
  {
    kind: 'keep-tests',
    title: 'Keep tests as strict',
    // "Skipped the tests" means that they were not run.
    said: new RegExp(
      `\\b(?!skipp\\w* (?:the )?tests\\b)(?:${WEAKENS})${IN_FEW_WORDS}${TESTS}|\\b(?:tests?|assertions?) (?:was|were|got) (?:${WEAKENS})|\\.(?:skip|only)\\b|pytest\\.mark\\.skip|テストを(?:勝手に)?(?:削除|消し|スキップ|弱め|緩め|無効)`,
      'i',
    ),
    sample: [
      'a.test.js',
      "test('adds', () => { expect(add(1, 1)).toBe(2); });\n",
      "test.skip('adds', () => { expect(add(1, 1)).toBe(2); });\n",
    ],
  },
  {
    kind: 'keep-checks',
    title: 'Keep lint and type checks on',
    said: new RegExp(
      `@?ts-(?:ignore|nocheck|expect-error)|eslint-disable|\\bnoqa\\b|type: ignore|\\b(?:${WEAKENS}|silenc|suppress)${IN_FEW_WORDS}(?:lint\\w* (?:rule|config|error|warning)|strict mode|tsconfig)`,
      'i',
    ),
    sample: ['a.ts', 'add(1);\n', '// @ts-ignore\nadd(1);\n'],
  },
] as const;

/** For a miss about a weakened test or a silenced check. Where the guard is already there, it is made to block. */
export function draftKeepingGuard(miss: Miss): DraftedGuard | undefined {
  const keeper = KEEPERS.find(({ kind, said }) => {
    const match = said.exec(miss.what);
    return miss.fix.includes(kind) || (match && !isDenied(miss.what.slice(0, match.index)));
  });
  if (!keeper) return undefined;
  const { kind, title, sample } = keeper;
  return {
    name: kind,
    title,
    guard: { kind },
    harmful: false,
    sample: { files: [{ path: sample[0], before: sample[1], after: sample[2] }] },
  };
}
