import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { summarise } from '../../src/evals/results/summary';
import type { Run } from '../../src/evals/runs/run';
import { listRuns, readRun, trialFiles, writeTrial } from '../../src/evals/runs/store';
import { writeCarried } from '../../src/evals/sharing/carried-run';
import { mergeRuns } from '../../src/evals/sharing/merge-runs';
import { readText } from '../../src/project/text-file';
import { resultOutcome } from '../../src/terminal/eval-report-command';
import { runOf, storeRun } from '../support/eval-runs';
import { Scratch } from '../support/scratch';

const OUTCOMES = { cancel: 'PFF PPP', filter: 'PPP PTP', held: 'FFF PFP' };
const whole = runOf(OUTCOMES, { spent: { dollars: 3 } });

function shardOf(index: number, count: number, fields: Partial<Run> = {}): Run {
  const tasks = whole.tasks.filter((_, position) => position % count === index - 1);
  const trials = whole.trials.filter(({ task }) => tasks.some(({ name }) => name === task));
  const shard = { index, count, allTasks: Object.keys(OUTCOMES), digest: 'same' };
  return { ...whole, id: `shard-${index}`, shard, tasks, trials, spent: { dollars: tasks.length }, ...fields };
}

/** Stores each run in one clone, and writes it into the folder "in" of another. */
async function carry(...runs: Run[]): Promise<{ from: Scratch; to: Scratch }> {
  const [from, to] = [Scratch.folder(), Scratch.folder()];
  for (const run of runs) {
    await storeRun(from.project, run);
    await writeCarried(from.project, readRun(from.project, run.id), to.path(`in/${run.id}.json`));
  }
  return { from, to };
}

const resultOf = (run: Run, runs: Run[] = []) => ({ ...summarise(run, runs), id: '', startedAt: '' });

describe('merging shards', () => {
  it('gives the result of one run, from files or from the clone, with an empty shard too', async () => {
    const { from, to } = await carry(...[4, 2, 3, 1].map((index) => shardOf(index, 4)));
    const merged = await mergeRuns(to.project, ['in']);
    assert.deepEqual(resultOf(merged), resultOf(whole));
    const { transcript } = trialFiles(to.project, merged.id, { task: 'held', arm: 'after', number: 3 });
    assert.equal(readText(transcript), '# The transcript of after\n');

    from.write({ 'printed.json': summarise(shardOf(2, 4)) });
    for (const given of [[], ['shard-3', 'printed.json', to.path('in/shard-4.json'), 'shard-1']]) {
      // Neither the shards nor an earlier merge of them count as more trials.
      const again = await mergeRuns(from.project, given);
      assert.deepEqual(resultOf(again, listRuns(from.project)), resultOf(whole));
    }
  });

  it('takes what shards printed in another clone, and calls an empty one so', async () => {
    const { from, to } = await carry(...[1, 2, 3, 4].map((index) => shardOf(index, 4)));
    for (const run of listRuns(from.project)) {
      const { json } = resultOutcome(from.project, run);
      assert.equal(json.headline === 'This shard has no task', run.id === 'shard-4');
      to.write({ [`printed/${run.id}.json`]: json });
    }
    assert.deepEqual(resultOf(await mergeRuns(to.project, ['printed'])), resultOf(whole));
  });

  it('reads a file as PowerShell saves it', async () => {
    const { to } = await carry(whole);
    to.write({ 'wide.json': Buffer.from(`\uFEFF${to.read(`in/${whole.id}.json`)}\r\n`, 'utf16le') });
    assert.deepEqual(resultOf(await mergeRuns(to.project, ['wide.json'])), resultOf(whole));
  });

  it('refuses shards that are not all those of one eval, and stores nothing', async () => {
    const { shard, trials, arms, tasks } = shardOf(2, 2);
    const others: [Partial<Run>, RegExp][] = [
      [{ model: 'opus' }, /differ in the model: in\/shard-1.json has sonnet, and in\/shard-2.json has opus/],
      [{ agent: 'codex' }, /differ in the agent/],
      [{ trialsEach: 1, trials: trials.filter(({ number }) => number === 1) }, /differ in the number of trials/],
      [{ arms: arms.map((arm) => ({ ...arm, digest: 'other' })) }, /differ in their arms' harness files/],
      [{ shard: shard && { ...shard, count: 3 } }, /differ in the number of shards/],
      [{ shard: shard && { ...shard, allTasks: ['filter'] } }, /differ in their tasks/],
      [{ shard: shard && { ...shard, digest: 'edited' } }, /differ in the text of their tasks/],
      [{ shard: shard && { ...shard, index: 1 } }, /Shard 1 of 2 is given twice/],
      [{ trials: trials.slice(1), stopped: 'The cap.' }, /Shard 2 of 2 .* is unfinished, with 1 trial left \(The cap/],
      [{ trials: trials.map((trial) => ({ ...trial, number: trial.number + 1 })) }, /damaged: its trials do not fit/],
      [{ tasks: [], trials: [] }, /do not hold each task once/],
      [{ tasks: tasks.map((task) => ({ ...task, name: '../../x' })) }, /leads outside/],
    ];
    for (const [fields, message] of others) {
      const to = Scratch.folder();
      for (const run of [shardOf(1, 2), shardOf(2, 2, fields)])
        await writeCarried(to.project, run, `in/${run.id}.json`);
      await assert.rejects(mergeRuns(to.project, ['in']), message);
      assert.deepEqual(listRuns(to.project), []);
    }
  });

  it('refuses what is missing, damaged, newer or outside', async () => {
    const { from, to } = await carry(shardOf(2, 3));
    const text = to.read('in/shard-2.json');
    to.write({ cut: text.slice(0, -9), newer: text.replace('"version":1', '"version":2'), 'empty/a.txt': '' });
    const refused = {
      in: /Shards 1 and 3 of 3 are missing/,
      cut: /cut is damaged/,
      newer: /newer Misslog/,
      empty: /holds no run/,
      nope: /neither a file/,
    };
    for (const [name, message] of Object.entries(refused)) await assert.rejects(mergeRuns(to.project, [name]), message);
    symlinkSync(from.root, to.path('in/link'));
    await assert.rejects(mergeRuns(to.project, ['in']), /link that leads outside/);
  });

  it('masks secrets in a run that is carried, whatever the format of the key', async () => {
    const scratch = Scratch.folder();
    const said = 'password=hunter2222 and plainwords';
    const run = runOf({ a: 'F F' }, { agentCommand: said, agentName: said, notes: [said] }, ({ grades }) => ({
      grades: grades.map((grade) => ({ ...grade, detail: said })),
    }));
    for (const trial of run.trials) await writeTrial(scratch.project, run.id, trial, { transcript: said, diff: said });
    process.env.SOME_API_KEY = 'plainwords';
    const file = await writeCarried(scratch.project, run, 'out/').finally(() => delete process.env.SOME_API_KEY);
    assert.doesNotMatch(scratch.read(file), /hunter|plainwords/);
    assert.equal(scratch.read(file).split('password=[secret] and [secret]').length - 1, 9);
  });
});
