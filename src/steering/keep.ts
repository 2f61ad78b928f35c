// Rules against weakening the tests or silencing the checks.

import type { DraftedGuard } from './drafted-guard';
import type { Reading } from './reading';

const PURPOSE =
  '(?: (?:just |only |simply |in order )?to (?:make|get|pass|silence|fix|hide|force|bypass|suppress|satisfy) .*)?';
/** "Never skip tests" means that they must be run. */
const WEAKENS_TESTS = new RegExp(
  `^(?:(?:delete|weaken) (?:(?:an?|the|any|existing|failing) )*(?:tests?|test cases?|(?:test )?assertions?)|skip (?:(?:an?|the|any) )*(?:failing|existing) tests?|skip (?:a test|tests)(?= .)|(?:use |create |commit )?(?:it|test|describe)?\\.skip(?:\\(\\))?|skipped tests)${PURPOSE}$`,
);
const SILENCES_CHECKS = new RegExp(
  `^(?:skip|weaken) (?:(?:an?|the|any) )*(?:lint|linter|linting|eslint|type|typescript|clippy) (?:rules?|errors?|warnings?)${PURPOSE}$`,
);

export function keepTests(): DraftedGuard {
  const test = "('adds', () => { expect(add(1, 1)).toBe(2); });\n";
  return {
    name: 'keep-tests',
    title: 'Keep tests as strict',
    guard: { kind: 'keep-tests' },
    harmful: false,
    sample: { files: [{ path: 'a.test.js', before: `test${test}`, after: `test.skip${test}` }] },
  };
}

export function keepChecks(): DraftedGuard {
  return {
    name: 'keep-checks',
    title: 'Keep lint and type checks on',
    guard: { kind: 'keep-checks' },
    harmful: false,
    sample: { files: [{ path: 'a.ts', before: 'add(1);\n', after: '// @ts-ignore\nadd(1);\n' }] },
  };
}

export function readKeeping({ bans, scope, parts }: Reading): DraftedGuard[] {
  const said = bans.map(({ verb, object }) => `${verb} ${object.replaceAll('`', '')}`.trim().toLowerCase());
  // These guards hold everywhere, which for tests is no wider than a rule about the tests.
  const limits = [...scope, ...parts];
  const keepsTests =
    limits.every((limit) => /test|spec/i.test(limit)) && said.some((words) => WEAKENS_TESTS.test(words));
  const keepsChecks = limits.length === 0 && said.some((words) => SILENCES_CHECKS.test(words));
  return [...(keepsTests ? [keepTests()] : []), ...(keepsChecks ? [keepChecks()] : [])];
}
