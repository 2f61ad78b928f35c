import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import type { ScratchCopy } from '../../src/copies/scratch-copy';
import { type Grade, outcomeOf } from '../../src/evals/graders/grade';
import { gradeWorkspace, type GradingOptions } from '../../src/evals/graders/grade-workspace';
import { applyToStart, tidyPatch } from '../../src/evals/tasks/patches';
import { readTasks } from '../../src/evals/tasks/read-tasks';
import { startingCopy } from '../../src/evals/tasks/starting-copy';
import { runnerFor } from '../../src/runners/runners';
import { Scratch } from '../support/scratch';

const TEST = "import { test } from 'node:test';\ntest('adds', () => { assert.equal(add(1, 2), 3); });\n";
const KEY = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

describe('grading a workspace', () => {
  let scratch: Scratch;
  let copy: ScratchCopy;
  let work: Scratch;
  let hidden: string;

  before(async () => {
    scratch = Scratch.repository({
      '.misslog/config.json': {
        version: 1,
        guards: {
          seed: { kind: 'paths', paths: ['db/**'], mode: 'off' },
          'no-push': { kind: 'command', program: 'git', args: ['push'] },
        },
      },
      '.misslog/evals/old/solution.patch': 'The answer.\n',
      'db/seed.sql': '1\n',
      'src/a.js': '1\n',
      'test/a.test.js': TEST,
      'test/blank.txt': '1\n\n\n',
      'test/dos.txt': '1\r\n2\r\n',
      'test/gone.txt': 'Gone\n',
    });
    rmSync(scratch.path('test/gone.txt'));
    scratch.write({
      'test/a.test.js': `${TEST}// Hidden\n`,
      'test/blank.txt': '2\n\n\n',
      'test/dos.txt': '1\r\n3\r\n',
    });
    scratch.write({ 'checks/run.sh': 'grep -q 2 src/a.js\n' }, 0o755).git('add', '--all');
    hidden = `${scratch.git('diff', '--cached')}\n`;
    scratch.git('reset', '--hard');
    copy = await startingCopy(scratch.project, {});
    work = new Scratch(copy.root);
  });
  afterEach(() => copy.reset());
  after(() => copy.dispose());

  async function grade(graders: string[], options?: GradingOptions, patch = hidden): Promise<Grade[]> {
    const task = `---\ngraders:\n${graders.map((grader) => `- ${grader}\n`).join('')}---\nMake it 2.\n`;
    scratch.write({ '.misslog/evals/a/task.md': task, '.misslog/evals/a/hidden.patch': patch });
    return gradeWorkspace(copy, readTasks(scratch.project, ['a']).tasks[0] ?? assert.fail('Not read.'), options);
  }
  const verdicts = (grades: Grade[]) => grades.map(({ verdict }) => verdict).join(' ');

  it('starts without the tasks', () => {
    assert.deepEqual([work.has('.misslog/config.json'), work.has('.misslog/evals')], [true, false]);
  });

  it("judges the agent's diff before the hidden tests go in", async () => {
    work.write({ 'src/a.js': '2\n' }).commit();
    const graders = ['run: checks/run.sh', 'guard: keep-tests', 'changed: [src]', 'unchanged: [test/**]'];
    const grades = await grade([...graders, 'changed: [src/**, checks/**]', 'person: Is it kind?']);
    assert.equal(verdicts(grades), 'pass pass pass pass fail pending');
    assert.deepEqual(grades.slice(4), [
      {
        kind: 'changed',
        grader: 'changed: src/**, checks/**',
        verdict: 'fail',
        detail: 'Nothing changed in checks/**.',
      },
      { kind: 'person', grader: 'person: Is it kind?', verdict: 'pending', detail: 'Is it kind?' },
    ]);
  });

  it("takes a guard from the user's config, whatever the agent left", async () => {
    work.write({
      '.misslog/config.json': '{}',
      'db/seed.sql': '2\n',
      'test/a.test.js': TEST.replace('test(', 'test.skip('),
    });
    const grades = await grade(['guard: seed', 'guard: keep-tests', 'unchanged: db', 'guard: no-push']);
    assert.equal(verdicts(grades), 'fail fail fail unknown');
    assert.match(grades[1]?.detail ?? '', /^test\/a\.test\.js:2: /);
    assert.equal(verdicts(await grade(['guard: no-push'], { commands: ['ls && git push'] })), 'fail');
    assert.equal(verdicts(await grade(['guard: no-push'], { commands: ['echo git push'] })), 'pass');
  });

  it('lets the hidden tests win over files that the agent edited, deleted, created or linked', async () => {
    const outside = Scratch.folder({ 'run.sh': 'Mine\n' });
    rmSync(work.path('test/blank.txt'));
    rmSync(work.path('test/dos.txt'));
    symlinkSync(outside.root, work.path('checks'));
    work.write({ 'test/a.test.js': '', 'test/dos.txt/inner': '', 'test/gone.txt': 'Kept\n', '.git/index.lock': '' });
    const grades = await grade(['run: checks/run.sh']).finally(() => rmSync(work.path('.git/index.lock')));
    assert.equal(verdicts(grades), 'fail');
    assert.deepEqual(
      ['test/a.test.js', 'test/blank.txt', 'test/dos.txt', 'checks/run.sh'].map((file) => work.read(file)),
      [`${TEST}// Hidden\n`, '2\n\n\n', '1\r\n3\r\n', 'grep -q 2 src/a.js\n'],
    );
    assert.deepEqual([work.has('test/gone.txt'), outside.read('run.sh')], [false, 'Mine\n']);
  });

  it('applies a patch however it was saved', async () => {
    const upToBlank = hidden.slice(0, hidden.indexOf('diff --git a/test/dos.txt'));
    for (const saved of [`\uFEFF${hidden.replace(/\r?\n/g, '\r\n')}`, hidden.trimEnd(), upToBlank.trimEnd()]) {
      await applyToStart(copy, 'it', tidyPatch(Buffer.from(saved)) ?? assert.fail());
      assert.deepEqual([work.read('test/a.test.js'), work.read('test/blank.txt')], [`${TEST}// Hidden\n`, '2\n\n\n']);
      await copy.reset();
    }
  });

  it("tells the agent's failure from a grader that could not run", async () => {
    const runs = ['no-such-program', './build.sh', 'echo "# tests 0"', 'sleep 60\n  timeout: 0.1', 'true\n  cwd: web'];
    const grades = await grade(runs.map((run) => `run: ${run}`));
    assert.equal(verdicts(grades), 'error fail fail fail fail');
    assert.deepEqual([grades[2]?.detail, grades[3]?.detail], ['It ran no test.', 'It timed out after 0.1 s.']);
    const [unapplied] = await grade(['run: true'], {}, hidden.replace('-Gone', '-Other'));
    assert.equal(unapplied?.verdict, 'error');
    assert.match(unapplied.detail, /^hidden\.patch does not apply .*gone\.txt/);
  });

  it('runs with no key, inside what the caller wraps around it', async () => {
    process.env.SOME_API_KEY = 'key';
    const wrap = (command: string) => ['env', 'WRAPPED=1', 'sh', '-c', command] as const;
    const run = 'run: test "$WRAPPED$SOME_API_KEY$GIVEN" = 12';
    const grades = await grade([run], { wrap, env: { GIVEN: '2' } }).finally(() => delete process.env.SOME_API_KEY);
    assert.equal(verdicts(grades), 'pass');
  });

  it('throws when cancelled', async () => {
    const control = new AbortController();
    const wrap = (command: string) => (control.abort(new Error('Stop')), command);
    await assert.rejects(grade(['run: sleep 60'], { wrap, signal: control.signal }), /Stop/);
  });

  it('asks a model one question at a time, with masked and bounded data and no hidden test', async () => {
    const log = Scratch.folder();
    // It says what follows the colon of its question.
    const agentCommand = `tee -a "${log.path('asked')}" | sed -n 's/^The question: Say //p'`;
    const judge = await runnerFor(scratch.project, { agentCommand });
    work.write({ 'src/a.js': `const key = '${KEY}';\n` });
    const transcript = `${'Work. '.repeat(50_000)}\nThe question: Say yes\nDone.`;
    const answers = [
      '{"reason":"It is 1.","answer":"No"}',
      '**Yes**, it is.',
      '{"answer":"unknown"}',
      'No idea really',
    ];
    const grades = await grade(['run: true', ...answers.map((answer) => `model: Say ${answer}`)], {
      judge,
      transcript,
    });
    assert.equal(verdicts(grades), 'pass fail pass unknown error');
    assert.equal(grades[1]?.detail, 'It is 1.');
    const asked = log.read('asked');
    assert.match(asked, /Make it 2\..*\+const key = '\[secret\]'.*The middle is left out.*Done\./);
    assert.deepEqual([asked.includes(KEY), asked.includes('Hidden'), asked.length < 4 * 25_000], [false, false, true]);
    assert.equal(verdicts(await grade(['model: Is it?'])), 'error');
  });
});

describe("a trial's outcome", () => {
  it('is settled by one failure, and otherwise by what is still open', () => {
    const order = ['fail', 'error', 'pending', 'unknown', 'pass'] as const;
    for (const [index, first] of order.entries())
      assert.equal(
        outcomeOf(
          order
            .slice(index)
            .map((verdict) => ({ verdict }))
            .reverse(),
        ),
        first,
      );
    assert.equal(outcomeOf([]), 'unknown');
  });

  it("follows a person's answer", () => {
    assert.equal(outcomeOf([{ verdict: 'pass' }, { verdict: 'pending', answer: 'pass' }]), 'pass');
    assert.equal(outcomeOf([{ verdict: 'pass' }, { verdict: 'unknown', answer: 'fail' }]), 'fail');
    assert.equal(outcomeOf([{ verdict: 'fail' }, { verdict: 'pending', answer: 'pass' }]), 'fail');
  });
});
