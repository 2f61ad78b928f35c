import assert from 'node:assert/strict';
import { runCheck } from '../../../src/checks/run-check';
import { checkSchema } from '../../../src/checks/schema';
import { type Files, Scratch } from '../../support/scratch';
import { EXPECTED } from './expected-findings';
import { described, recorded } from './replay';

const SUREFIRE = `<testsuite name="shop.CartTest">
  <testcase name="adds" classname="shop.CartTest">
    <failure message="expected: 3 but was: 4"><![CDATA[org.opentest4j.AssertionFailedError: expected: 3 but was: 4
\tat org.junit.jupiter.api.AssertEquals.assertEquals(AssertEquals.java:150)
\tat shop.CartTest.adds(CartTest.java:7)
]]></failure>
  </testcase>
  <testcase name="passes" classname="shop.CartTest"/>
</testsuite>`;
const JAVA = { 'app/src/test/java/shop/CartTest.java': '', 'app/made.xml': SUREFIRE };
const ADDS =
  'app/src/test/java/shop/CartTest.java:7: adds: org.opentest4j.AssertionFailedError: expected: 3 but was: 4';

async function findings(scratch: Scratch, run: string, report: string, cwd?: string): Promise<string[]> {
  return described(await runCheck(scratch.project, 'it', checkSchema.parse({ run, report, cwd }), []));
}

const inApp = (files: Files, run: string) => findings(Scratch.repository(files), run, 'reports/*.xml', 'app');

describe("a check's report files", () => {
  it('are read from its folder, and again when a run writes the same', async () => {
    const scratch = Scratch.repository(JAVA);
    const run = 'mkdir -p reports; cp made.xml reports/a.xml; false';
    assert.deepEqual(await findings(scratch, run, 'reports/*.xml', 'app'), [ADDS]);
    assert.deepEqual(await findings(scratch, run, 'reports/*.xml', 'app'), [ADDS]);
  });

  it('are not read where they are from before the run', async () => {
    const run = 'echo "Error: it does not compile"; false';
    assert.deepEqual(await inApp({ ...JAVA, 'app/reports/old.xml': SUREFIRE }, run), ['Error: it does not compile']);
  });

  it('leave the output to speak where they were cut short', async () => {
    const run = 'mkdir reports; head -c 200 made.xml > reports/a.xml; echo "out of memory"; false';
    assert.deepEqual(await inApp(JAVA, run), ['out of memory']);
  });

  it('add no second finding for a test that the output names', async () => {
    const { scratch, output } = recorded('node-tap');
    scratch.write({ '.git/printed': output, '.git/written': recorded('node-junit').output });
    const found = await findings(scratch, 'cat .git/printed; cp .git/written junit.xml; false', 'junit.xml');
    assert.deepEqual(found, EXPECTED['node-tap node-24-tap']);
  });

  it('may be SARIF, of which suppressed results and mere warnings do not count', async () => {
    const at = (artifactLocation: object) => [{ physicalLocation: { artifactLocation, region: { startLine: 2 } } }];
    const results = [
      { ruleId: 'R1', message: { text: 'By name.' }, locations: at({ uri: 'a%20b.c' }) },
      { ruleId: 'R1', message: { text: 'By index.' }, locations: at({ index: 0 }) },
      { ruleId: 'R1', message: { text: 'Nowhere.' } },
      { ruleId: 'R1', message: { text: 'Suppressed.' }, suppressions: [{ kind: 'inSource' }] },
      { ruleId: 'R2', message: { text: 'A warning.' } },
      'not a result',
    ];
    const tool = { driver: { name: 'scanner', rules: [{ id: 'R1', defaultConfiguration: { level: 'error' } }] } };
    const made = { runs: [{ tool, artifacts: [{ location: { uri: 'c.c' } }], results }] };
    const scratch = Scratch.repository({ 'a b.c': '', 'c.c': '', made });
    assert.deepEqual(await findings(scratch, 'cp made out.sarif; false', '*.sarif'), [
      'a b.c:2: By name. (R1)',
      'c.c:2: By index. (R1)',
      'Nowhere. (R1)',
    ]);
  });
});
