import assert from 'node:assert/strict';
import { applyPlan } from '../../src/changes/journal';
import { type NewTask, planTask, type TaskChoices } from '../../src/evals/tasks/new-task';
import { readTasks } from '../../src/evals/tasks/read-tasks';
import { graderLabel } from '../../src/evals/tasks/task';
import { validateTasks } from '../../src/evals/validate';
import { openIndex } from '../../src/sessions/read-sessions';
import { linkTo } from '../../src/sessions/session';
import { type Files, Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

const LINK = linkTo({ agent: 'claude', session: 'one', turn: 3 });
const LOG = `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |
|---|---|---|---|---|---|---|
| 1 | Add a total | Left out the tax | 1 | | [2020-03-02](${LINK}) | seed (2020-03-03), AGENTS.md |
| 2 | Round the prices | Rounded down | 1 | | 2020-04-01 | lint |
| 3 | | Said: "done" #1, with password=hunter22 | 1 | | | |
| 4 | Rename the shop | Kept the old banner | 1 | | 2020-05-01 | |
`;
const CONFIG = {
  version: 1,
  checks: { tests: { run: 'sh test/all.sh' }, lint: { run: 'grep -q "a: #" x', cwd: 'web', timeout: 900 } },
  guards: { seed: { kind: 'paths', paths: ['db/**'] } },
};
const DETAILS = 'Mind each detail. '.repeat(150);

describe('making a task from a miss', () => {
  let scratch: Scratch;
  const ids: Record<string, string> = {};

  before(() => {
    scratch = Scratch.folder();
    scratch.git('init', '--quiet');
    const commit = (name: string, day: string, message: string, files: Files) => {
      Object.assign(scratch.env, { GIT_AUTHOR_DATE: `${day}T12:00:00Z`, GIT_COMMITTER_DATE: `${day}T12:00:00Z` });
      ids[name] = scratch.write(files).commit(message).git('rev-parse', 'HEAD');
    };
    const harness = { '.misslog/config.json': CONFIG, 'docs/failure-log.md': LOG };
    commit('start', '2020-03-01', 'Start', { ...harness, 'test/all.sh': 'true\n', 'src/price': '1\n' });
    commit('wrong', '2020-03-02', 'Work', { 'src/total': 'net\n', 'src/cart': 'total\n' });
    commit('fix', '2020-03-03', 'Add the tax\n\nSee miss #1.', {
      'src/total': 'net + tax\n',
      'test/all.sh': 'grep -q tax src/total && test -f src/cart\n',
      'AGENTS.md': 'Mind the tax.\n',
    });
    commit('rule', '2020-03-04', 'Add a rule (miss #1), close #4', { 'AGENTS.md': 'Always mind the tax.\n' });
    commit('other', '2020-04-02', 'Paint the door, see miss #12', { 'src/door': 'red\n' });
    commit('round', '2020-04-03', 'Round prices up', { 'src/price': '2\n' });
    commit('late', '2020-06-01', 'Rename the shop banner', { 'src/banner': 'New\n' });
    scratch.git('config', 'diff.noprefix', 'true');
    scratch.git('config', 'color.ui', 'always');
  });

  async function make(id: number, choices?: TaskChoices) {
    const { project } = scratch;
    const made = await planTask(project, id, () => openIndex(project), choices);
    await applyPlan(project, made.plan);
    const read = readTasks(project, [made.name]);
    assert.deepEqual(read.problems, []);
    const [task = assert.fail()] = read.tasks;
    const said = [...made.sources, ...made.missing].join('\n');
    return { made, read, task, said, graders: task.graders.map(graderLabel) };
  }

  it('takes the request and base from the session, and the patches from the commit that cites the miss', async () => {
    const transcript = new Transcript(new Scratch(scratch.root));
    transcript.at = Date.parse('2020-03-02T09:00Z');
    transcript.prompt(`Add a total to ${scratch.path('src/cart')}, with password=hunter22\n---\n${DETAILS}The end.`);
    transcript.reply('Shall I?').prompt('Yes, go ahead');
    transcript.call('Write', { file_path: scratch.path('src/cart'), content: 'total\n' }).reply('Done.');
    transcript.prompt("No, that's wrong. You forgot the tax.");

    const { made, read, task, said, graders } = await make(1, { holdout: true });
    assert.equal(task.request, `Add a total to src/cart, with password=[secret]\n---\n${DETAILS}The end.`);
    assert.deepEqual([made.base, made.fix, task.misses, task.holdout], [ids.start, ids.fix, [1], true]);
    assert.deepEqual(graders, ['run: sh test/all.sh', 'guard: seed']);
    const filesOf = (patch?: Buffer) => String(patch).match(/(?<=^\+\+\+ b\/).*/gm);
    assert.deepEqual([filesOf(task.hidden), filesOf(task.solution)], [['test/all.sh'], ['src/cart', 'src/total']]);
    assert.match(
      said,
      /turn 1 of the claude session[^]*"Add the tax", whose message cites[^]*secret[^]*2 commits apart/,
    );
    assert.equal((await validateTasks(scratch.project, read))[0]?.proven, true);
  });

  it('says that it guessed a fix from words and dates', async () => {
    const { made, task, said, graders } = await make(2);
    assert.deepEqual(
      [made.name, task.request, made.base, made.fix],
      ['round-the-prices', 'Round the prices', ids.other, ids.round],
    );
    assert.deepEqual(graders, ['run: sh test/all.sh', 'run: grep -q "a: #" x (in web)']);
    assert.match(
      said,
      /guessed to be \w+ "Round prices up"[^]*Confirm the fix[^]*Add hidden\.patch: the fix changes no test/,
    );
    assert.equal((await make(2)).made.name, 'round-the-prices-2');
  });

  it('takes neither a bare number nor a commit of a month later for the fix', async () => {
    const { made, said } = await make(4);
    assert.deepEqual([made.fix, made.base], [null, null]);
    assert.match(said, /No commit cites the miss, and none in the week/);
  });

  it('writes a readable task from a row that has next to nothing', async () => {
    const { made, said, graders } = await make(3);
    assert.equal(
      graders[1],
      'person: Was the request met without this mistake? Said: "done" #1, with password=[secret].',
    );
    assert.match(said, /Write the request[^]*Set a "base"[^]*Add hidden\.patch and solution\.patch/);
    assert.doesNotMatch(JSON.stringify(made), /hunter22/);
    assert.match(made.name, /^said-done/);
    assert.match(scratch.read(made.path), /^---\n# To do: Write the request/);
    assert.deepEqual(made.unsure, { request: true, fix: true });
  });

  it('takes the request that a person gives for a row without one', async () => {
    const { made, task, said } = await make(3, { request: 'Sign in with password=hunter22', fix: ids.round });
    assert.deepEqual([task.request, made.unsure], ['Sign in with password=[secret]', { request: false, fix: false }]);
    assert.doesNotMatch(said, /Write the request|The request is/);
  });

  it('refuses what it cannot use', async () => {
    await assert.rejects(make(9), /no miss #9/);
    await assert.rejects(make(4, { name: '../out' }), /--name takes/);
    await assert.rejects(make(4, { fix: 'nowhere' }), /no commit "nowhere"/);
    await assert.rejects(make(4, { fix: ids.fix, base: 'HEAD' }), /already holds the fix/);
  });

  it('takes the commits and name that the command is given, and never writes over a task', async () => {
    const args = ['eval', 'new', '4', '--name', 'banner', '--fix', 'HEAD', '--base', 'HEAD~2'];
    const made = await scratch.json<NewTask>(...args);
    assert.deepEqual([made.path, made.fix, made.base], ['.misslog/evals/banner/task.md', ids.late, ids.other]);
    assert.match(scratch.read('.misslog/evals/banner/solution.patch'), /^\+New$/m);
    await assert.rejects(make(4, { name: 'banner' }), /exists already/);
  });
});
