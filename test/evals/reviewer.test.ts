import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import { applyPlan } from '../../src/changes/journal';
import { resultMarkdown } from '../../src/evals/results/markdown';
import { summarise } from '../../src/evals/results/summary';
import { planReview } from '../../src/evals/reviewer/new-review';
import type { Scores } from '../../src/evals/reviewer/scores';
import { namesAskedFor, readTasks } from '../../src/evals/tasks/read-tasks';
import { validateTasks } from '../../src/evals/validate';
import { Scratch } from '../support/scratch';
import * as running from './running';

const TASK = 'review-the-layers';
const FOLDER = `.misslog/evals/${TASK}`;

/** Good, unless its harness tells it to be noisy or blind. It keeps all that it could learn about its case. */
const REVIEWER = `prompt=$(cat)
{ printf '%s\\n' "$prompt"; pwd; env; git log --all; git status; find . -not -path './.git/objects/*'; } >> "$SEEN"
if grep -q blind AGENTS.md; then echo 'No issues found.'
elif grep -q noisy AGENTS.md; then git diff --name-only | sed 's/.*/- & could be clearer/'
elif grep -q /api/ src/store/store.js; then echo '- [P1] src/store/store.js:3 imports the API, against AGENTS.md'
elif grep -q 'room !== booking' src/api/bookings.js; then echo 'major: bookings.js:30 looks at the other rooms'
else echo '{"findings": []}'; fi
`;

function example(): Scratch {
  const scratch = Scratch.repository();
  const filter = (file: string) => path.basename(file) !== 'node_modules';
  cpSync(path.join(REPOSITORY, 'examples/meeting-rooms'), scratch.root, { recursive: true, filter });
  return scratch.commit();
}

async function validated({ project }: Scratch, ...names: string[]): Promise<string[]> {
  const results = await validateTasks(project, readTasks(project, names));
  return results.map(({ name, ok, proven, reason }) => `${name} ${proven ? 'proven' : ok ? 'ok' : reason}`);
}

describe('a review task', () => {
  it('is four tasks, which run only when asked for', () => {
    const { project } = example();
    const names = (...asked: readonly string[]) => readTasks(project, asked).tasks.map(({ name }) => name);
    assert.deepEqual(names(), ['cancel-a-booking', 'filter-by-date', 'mend-a-slow-property-test']);
    const cases = ['breach', 'bug', 'look-alike', 'unrelated'].map((name) => `${TASK}/${name}`);
    assert.deepEqual(names(...namesAskedFor(project, [], true)), cases);
    assert.deepEqual(names(`${TASK}/bug`), [`${TASK}/bug`]);
    assert.throws(() => names('filter-by-date/bug'), /has no task/);
    for (const name of names()) rmSync(path.join(project.root, '.misslog/evals', name), { recursive: true });
    assert.deepEqual(names(), cases);
  });

  it('names what is wrong with its files', () => {
    const scratch = example().write({
      [`${FOLDER}/task.md`]: '---\r\nreview:\r\n\tguard: nope\r\n\trul: x\r\n---\r\n',
    });
    rmSync(scratch.path(`${FOLDER}/bug.patch`));
    const { tasks, problems } = readTasks(scratch.project, [TASK]);
    assert.deepEqual(tasks, []);
    const messages = problems.map(({ line, message }) => `${line}: ${message}`).join('\n');
    assert.match(
      messages,
      /4: "review" takes no "rul"[^]*"rule" must be[^]*3: "guard" names "nope"[^]*needs a bug\.patch/,
    );
    assert.deepEqual(readTasks(scratch.project).problems, []);
  });

  it('is valid only where its patches apply, and its guard catches the breach alone', async () => {
    const scratch = example();
    assert.deepEqual(
      (await validated(scratch, TASK)).map((row) => row.split(' ')[1]),
      Array(4).fill('proven'),
    );
    const [breach, lookAlike] = [`${FOLDER}/breach.patch`, `${FOLDER}/look-alike.patch`];
    scratch.write({ [breach]: scratch.read(lookAlike), [lookAlike]: scratch.read(breach) });
    scratch.edit(`${FOLDER}/bug.patch`, (text) => text.replace('-  if', '-  when'));
    scratch.edit(`${FOLDER}/unrelated.patch`, (text) => text.replace('* HOUR_MS;', '$& // planted'));
    assert.match(
      (await validated(scratch, TASK)).join('\n'),
      /breach It gets past.*\n.*bug.patch does not apply.*\n.*look-alike It should keep the rule.*\n.*says "planted"/,
    );
  });

  it('is drafted from a guard, or from a rule alone', async () => {
    const scratch = example();
    const { project } = scratch;
    const { name, plan } = await planReview(project, { guard: 'layers', source: 'AGENTS.md' });
    await applyPlan(project, plan);
    assert.deepEqual(
      (await validated(scratch, name)).map((row) => row.split(' ')[1]),
      Array(4).fill('proven'),
    );
    const { missing } = await planReview(project, { rule: 'Pass values: as "?"' });
    assert.match(missing.join('\n'), /^Add breach\.patch.*\nAdd look-alike\.patch.*\nMake the drafted/);
    await assert.rejects(planReview(project, { guard: 'nope' }), /has no such guard/);
    await assert.rejects(planReview(project, { rule: 'x', source: '../x' }), /--source takes a file/);
  });
});

describe('a run of reviewers', () => {
  const tallies = (scores?: Scores) =>
    [scores?.coverage, scores?.restraint, scores?.retention, scores?.actionability]
      .map((score) => `${score?.passed}/${score?.trials}`)
      .join(' ');

  it('tells a good one from a noisy and a blind one, none of which learns its case', async function () {
    this.timeout(120_000);
    const scratch = example().write({ '~/reviewer.sh': REVIEWER });
    const { project } = scratch;
    const agentCommand = `SEEN='${scratch.path('~/seen')}' sh '${scratch.path('~/reviewer.sh')}'`;
    const runWith = async (steering: string, tasks: string[]) => {
      scratch.write({ 'AGENTS.md': steering });
      return running.run(scratch, { tasks, agentCommand });
    };

    const run = await runWith('Be noisy.', [TASK]);
    const summary = summarise(run);
    assert.equal(tallies(summary.reviewer?.before), '1/1 2/2 1/1 1/1');
    assert.equal(tallies(summary.reviewer?.after), '1/1 0/2 1/1 0/1');
    assert.match(resultMarkdown(project, run, summary), /\| Restraint.* \| 2 of 2 \(34–100%\) \| 0 of 2 \(0–66%\) \|/);

    scratch.write({ 'AGENTS.md': 'Be blind.' }).commit();
    const blind = summarise(
      await runWith(
        'Be blind.',
        ['breach', 'bug', 'unrelated'].map((name) => `${TASK}/${name}`),
      ),
    );
    assert.equal(tallies(blind.reviewer?.after), '0/1 1/1 0/1 0/0');

    const seen = scratch.read('~/seen');
    assert.match(seen, /^\+import \{ showUsage/m);
    assert.doesNotMatch(seen, /breach|look-alike|unrelated|bug\.patch|\/bug\b|review-the/);
  });
});
