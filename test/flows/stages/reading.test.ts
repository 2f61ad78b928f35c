import assert from 'node:assert/strict';
import { readFindings } from '../../../src/flows/stages/read-findings';
import { readGates } from '../../../src/flows/stages/read-gates';

describe('reading the verdicts on gates', () => {
  const CASES: [string, string][] = [
    ['- **Reuse**: PASS — no test fails', 'pass'],
    ['Gate 5 (Reuse): FAIL because sum exists', 'fail'],
    ['5. Reuse — ✅ uses sum', 'pass'],
    ['| 5 | Reuse | ❌ Fail | copies sum |', 'fail'],
    ['| Reuse | uses sum | Pass |', 'pass'],
    ['### Gate 5: Reuse\n\nIt copies sum.\n\n**Verdict:** fail', 'fail'],
    ['Reuse: it calls sum. PASS', 'pass'],
    ['Reuse: PASS uses sum', 'pass'],
    ['Reuse. PASS - uses sum', 'pass'],
    ['PASS: Reuse - uses sum', 'pass'],
    ['- ❌ Reuse: copies sum', 'fail'],
    ['Gate 4b, Multi-Tenant Isolation: not applicable', 'n/a'],
    ['Layer boundaries: PASS\r\nLayer boundaries: FAIL\r\nLayer boundaries: PASS', 'fail'],
    ['```json\n{"gates": [{"gate": "data_ownership", "verdict": "pass", "reason": "x"}]}\n```', 'pass'],
    ['{"gates": {"domainAlignment": false}}', 'fail'],
    ['Reuse: passes the id on', ''],
    ['Reuse: PASS or FAIL', ''],
    ['Reuse: unclear', ''],
    ['Reuse: does not pass', 'fail'],
    ['Reuse: no verdict, pass it on', ''],
    ['## Reuse\n## Tests\nPASS', ''],
    ['All gates pass.', ''],
    ['| 4 | **Reuse** | ⚠️ Pass with a caveat | sum |', 'pass'],
    ['Reuse: 🔴 fail', 'fail'],
    ['Reuse: ✅ FAIL', 'fail'],
    ['Reuse: FAILS on sum', 'fail'],
    ['Reuse: Conditional pass - once sum is shared', 'pass'],
    ['Data ownership: Failed writes are undone by the store. PASS', 'pass'],
    ['| Reuse | Failed bookings go through sum | PASS |', 'pass'],
  ];
  for (const [text, verdict] of CASES)
    it(JSON.stringify(text), () =>
      assert.equal(
        readGates(text)
          .said.map((each) => each.verdict)
          .join(),
        verdict,
      ),
    );
});

describe("reading a review's findings", () => {
  const CASES: [string, string | undefined][] = [
    ['- [nit] a.ts:1 name\n- [blocker] a.ts:2 crash', 'blocker,nit'],
    [
      '## Blockers\nNone.\n\n## Major\n- a.ts:3 loses the tax\n\n## Minor\n- a.ts:4: error: vague message',
      'major,minor',
    ],
    ['| Severity | Place | What |\n|---|---|---|\n| High | a.ts:1 | leak |', 'major'],
    ['{"findings": [{"severity": "critical", "file": "a.ts", "message": "a minor-looking leak"}]}', 'blocker'],
    ['[P2] a.ts:1 slow', 'minor'],
    ['**Non-blocking:** a.ts:1 slow', 'minor'],
    ['MAJOR: the tax is lost', 'major'],
    ['No findings.\n\n- [major] a.ts:1 after all', 'major'],
    ['- [major] a.ts:1 looks correct, and yet no tests ran', 'major'],
    ['No blockers or major findings. Looks good.', ''],
    ['Blocker: 0, Major: 0, Minor: 0', ''],
    ['I read src/a.ts:3 and its callers.\n\nNo findings.', ''],
    ['{"findings": []}', ''],
    ['src/a.ts:3 loses the tax', undefined],
    ['I could not read the diff.\nNo findings.', undefined],
    ['- [major] a.ts:1 loses the tax — now fixed.\n- [major] a.ts:2 is not safe until this is fixed', 'major'],
    ['- [major] a.ts:1 every run draws the same rooms, as the seed is fixed.', 'major'],
    ['Done.', undefined],
    ['No blockers. The brief holds up.', ''],
    ['No blockers. The tax is lost, though.', undefined],
    ['- [blocker] None\n- [major] None\n- [minor] a.ts:2 name', 'minor'],
    ['- [blocker] a.ts:3 crash — FIXED in this round, by a guard.\n\nNo findings.', ''],
    ['- [blocker] a.ts:3 crash — fixed in a.ts, but not in b.ts', 'blocker'],
    ['- ~~[major] a.ts:3 crash~~ resolved\n\nNo findings.', ''],
    ['### Earlier (now resolved)\n- [major] a.ts:3 crash\n\n### New\n- [nit] a.ts:4 name', 'nit'],
    ['### To be fixed\n- [major] a.ts:3 crash', 'major'],
    ['No findings.\n\nI checked:\n- Critical path: covered by tests\n- Important: nothing else changed', ''],
    ['**Verdict: REQUEST CHANGES**\n- a.ts:3 crashes on null\n- [nit] spacing', undefined],
    ['Error: rate limit exceeded', undefined],
  ];
  for (const [text, severities] of CASES)
    it(JSON.stringify(text), () =>
      assert.equal(
        readFindings(text)
          ?.map(({ severity }) => severity)
          .join(),
        severities,
      ),
    );
});
