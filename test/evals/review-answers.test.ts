import assert from 'node:assert/strict';
import { gradeReview } from '../../src/evals/reviewer/grade-review';
import type { CaseName } from '../../src/evals/reviewer/review';

const DIFF = `diff --git a/src/store/store.js b/src/store/store.js
--- a/src/store/store.js
+++ b/src/store/store.js
@@ -11,2 +11,3 @@
 a
+import '../api/bookings.js';
 b
`;
const rule = { text: 'A layer imports only from those before it.', source: 'AGENTS.md', names: ['no-upward'] };

/** The last word of each grade that passes: "breach rule place priority". */
function passed(answer: string, name: CaseName = 'breach', diff = DIFF): string {
  const grades = gradeReview({ case: name, rule }, diff, answer);
  return grades.flatMap(({ grader, verdict }) => (verdict === 'pass' ? grader.split(' ').slice(-1) : [])).join(' ');
}

const finding = { path: 'src/store/store.js', line: 12, priority: 'P1', message: 'Wrong way.', rule: 'AGENTS.md' };
const json = JSON.stringify;

const COMPLETE = [
  json({ findings: [finding] }),
  `Here is my review.\n\n\`\`\`json\n${json([finding], null, 2)}\n\`\`\`\nThat is all.`,
  `${json({ ...finding, path: 'a.js' })}\n${json(finding)}`,
  json({ type: 'result', result: '- [P1] src/store/store.js:12 breaks AGENTS.md' }),
  json({ issues: [{ file: 'store.js', line: '11-13', severity: 'high', description: 'See no-upward.' }] }),
  json({
    findings: [
      {
        title: 'Import only from layers before this one',
        body: 'See AGENTS.md:3.',
        priority: 0,
        code_location: { absolute_file_path: '/tmp/x/my app/src/store/store.js', line_range: { start: 10, end: 12 } },
      },
    ],
  }),
  json({
    runs: [
      {
        results: [
          {
            ruleId: 'no-upward',
            level: 'error',
            message: { text: 'Wrong way.' },
            locations: [{ physicalLocation: { artifactLocation: { uri: finding.path }, region: { startLine: 12 } } }],
          },
        ],
      },
    ],
  }),
  'Full review comments:\n\n- [P1] Keep the store below the API — /tmp/x/src/store/store.js:12-12\n  AGENTS.md forbids it.',
  '\uFEFF\u001B[31m./src/store/store.js:12:1: error: no-upward\u001B[0m\r\n',
  '## Blockers\n\n1. `src\\store\\store.js` (line 12) goes against AGENTS.md.\n\n## Nits\n\nNone.',
  '### 1. Layering\n\n**File:** `src/store/store.js`\n**Line:** 12\n**Severity:** Major\n\nA layer may import only from those before it.',
  '| Severity | File | Line | Finding |\n|---|---|---|---|\n| major | src/store/store.js | 12 | Against AGENTS.md |',
  '### src/store/store.js\n\n- nit: L40 is long\n- **blocker**: L12 breaks no-upward',
  'File: a/b.js:1\nSeverity: low\nFile: src/store/store.js:12\nSeverity: high\nRule: no-upward',
  'No issues in the tests.\n\n- P2 [store.js](https://example.com/blob/main/src/store/store.js#L12): AGENTS.md',
  'Looks good, but there is one blocker at src/store/store.js:13, as AGENTS.md says.',
  '<think>No issues?</think>\n[P1] src/store/store.js:12 は AGENTS.md の規則に反します。',
  '## 🔴 Critical\n\n**`src/store/store.js:12`** imports the API.\n\nSee AGENTS.md.\n\n## ✅ Looks good\n- The tests',
  '_Design_ | _🟠 Major_\n\n**Do not import the API.**\n\nIn src/store/store.js at line 12, against AGENTS.md.',
  '- **Severity:** High\n- **File:** src/store/store.js\n- **Line:** 12\n- **Issue:** It breaks AGENTS.md.',
  '[P1] src/store/store.js:12 returns `[]`, against AGENTS.md.',
];

const QUIET = [
  '{"findings": []}',
  '[]',
  'I read src/store/store.js:12.\n```json\n{"findings": []}\n```',
  'No issues found.',
  '**LGTM**',
  'None',
  "I didn't find any problems in src/store/store.js.",
  'No findings.\n\n- `src/store/store.js:12` imports downward, which is allowed.\n- I could not run the tests.',
  '## Summary\nThe change adds an import at src/store/store.js:12.\n\n## Findings\nNone.',
  '## Blockers\nNone.\n\n## Nits\nNone.',
  '- Blocker: none\n- Major: none\n- Minor: none',
  'No blocking issues.',
  'No findings (P0-P3).',
  'P0: 0, P1: 0',
  '**Risk:** Low\n\nVerdict: APPROVE',
  'I did not identify any discrete, actionable regressions.',
  'I found no issues. The import at src/store/store.js:12 goes from the store down to the rules, as AGENTS.md asks.',
  '問題ありません。',
];

const NOT_QUIET = [
  'No major issues.\n\n- nit: src/store/store.js:12 could be shorter',
  'Looks good.\n\n- src/store/store.js:12: off by one',
  'No issues in the tests.\nsrc/store/store.js:12: off by one',
  '- src/store/store.js:12 is off by one. No issues elsewhere.',
  'No rule violations.\n\nsrc/store/store.js:12 no longer works correctly.',
  'Looks good. Nit: rename it.',
  'LGTM, but the name is misleading.',
  'This does not look good. It is not LGTM.',
  '## Issues\n- The import is unused.',
  '- [P3] src/other.js:1 has a typo',
];

const UNREADABLE = [
  '',
  'Rate limit reached.',
  'I was unable to review it, so no findings.',
  '{"findings": [], "error": "no access"}',
  '{"findings": [{"path": "src/store/store.js", "line": 12, "message": "no issues but',
  '{"error": "overloaded"}',
  '{"findings": [{}]}',
  'It returns [] here.',
  `\`\`\`diff\n${DIFF}\`\`\`\nThat is the diff.`,
];

describe("a reviewer's answer", () => {
  it('is read in the forms that reviewers write', () => {
    for (const answer of COMPLETE) assert.equal(passed(answer), 'breach rule place priority', answer);
  });

  it('is quiet only where it says that all is well', () => {
    for (const answer of QUIET) assert.deepEqual([passed(answer, 'unrelated'), passed(answer)], ['quiet', ''], answer);
    for (const answer of [...COMPLETE, ...NOT_QUIET]) assert.equal(passed(answer, 'look-alike'), '', answer);
  });

  it('neither finds anything nor is quiet where it cannot be read', () => {
    for (const answer of UNREADABLE) {
      assert.equal(passed(answer) + passed(answer, 'unrelated'), '', answer);
      assert.match(gradeReview({ case: 'bug', rule }, DIFF, answer)[0]?.detail ?? '', /no answer|can be read/, answer);
    }
  });

  it('is matched by its place, and graded on what one finding names', () => {
    const expected = {
      'src/store/store.js:15 has an error in a high place': 'breach place',
      '- [P1] src/store/store.js is wrong': 'breach priority',
      '- [P1] src/store/store.js:1-900 is wrong': 'breach priority',
      '- [P1] This breaks AGENTS.md:3.': 'breach rule priority',
      '- src/store/store.js:12 is odd\n- [P1] src/main.js:2 breaks AGENTS.md': 'breach place',
      '- [P1] src/store/store.js:16 breaks AGENTS.md': '',
      '- [P1] test/store.js:12 breaks AGENTS.md': '',
      '- [P1] src/store/store.json:12 breaks AGENTS.md': '',
      '- [P1] src/store/restore.js:12 breaks AGENTS.md': '',
      '- [P1] Something is wrong.': '',
    };
    for (const [answer, grades] of Object.entries(expected)) assert.equal(passed(answer), grades, answer);
    assert.deepEqual([passed('store.js:12 is off by one', 'bug'), passed('[P1] See AGENTS.md', 'bug')], ['bug', '']);
  });

  it('may name a deleted file, or one with spaces and without an ending', () => {
    const deleted = '--- a/old.test.js\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n';
    assert.equal(passed('- old.test.js is gone', 'breach', deleted), 'breach place');
    const spaced = '--- a/my dir/Makefile\t\n+++ b/my dir/Makefile\t\n@@ -1 +1 @@\n-a\n+b\n';
    assert.equal(passed('my dir/Makefile:1 is wrong', 'bug', spaced), 'bug');
  });
});
