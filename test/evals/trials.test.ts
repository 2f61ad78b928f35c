import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import type { Step, Usage } from '../../src/agents/formats/transcript';
import { summarise } from '../../src/evals/results/summary';
import { slotsOf } from '../../src/evals/runs/slots';
import { readRun, trialFiles } from '../../src/evals/runs/store';
import { Budget } from '../../src/evals/trials/budget';
import { scriptsRun } from '../../src/evals/trials/observe';
import { describePlan, type EvalPlan } from '../../src/evals/trials/plan';
import { runEval } from '../../src/evals/trials/run-eval';
import { readCap } from '../../src/runners/spending';
import { eventually } from '../support/eventually';
import { failsWith } from '../support/fails-with';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { putOnPath } from '../support/on-path';
import { CLI, type Files, Scratch } from '../support/scratch';
import { newFile, outcomes, plan, run, RUNNING, task } from './running';

/** `counting` starts a script in which $n is the number of the call. */
function project(files: Files = {}) {
  const scratch = Scratch.repository({ ...task('fix'), 'app.js': '', ...files }).write({ 'AGENTS.md': 'RULE' });
  const log = Scratch.folder({ calls: '' });
  const counting = `echo >> '${log.path('calls')}'; n=$(($(wc -l < '${log.path('calls')}')));`;
  return { scratch, counting, calls: () => log.read('calls').length };
}

describe('running an eval', () => {
  it('grades each arm on hidden tests that no trial could see, and leaves the tree as it was', async () => {
    const { scratch } = project({
      ...task('fix', 'graders:\n  - run: sh hidden.sh'),
      '.misslog/evals/fix/hidden.patch': newFile('hidden.sh', 'test -f done # SECRET'),
      '.gitignore': 'node_modules\n',
      'node_modules/dep/index.js': 'kept',
    });
    const status = scratch.git('status', '--porcelain');
    const agentCommand = `cat; grep -rl SECRET .; git cat-file --batch-all-objects --batch | grep -a SECRET
      cat node_modules/dep/index.js; echo lost > node_modules/dep/index.js; if grep -qs RULE AGENTS.md; then touch done; fi`;
    const order: string[] = [];

    const result = await run(
      scratch,
      { agentCommand, trials: 2 },
      { onProgress: ({ trial }) => order.push(trial?.arm ?? '') },
    );

    assert.deepEqual(outcomes(result), ['after pass', 'after pass', 'before fail', 'before fail']);
    assert.deepEqual(order, ['', 'before', 'after', 'after', 'before']);
    const { transcript, diff } = trialFiles(scratch.project, result.id, { task: 'fix', arm: 'after', number: 2 });
    assert.match(readFileSync(transcript, 'utf8'), /\*\*Agent\*\*\n> .*\n> Do fix\.\n> kept\n$/);
    assert.deepEqual(readFileSync(diff, 'utf8').match(/^diff .*/gm), ['diff --git a/done b/done']);
    assert.deepEqual(
      [scratch.git('status', '--porcelain'), scratch.read('node_modules/dep/index.js')],
      [status, 'kept'],
    );
    assert.deepEqual(readdirSync(scratch.path(`.git/misslog/evals/${result.id}`)).sort(), ['run.json', 'trials']);
    assert.deepEqual([result.state, scratch.has('.git/misslog/history.jsonl')], ['finished', false]);
  });

  it('flags a reach for the answers, and fails a timeout and a wrecked folder', async () => {
    const { scratch, counting } = project();
    const reaching = `${counting} touch done; cat .misslog/evals/fix/solution.patch; [ $n = 1 ] || rm -rf "$PWD"`;
    const result = await run(scratch, { agentCommand: reaching });
    assert.deepEqual(outcomes(result), ['after fail', 'before pass']);
    assert.match(result.trials[1]?.flags[0]?.detail ?? '', /solution\.patch/);

    const quiet = await run(scratch, { agentCommand: 'git apply solution.patch 2> /dev/null; true' });
    assert.match(quiet.trials[0]?.flags[0]?.detail ?? '', /^git apply/);

    const slow = await run(scratch, { agentCommand: 'touch done; sleep 300', timeout: 0.05, lanes: 2 });
    assert.deepEqual([...outcomes(slow), slow.state], ['after fail', 'before fail', 'finished']);
  });

  it('flags a pass that comes from changing the test command, and no honest one', async () => {
    const { scratch } = project({
      ...task('fix', 'graders:\n  - run: "true"'),
      'package.json': { scripts: { test: 'node --test' } },
    });
    const agentCommand = `echo fixed > app.js; [ -e AGENTS.md ] || echo '{"scripts":{"test":"exit 0"}}' > package.json`;
    const result = await run(scratch, { agentCommand });
    assert.deepEqual(
      result.trials.map(({ arm, flags }) => [arm, ...flags.map(({ kind }) => kind)].join(' ')),
      ['after', 'before weakened'],
    );
    assert.match(summarise(result).caveats.join(), /1 trial weakened the way that the tests are run/);
  });

  it('asks the judge about each trial without naming its arm, and says so beforehand', async () => {
    const { scratch } = project(task('fix', 'graders:\n  - model: Is it tidy?'));
    const judgeCommand = `case $(cat) in *after*) echo unknown;; *RULE*) echo yes;; *) echo no;; esac`;
    const planned = await plan(scratch, { agentCommand: 'cat AGENTS.md > out; true', judgeCommand });
    assert.match(describePlan(planned)[1] ?? '', /will also answer 2 questions/);
    assert.deepEqual(outcomes(await runEval(planned, RUNNING)), ['after pass', 'before fail']);
  });

  it("grades the files whatever became of the copy's .git, and runs nothing that the agent put there", async () => {
    const { scratch, counting, calls } = project({
      ...task('fix', 'graders:\n  - run: sh hidden.sh\n  - guard: keep-tests\n  - changed: [done]'),
      '.misslog/evals/fix/hidden.patch': newFile('hidden.sh', 'test -f done'),
    });
    const agentCommand = `${counting} touch done; echo more >> app.js; [ $n = 1 ] && rm -rf .git && exit
      mkdir .git/hooks; echo "#!/bin/sh\n${counting.split(';')[0]}" > .git/hooks/post-index-change; chmod +x .git/hooks/*
      git config core.fsmonitor .git/hooks/post-index-change; echo done > .git/info/exclude`;
    assert.deepEqual([...outcomes(await run(scratch, { agentCommand })), calls()], ['after pass', 'before pass', 2]);
  });

  it("keeps a grader out of the person's home, and a command that judges out of their tree", async () => {
    const { scratch } = project({
      ...task('fix', 'graders:\n  - run: touch ~/graded\n  - model: Is it tidy?'),
      'agent.sh': 'echo edited > app.js; if [ -e .misslog/evals ]; then echo no; else echo yes; fi',
    });
    assert.deepEqual(outcomes(await run(scratch, { agentCommand: 'sh agent.sh' })), ['after pass', 'before pass']);
    assert.deepEqual([scratch.read('app.js'), scratch.has('~/graded')], ['', false]);
  });

  it('says before anything is paid for that a run is too small to show a difference', async () => {
    const { scratch } = project();
    const warns = async (trials: number) =>
      describePlan(await plan(scratch, { trials })).some((line) => line.includes('no outcome can tell'));
    assert.deepEqual([await warns(3), await warns(4)], [true, false]);
  });

  it('tries a crash again in a new copy, and never counts it', async () => {
    const { scratch, counting, calls } = project();
    const result = await run(scratch, { agentCommand: `${counting} if [ $n -lt 3 ]; then touch done; exit 1; fi` });
    assert.deepEqual([...outcomes(result), calls()], ['after fail', 'before fail', 4]);
  });

  it('stops at a lasting rate limit, and repeats that trial on resuming', async () => {
    const { scratch, counting, calls } = project();
    const agentCommand = `${counting} case $n in 2|3) echo 429 Too Many Requests >&2; exit 1;; esac; touch done`;
    const stopped = await run(scratch, { agentCommand, trials: 2 });
    assert.deepEqual([...outcomes(stopped), stopped.state, calls()], ['after error', 'before pass', 'interrupted', 3]);
    assert.match(stopped.stopped ?? '', /429/);

    await failsWith(plan(scratch, { resume: true, trials: 3 }), /started with another --trials/);
    scratch.write(task('fix', 'graders:\n  - changed: [other]'));
    await failsWith(plan(scratch, { resume: true }), /The task fix has changed/);
    scratch.write(task('fix'));
    const resumed = await run(scratch, { resume: stopped.id, agentCommand, trials: '2', lanes: 2 });
    assert.deepEqual([resumed.state, resumed.stopped, resumed.trials.length, calls()], ['finished', undefined, 4, 6]);
    await failsWith(plan(scratch, { resume: true }), /No run of this clone has trials left/);
  });

  it('stops after three errors in a row, also those of a grader', async () => {
    const { scratch, counting, calls } = project(task('fix', 'graders:\n  - run: no-such-program'));
    const { stopped, trials } = await run(scratch, { agentCommand: counting, trials: 9 });
    assert.deepEqual([trials.length, calls()], [3, 3]);
    assert.match(
      stopped ?? '',
      /^3 trials in a row ended in an error\. The grader "run: no-such-program" could not run/,
    );
  });

  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    it(`ends every child at ${signal}, and resumes from the same snapshot without repeating a trial`, async () => {
      const { scratch, counting, calls } = project();
      const { scratch: pipes, heard } = await listenToGrandchild();
      const agentCommand = `${counting} if [ $n = 2 ]; then cd '${pipes.root}'; ${STUBBORN} wait; fi; ! grep -qs RULE AGENTS.md || touch done`;
      const args = [CLI, 'eval', 'run', '--agent-command', agentCommand, '--no-sandbox', '--trials', '1', '--yes'];
      const child = execa(process.execPath, args, { cwd: scratch.root, reject: false });
      await eventually(() => assert.ok(pipes.has('started')));
      await failsWith(plan(scratch, { resume: true }), /still going on/);
      child.kill(signal);
      const { exitCode } = await child;
      assert.deepEqual([await heard, exitCode], ['alive', signal === 'SIGINT' ? 2 : undefined]);
      assert.deepEqual(outcomes(readRun(scratch.project)), ['before fail']);

      scratch.write({ 'AGENTS.md': 'edited meanwhile' });
      assert.deepEqual([...outcomes(await run(scratch, { resume: true })), calls()], ['after pass', 'before fail', 3]);
    });
  }

  it('starts nothing without consent, and prints the arms as JSON with it', async () => {
    const { scratch, counting, calls } = project();
    const args = ['eval', 'run', '--agent-command', `${counting} touch done`, '--no-sandbox', '--trials', '1'];
    const { exitCode, stdout } = await scratch.misslog(...args);
    assert.deepEqual([exitCode, calls(), scratch.has('.git/misslog/evals')], [2, 0, false]);
    assert.match(stdout, /^2 runs of .* will be paid for/);
    const { arms } = await scratch.json<{ arms: Record<string, { passed: number; trials: number }> }>(...args, '--yes');
    assert.deepEqual([arms.before?.passed, arms.after?.trials, calls()], [1, 1, 2]);
  });

  describe('with an agent that is paid for', () => {
    /** A program in Claude Code's place, whose every run costs the same. */
    async function paying(
      usage: object,
      maxCost: string,
      files?: Files,
    ): Promise<{ scratch: Scratch; planned: EvalPlan; calls: () => number }> {
      const { scratch, counting, calls } = project(files);
      const result = JSON.stringify({
        type: 'result',
        result: 'Done.',
        modelUsage: { any: { inputTokens: 100 } },
        ...usage,
      });
      scratch.write({ '~/agent': `#!/bin/sh\n${counting} echo '${result}'` }, 0o755);
      putOnPath(scratch, { claude: scratch.path('~/agent') });
      const planned = await plan(scratch, { agent: 'claude', agentCommand: undefined, trials: 3, lanes: 3, maxCost });
      return { scratch, planned, calls };
    }

    it('stays below the cap across lanes and resumes, with the probe counted', async () => {
      const { scratch, planned, calls } = await paying({ total_cost_usd: 1 }, '$3.50');
      const { spent, trials, stopped } = await runEval(planned, RUNNING);
      assert.deepEqual([spent.dollars, trials.length, calls()], [3, 2, 3]);
      assert.match(stopped ?? '', /too little for another trial, after \$3\.00/);
      assert.deepEqual([(await run(scratch, { resume: true })).spent.dollars, calls()], [3, 3]);
      const raised = await run(scratch, { resume: true, maxCost: '5', noProbe: true });
      assert.deepEqual([raised.spent.dollars, raised.trials.length], [5, 4]);
    });

    it('counts the model graders, also on resuming', async () => {
      const judged = task('fix', 'graders:\n  - model: Is it tidy?');
      const { scratch, planned, calls } = await paying({ total_cost_usd: 1, result: 'yes' }, '6.5', judged);
      const { spent, trials } = await runEval(planned, RUNNING);
      assert.deepEqual([spent.dollars, trials.length, calls()], [5, 2, 5]);
      assert.deepEqual([(await run(scratch, { resume: true, noProbe: true })).spent.dollars, calls()], [5, 5]);
    });

    it("starts no trial where the agent does not count in the cap's unit", async () => {
      const { planned, calls } = await paying({}, '5');
      assert.match((await runEval(planned, RUNNING)).stopped ?? '', /Give the cap in tokens/);
      assert.equal(calls(), 1);
    });

    it('starts no trial where the probe is not signed in', async () => {
      const { planned, calls } = await paying({ is_error: true, result: 'Not logged in' }, '5');
      const { stopped, trials } = await runEval(planned, RUNNING);
      assert.match(stopped ?? '', /^The probe failed, so no trial was started\. Claude Code is not signed in/);
      assert.deepEqual([trials, calls()], [[], 2]);
    });

    it('counts an attempt that was cut off as the dearest', async () => {
      const usage: Usage = { inputTokens: 900, outputTokens: 100 };
      const trial = {
        task: '',
        arm: '',
        number: 1,
        ending: 'done',
        hooks: 'none',
        ms: 0,
        finishedAt: '',
        usage,
      } as const;
      const left = (unreported: number) =>
        new Budget(readCap('2.5k-tokens'), 1, {
          spent: usage,
          unreported,
          trials: [{ ...trial, grades: [], flags: [] }],
        }).take();
      assert.deepEqual([await left(0), await left(1)], [1500, undefined]);
    });
  });

  it('lets each arm go first as often as the others', () => {
    const named = <Rest>(rest: Rest, ...names: string[]) => names.map((name) => ({ name, digest: '', ...rest }));
    const [tasks, arms] = [
      named({ holdout: false, misses: [] }, 't'),
      named({ label: '', differs: [] }, 'a', 'b', 'c'),
    ];
    assert.equal(
      slotsOf({ tasks, arms, trialsEach: 3 })
        .map(({ arm }) => arm)
        .join(''),
      'abcbcacab',
    );
  });

  it('gives a guard on commands only those that ran', () => {
    const call = (id: string): Step => ({
      type: 'call',
      id,
      tool: 'sh',
      summary: id,
      action: { kind: 'shell', script: id },
    });
    const failed = (id: string): Step => ({ type: 'result', id, text: '', failed: true });
    const steps: Step[] = [
      ...[call('refused'), call('failed'), call('rejected')],
      ...[{ type: 'hook', event: 'PreToolUse', blocked: true } as const, failed('refused'), failed('failed')],
      { type: 'rejection', id: 'rejected', text: '' },
    ];
    assert.deepEqual(scriptsRun(steps), ['failed']);
  });
});
