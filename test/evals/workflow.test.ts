import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { parse } from 'yaml';
import { AGENTS } from '../../src/agents/agents';
import { applyPlan } from '../../src/changes/journal';
import { planEvalWorkflow } from '../../src/evals/sharing/plan-workflow';
import type { WorkflowChoices } from '../../src/evals/sharing/workflow-choices';
import { actionlint } from '../support/actionlint';
import { CLI, Scratch } from '../support/scratch';

interface Job {
  readonly if: string;
  readonly permissions: object;
  readonly strategy?: { matrix: { shard: number[] } };
  readonly steps: { name?: string; run?: string; env?: Record<string, string> }[];
}

interface Workflow {
  readonly on: { pull_request: { paths: string[] } };
  readonly permissions: object;
  readonly env: Record<string, string>;
  readonly jobs: Record<'trials' | 'result', Job>;
}

const FILES = {
  'AGENTS.md': 'good\n',
  'CLAUDE.md': '@docs/style.md\n',
  'docs/style.md': 'Be brief.\n',
  '.misslog/evals/a/task.md': '---\ngraders:\n  - changed: good\n---\nDo a.\n',
  '.misslog/evals/b/task.md': '---\ngraders:\n  - changed: good\n---\nDo b.\n',
};

async function textOf({ project }: Scratch, choices: WorkflowChoices): Promise<string> {
  return (await planEvalWorkflow(project, choices)).edits[0]?.after ?? '';
}

describe('the workflow for evals', () => {
  let scratch: Scratch;
  before(() => (scratch = Scratch.repository(FILES)));

  it('passes actionlint for each agent, and for a command', async function () {
    this.timeout(600_000);
    const linted = Scratch.repository();
    const all = [...AGENTS.map(({ id }) => ({ agent: id })), { agentCommand: `a "b" 'c'\n# d: e`, secret: 'MY_KEY' }];
    for (const [index, choices] of all.entries())
      linted.write({ [`.github/workflows/${index}.yml`]: await textOf(scratch, choices) });
    assert.equal(await actionlint(linted), '');
  });

  it("watches the harness, shares out the cap, and gives one step of the repository's own code the key", async () => {
    const text = await textOf(scratch, { agent: 'claude', model: 'sonnet', maxCost: '5' });
    const { on, env, permissions, jobs } = parse(text) as Workflow;
    const isWatched = picomatch(
      on.pull_request.paths.filter((glob) => !glob.startsWith('!')),
      { dot: true },
    );
    const harness = ['web/AGENTS.md', '.claude/rules/a.md', '.mcp.json', '.github/workflows/misslog-evals.yml'];
    for (const file of [...Object.keys(FILES), ...harness]) assert.ok(isWatched(file), file);
    for (const file of ['src/a.ts', 'docs/other.md', '.kiro/steering/a.md']) assert.ok(!isWatched(file), file);
    assert.deepEqual(Object.keys(on), ['pull_request', 'workflow_dispatch']);
    assert.deepEqual(env, { EVAL_AGENT: 'claude', EVAL_MODEL: 'sonnet', EVAL_TRIALS: '5', EVAL_MAX_COST: '2.5' });
    assert.deepEqual(
      [permissions, jobs.trials.permissions, jobs.result.permissions],
      [{}, { contents: 'read' }, { contents: 'read' }],
    );
    assert.match(jobs.trials.if, /head\.repo\.full_name == github\.repository/);
    assert.deepEqual(text.match(/\S+ \S+ secrets\.\w+/g), ['ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY']);
    for (const { run = '' } of [...jobs.trials.steps, ...jobs.result.steps]) assert.ok(!run.includes('${{'), run);
  });

  it('refuses bad choices', async () => {
    const refused: [WorkflowChoices, RegExp][] = [
      [{}, /Choose the agent/],
      [{ agent: 'claude', shards: '0' }, /--shards must be/],
      [{ agent: 'claude', maxCost: 'lots' }, /--max-cost must be/],
      [{ agent: 'claude', secret: 'a }}' }, /--secret takes/],
      [{ agent: 'claude', reviewers: true }, /has no review task/],
      [{ agentCommand: 'echo ${{ github.head_ref }}' }, /for an expression/],
      [{ agentCommand: 'cat', maxCost: '5' }, /cannot hold for a command/],
    ];
    for (const [choices, message] of refused) await assert.rejects(textOf(scratch, choices), message);
  });

  it('runs two shards and their merge in clones of their own, and fails on a regression', async function () {
    this.timeout(180_000);
    const origin = Scratch.repository(FILES);
    await applyPlan(
      origin.project,
      await planEvalWorkflow(origin.project, { agentCommand: 'touch "$(cat AGENTS.md)"', trials: '3' }),
    );
    origin.commit().write({ 'AGENTS.md': 'bad\n' }).commit();
    const { env, jobs } = parse(origin.read('.github/workflows/misslog-evals.yml')) as Workflow;
    const temp = Scratch.folder().write(
      { 'bin/misslog': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` },
      0o755,
    );
    const runStep = ({ steps }: Job, shard = 0) => {
      const step = steps.find(({ run }) => run?.includes('misslog eval'));
      const context: Record<string, string> = {
        'matrix.shard': String(shard),
        'strategy.job-total': '2',
        "inputs.before || 'HEAD~1'": 'HEAD~1',
      };
      const own = Object.entries(step?.env ?? {}).map(
        ([name, value]) =>
          [name, value.replace(/\$\{\{ (.*?) \}\}/g, (_, key: string) => context[key] ?? assert.fail(key))] as const,
      );
      const runner = Scratch.folder();
      runner.git('clone', '--quiet', origin.root, '.');
      const PATH = `${temp.path('bin')}${path.delimiter}${runner.env.PATH}`;
      const machine = { PATH, RUNNER_TEMP: temp.root, GITHUB_STEP_SUMMARY: temp.path('summary.md') };
      return runner.run('bash', ['-ec', step?.run ?? 'false'], {
        env: { ...env, ...Object.fromEntries(own), ...machine },
      });
    };

    for (const shard of jobs.trials.strategy?.matrix.shard ?? []) {
      const { exitCode, stdout, stderr } = await runStep(jobs.trials, shard);
      assert.equal(exitCode, 0, stdout + stderr);
    }
    assert.deepEqual(readdirSync(temp.path('shards')).sort(), ['shard-1-of-2.json', 'shard-2-of-2.json']);
    const { exitCode, stderr } = await runStep(jobs.result);
    assert.equal(exitCode, 1, stderr);
    assert.match(temp.read('summary.md'), /^# A regression[^]*6 of 6 in "before" and 0 of 6 in "after"/);
  });
});
