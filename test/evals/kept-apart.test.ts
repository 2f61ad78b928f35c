import assert from 'node:assert/strict';
import { runCheck } from '../../src/checks/run-check';
import { readConfig } from '../../src/config/read-config';
import { changesSince, judgeChanges } from '../../src/gate/judge-change';
import { questionFor } from '../../src/proposals/model-draft';
import { recentCommits } from '../../src/replay/commits';
import { Desk } from '../proposals/desk';
import { closeServers, Served } from '../support/mcp-client';

const PATCH = `--- a/test/a.test.js
+++ b/test/a.test.js
@@ -1 +1,2 @@
-test('okapi', () => { assert.equal(a, 1); });
+test.skip('counts the okapi', () => { console.log(open('okapi.db')); });
+// eslint-disable-next-line
`;
const TASK = {
  '.misslog/evals/okapi/task.md': '---\nholdout: true\ngraders:\n- run: true\n---\nUse console.log for the okapi.\n',
  '.misslog/evals/okapi/hidden.patch': PATCH,
  '.misslog/evals/okapi/solution.patch': PATCH,
};
const GUARDS = {
  tests: { kind: 'keep-tests' },
  checks: { kind: 'keep-checks' },
  quiet: { kind: 'content', match: 'console\\.log' },
  tasks: { kind: 'paths', paths: ['**/hidden.patch'] },
};

describe('a held-out task', () => {
  let desk: Desk;
  before(async () => {
    desk = Desk.with({ '.misslog/config.json': { agents: ['kiro'], guards: GUARDS }, 'src/a.js': 'export {};\n' });
    desk.scratch.write(TASK).commit();
    await desk.log("Used another task's database");
  });
  after(closeServers);

  it('reaches no proposal, and no model that drafts one', async () => {
    const proposal = await desk.proposal();
    const { prompt } = await questionFor(await desk.situation(), proposal);
    assert.match(prompt, /"src/);
    assert.match(proposal.question?.text ?? '', /Which database/);
    assert.doesNotMatch(JSON.stringify([prompt, proposal, await recentCommits(desk.scratch.project)]), /okapi/);
  });

  it('reaches neither search nor any other tool of the MCP server', async () => {
    const served = await Served.in(desk.scratch);
    const asked = { query: 'okapi', id: '.misslog/evals/okapi/task.md', path: 'task.md', file: 'task.md' };
    const { tools } = await served.client.listTools();
    assert.ok(tools.some(({ name }) => name === 'memory-search'));
    // Search by meaning needs a server, and indexes the same entries as search by text.
    for (const { name, inputSchema } of tools.filter((tool) => !tool.name.startsWith('vector-'))) {
      const input = Object.entries(asked).filter(([key]) => key in (inputSchema.properties ?? {}));
      const reply = JSON.stringify(await served.client.callTool({ name, arguments: Object.fromEntries(input) }));
      const echoed = input.reduce((text, [, value]) => text.replaceAll(value, ''), reply);
      assert.doesNotMatch(echoed, /okapi|misslog\/evals/, name);
    }
  });

  it("is not where a check's failure is placed", async () => {
    const run = `printf "TAP version 13\\nnot ok 1 - counts the okapi\\n"; exit 1`;
    const { findings } = await runCheck(desk.scratch.project, 'tests', { run, on: [], timeout: 60 }, []);
    assert.deepEqual(
      findings.map(({ path }) => path),
      [null],
    );
  });

  it('trips no guard but one that protects it', async () => {
    const { project } = desk.scratch;
    const changes = await changesSince(project, { commit: desk.scratch.git('rev-parse', 'HEAD^') });
    const { rulings, unchecked } = await judgeChanges(project, [...readConfig(project).guards], changes);
    assert.deepEqual([rulings.map(({ source }) => source), unchecked], [['tasks'], []]);
  });
});
