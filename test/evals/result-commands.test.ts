import assert from 'node:assert/strict';
import { resultMarkdown } from '../../src/evals/results/markdown';
import { agreementIn, answerQuestion, materialFor, queueOf } from '../../src/evals/results/queue';
import { summarise, type Summary } from '../../src/evals/results/summary';
import { listRuns, readRun } from '../../src/evals/runs/store';
import { readTasks } from '../../src/evals/tasks/read-tasks';
import { runOf, storeRun } from '../support/eval-runs';
import { Scratch } from '../support/scratch';

describe("a person's queue", () => {
  it('asks first what decides a trial, and tells neither the arm nor what the model said', async () => {
    const { project } = Scratch.repository({
      '.misslog/evals/cancel/task.md': '---\ngraders:\n  - person: Is it clear?\n---\nCancel a booking.\n',
    });
    await storeRun(
      project,
      runOf({ cancel: 'YNP WUE' }, { tasks: readTasks(project).tasks.map((task) => ({ ...task, misses: [] })) }),
    );
    const queue = queueOf(listRuns(project));
    assert.deepEqual(
      queue.map(({ isNeeded }) => isNeeded),
      [true, true, false, false],
    );
    const materials = queue.map(({ id }) => materialFor(project, id));
    assert.ok(
      materials.every(({ request, diff }) => request.startsWith('Cancel a booking.') && diff.includes('+cancel')),
    );
    assert.doesNotMatch(JSON.stringify([queue, materials]), /before|after|spoken|pass|fail/);

    await Promise.all(queue.map(({ id }) => answerQuestion(project, id, true)));
    const runs = listRuns(project);
    assert.deepEqual([queueOf(runs), agreementIn(runs)], [[], { agreed: 1, compared: 2 }]);
    const { arms, caveats } = summarise(readRun(project));
    assert.deepEqual([arms.before?.passed, arms.after?.passed, arms.after?.waiting], [3, 2, 0]);
    assert.match(caveats.join('\n'), /agreed with a person on 1 of 2 answers \(50%, interval 9–91%\)/);
    await assert.rejects(answerQuestion(project, 'nothing', true), /No trial has the question "nothing"/);
  });

  it('does not ask about a trial that another grader has failed', () => {
    const failed = { kind: 'run', grader: 'run: false', verdict: 'fail', detail: '' } as const;
    assert.deepEqual(queueOf([runOf({ cancel: 'W U' }, {}, ({ grades }) => ({ grades: [...grades, failed] }))]), []);
  });
});

describe('misslog eval report', () => {
  it('prints the result, ending with what it can say, and writes Markdown whose links lead to the files', async () => {
    const scratch = Scratch.repository();
    await storeRun(scratch.project, runOf({ cancel: 'PPFFFF PPPPPP' }));
    const [{ stdout }, json] = await Promise.all([
      scratch.misslog('eval', 'report'),
      scratch.json<Summary>('eval', 'report', '--out', 'docs/result.md'),
    ]);
    assert.match(stdout, /^cancel +before +2 of 6 \(10–70%\) +80% +0%$/m);
    assert.match(stdout, /"run: npm test" failed 4 of 6 in "before", and 0 of 6 in "after"/);
    assert.match(stdout, /What this can and cannot say(?:\n {2}- .*)+$/);
    assert.equal(json.arms.before?.passed, 2);
    const links = [...scratch.read('docs/result.md').matchAll(/\]\(<(.+?)>\)/g)];
    assert.equal(links.filter(([, href = '']) => scratch.has(`docs/${decodeURIComponent(href)}`)).length, 24);
  });

  it("keeps a task's name as text in Markdown", () => {
    const [{ project }, run] = [Scratch.folder(), runOf({ 'a|b\n<img> ![x](http://y)': 'F P' })];
    assert.ok(
      resultMarkdown(project, run, summarise(run), '.').includes(
        String.raw`| a\|b \<img\> !\[x\](http\://y) | before |`,
      ),
    );
  });
});
