import assert from 'node:assert/strict';
import { CASES } from '../../src/evals/reviewer/review';
import { newFile, outcomes, run, task } from '../evals/running';
import { claudeCode } from '../support/claude-code';
import { putOnPath } from '../support/on-path';
import { Scratch } from '../support/scratch';
import { serveModel } from '../support/scripted-model';

describe('a real agent as a reviewer', () => {
  it("has the arm's rules and only reading tools, and needs no sandbox", async function () {
    this.timeout(600_000);
    const scratch = Scratch.repository({
      ...task('logs', 'review: Never print.'),
      ...Object.fromEntries(CASES.map((name) => [`.misslog/evals/logs/${name}.patch`, newFile('a.js', 'print(1);')])),
    }).write({ 'CLAUDE.md': 'Never print.\n', '~/.claude/CLAUDE.md': 'PERSONAL' });
    const isTurn = (url: string, body: string) => /messages(?:\?|$)/.test(url) && body.includes('"name":"Read"');
    const steps = [{ say: 'No issues.' }, { say: '- [P1] a.js:1 prints, and we never print.' }];
    const model = await serveModel({ ...claudeCode.protocol(scratch), isTurn }, steps);
    Object.assign(process.env, claudeCode.connect(scratch, model.url));
    putOnPath(scratch, { claude: await claudeCode.install() });

    const options = { tasks: ['logs/breach'], agent: 'claude', agentCommand: undefined, noSandbox: false };
    const result = await run(scratch, options).finally(() => model.close());

    assert.deepEqual(outcomes(result), ['after pass', 'before fail']);
    assert.deepEqual(
      model.requests.map((body) => body.includes('Never print.')),
      [false, true],
    );
    assert.doesNotMatch(model.requests.join(), /"name":"(?:Bash|Edit|Write)"|PERSONAL|breach/);
  });
});
