import assert from 'node:assert/strict';
import path from 'node:path';
import { resumeRun, startRun } from '../../src/flows/engine/engine';
import { listRuns, runFolder } from '../../src/flows/runs/store';
import { failsWith } from '../support/fails-with';
import { courseOf, GOOD_VALUE, loopRepository, NOBODY, runFix } from '../support/loops';

const NEVER_ENOUGH = 'echo "try-$MISSLOG_ROUND" > value';

describe('a convergence loop', () => {
  it('hands the failure to an unattended agent, with all that the loop says, and records it', async () => {
    const loop = {
      fixPrompt: 'Mend it.',
      guardrails: ['No casts.'],
      instructions: ['how.md', 'gone.md'],
      skills: ['tidy'],
    };
    const scratch = loopRepository(loop, { 'how.md': 'Go slowly.', '.github/skills/tidy/SKILL.md': 'Sweep first.' });
    const run = await runFix(scratch, 'echo "good $MISSLOG_UNATTENDED" > value; echo Mended', { task: 'Be brief' });
    assert.deepEqual([courseOf(run), scratch.read('value')], [['converged', 2, 1], 'good 1\n']);
    const prompt = scratch.read('../prompt-work-1');
    for (const text of ['Be brief', 'error: it is bad', 'Mend it.', 'No casts.', 'Go slowly.', 'Sweep first.'])
      assert.ok(prompt.includes(text), text);
    assert.deepEqual(run.notes, ['.misslog/loops/fix.json names the instructions gone.md, which was not found.']);
    assert.match(
      scratch.read(path.join(runFolder(scratch.project, run.id), run.visits[0]?.calls[0]?.transcript ?? '')),
      /> Mended/,
    );
    assert.deepEqual(listRuns(scratch.project), [run]);
  });

  it('leaves old findings in other files alone where a check takes only what has changed', async () => {
    const lint = { name: 'lint', run: '! grep -Hn debt {files}', files: ['*.py'], onlyChanged: true };
    const scratch = loopRepository({ checks: [GOOD_VALUE, lint] }, { 'old.py': 'debt\n' });
    const script =
      'echo good > value; if [ -e new.py ]; then echo paid; else echo debt; fi > ../next; mv ../next new.py';
    const { state, visits } = await runFix(scratch, script);
    assert.deepEqual(
      [state, visits[0]?.rounds.map(({ checks }) => checks.map(({ status }) => status))],
      ['converged', [['failed'], ['passed', 'failed'], ['passed', 'passed']]],
    );
    assert.doesNotMatch(scratch.read('../prompt-work-2'), /old\.py/);
  });

  it('makes one call fewer than it has rounds, and lets the flag only lower those', async () => {
    const scratch = loopRepository({ onExhausted: 'Open a ticket.' });
    const run = await runFix(scratch, NEVER_ENOUGH, { maxIterations: 9 });
    assert.deepEqual([courseOf(run), run.notes], [['exhausted', 3, 2], ['The loop says: Open a ticket.']]);
    assert.deepEqual(courseOf(await runFix(scratch, NEVER_ENOUGH, { maxIterations: 2 })), ['exhausted', 2, 1]);
    assert.deepEqual(courseOf(await startRun(scratch.project, { name: 'fix', checkOnly: true }, NOBODY)), [
      'exhausted',
      1,
      0,
    ]);
  });

  it('is stuck on the same failure, whatever its timings, and whatever the agent exits with', async () => {
    const run =
      'echo "error at 10:00:0$(($$ % 10)): pid $$ failed after $$ms, id $(printf %08x $$)-484f-40df-a9a0-c8b8b5e0ee0a"; exit 1';
    assert.deepEqual(courseOf(await runFix(loopRepository({ checks: [{ name: 'a', run }] }), 'exit 1')), [
      'stuck',
      2,
      1,
    ]);
  });

  it('sees progress far down in output that it does not know', async () => {
    const scratch = loopRepository(
      { checks: [{ name: 'a', run: '! grep . value' }] },
      { value: [1, 2, 3, 4, 5, 6, 7].map((each) => `error ${each}\n`).join('') },
    );
    assert.deepEqual(courseOf(await runFix(scratch, "sed '$d' value > next; mv next value")), ['exhausted', 3, 2]);
  });

  it('does not take a check that did not start, or ran no test, for green', async () => {
    const stateWith = async (run: string) =>
      (await runFix(loopRepository({ checks: [{ name: 'a', run }] }), 'true')).state;
    assert.deepEqual([await stateWith('no-such-tool'), await stateWith('echo "  0 passing"')], ['blocked', 'stuck']);
  });

  it("carries the agent's reflexion and its summary of a wave to later rounds", async () => {
    const waveBoundary = { iterationsPerWave: 1, summaryPrompt: 'Sum up the wave.' };
    const scratch = loopRepository({ maxIterations: 4, reflexionEnabled: true, waveBoundary });
    await runFix(scratch, `${NEVER_ENOUGH}; echo "Summary $MISSLOG_ROUND"; echo "HYPOTHESIS: idea $MISSLOG_ROUND"`);
    const heard = (round: number) =>
      scratch.read(`../prompt-work-${round}`).match(/Sum up the wave|Summary \d|idea 1/g);
    assert.deepEqual([1, 2, 3].map(heard), [
      null,
      ['idea 1', 'Sum up the wave'],
      ['idea 1', 'Summary 2', 'Sum up the wave'],
    ]);
  });

  it("takes harness-kit's two ways to name a command", async () => {
    const scratch = loopRepository();
    process.env.HARNESS_AGENT_CMD = 'echo worse > value';
    assert.equal(
      (await startRun(scratch.project, { name: 'fix' }, NOBODY)).settings.agentCommand,
      'echo worse > value',
    );
    assert.equal(
      (await startRun(scratch.project, { name: 'fix', agent: 'echo good > value' }, NOBODY)).state,
      'converged',
    );
  });

  it('refuses a missing agent, a bad cap or a broken guard before anything runs', async () => {
    const checks = [{ name: 'a', run: 'touch ran' }];
    const scratch = loopRepository(
      { checks },
      {
        '.misslog/loops/named.json': { maxIterations: 2, checks, agent: 'nobody' },
        '.misslog/loops/open.json': { maxIterations: 2, checks, tools: 'all' },
      },
    );
    await failsWith(runFix(scratch, '', { agentCommand: 'no-such-agent -p' }), /"no-such-agent" was not found/);
    await failsWith(runFix(scratch, '', { agentCommand: 'sh gone.sh -p' }), /"gone\.sh" was not found/);
    await failsWith(startRun(scratch.project, { name: 'fix', agent: 'cluade' }, NOBODY), /must be kiro, .*"cluade"/);
    await failsWith(
      runFix(scratch, '', { name: 'named' }),
      /named\.json: "agent": It must be kiro, .* but it is "nobody"/,
    );
    await failsWith(runFix(scratch, '', { name: 'open' }), /open\.json: "tools": .* needs --all-tools/);
    await failsWith(runFix(scratch, '', { maxCost: 'lots' }), /--max-cost must be/);
    scratch.write({ '.misslog/config.json': { guards: { seed: { kind: 'paths' } } } });
    await failsWith(runFix(scratch, ''), /config\.json:3: Guard "seed"/);
    assert.deepEqual([scratch.has('ran'), listRuns(scratch.project)], [false, []]);
  });

  it('can be cancelled, admits no second run meanwhile, and resumes', async () => {
    const scratch = loopRepository();
    const control = new AbortController();
    let second: Promise<void> | undefined;
    const onProgress = ({ text }: { text: string }) => {
      if (text.endsWith('is working.'))
        second = failsWith(runFix(scratch, ''), /of "fix" is already working in this tree/).finally(() =>
          control.abort(),
        );
    };
    const run = await runFix(scratch, 'sleep 300', {}, { signal: control.signal, onProgress });
    await second;
    assert.deepEqual([run.state, run.canResume], ['interrupted', true]);
    const resumed = await resumeRun(scratch.project, 'latest', NOBODY, { agentCommand: 'echo good > value' });
    assert.deepEqual([resumed.id, courseOf(resumed)], [run.id, ['converged', 2, 2]]);
    await failsWith(resumeRun(scratch.project, run.id, NOBODY), /has ended as converged/);
  });
});
