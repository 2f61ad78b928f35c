import assert from 'node:assert/strict';
import { readTasks } from '../../src/evals/tasks/read-tasks';
import { standingsOf } from '../../src/evals/tasks/standing';
import { graderLabel } from '../../src/evals/tasks/task';
import { type Files, Scratch } from '../support/scratch';

const PATCH = 'diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+é\n';
const FULL = `---
misses: [#1, 2]
base: 0012e45 # before the fix
holdout: true
graders:
  - run: npm test
    cwd: web
    timeout: 20
  - guard: seed
  - changed: [src/**]
  - unchanged: [db/seed/**, *.{md,txt}]
  - model: Is it short?
  - person: Is it kind?
---

Cancel a booking.

---

Keep its row.
`;
const CONFIG = { version: 1, guards: { seed: { kind: 'paths', paths: ['db/**'], mode: 'off' }, bad: { kind: 'x' } } };

function read(files: Files, config: object = CONFIG) {
  const own = Object.entries(files).map(([file, content]) => [`.misslog/evals/${file}`, content] as const);
  return readTasks(Scratch.folder({ '.misslog/config.json': config, ...Object.fromEntries(own) }).project);
}

const taskWith = (matter: string) => `---\n${matter}\n---\nDo it.\n`;

describe('reading tasks', () => {
  it('reads every field', () => {
    const { tasks, problems } = read({ 'a/task.md': FULL });
    assert.deepEqual(problems, []);
    const [{ request, misses, base, holdout, graders, path } = assert.fail()] = tasks;
    assert.deepEqual(
      { request, misses, base, holdout, path },
      {
        request: 'Cancel a booking.\n\n---\n\nKeep its row.',
        misses: [1, 2],
        base: '0012e45',
        holdout: true,
        path: '.misslog/evals/a/task.md',
      },
    );
    assert.deepEqual(graders, [
      { kind: 'run', command: 'npm test', cwd: 'web', timeout: 20 },
      { kind: 'guard', id: 'seed', guard: { kind: 'paths', paths: ['db/**'], mode: 'block', fix: undefined } },
      { kind: 'changed', paths: ['src/**'] },
      { kind: 'unchanged', paths: ['db/seed/**', '*.{md,txt}'] },
      { kind: 'model', question: 'Is it short?' },
      { kind: 'person', question: 'Is it kind?' },
    ]);
  });

  for (const [typed, label = typed] of [
    ['run: true'],
    ['run: ! grep -r TODO src'],
    ['run: ! grep x src\n        # None is left', 'run: ! grep x src'],
    ['run: [ -f done ]'],
    ['run: grep -q "port: 80 # web" config.yml'],
    ['run: "./my tool" --all'],
    ['run: "npm test" # all of them', 'run: npm test'],
    ['run: npm test # all of them', 'run: npm test'],
    ['run: |\n      a\n      run: b', 'run: a run: b'],
    ['model: Is miss #3 met: no renames?'],
    ['model: Is it\n      short?', 'model: Is it short?'],
    ['changed: **/*.md'],
    ['changed: [**/*.md, !docs/**]', 'changed: **/*.md, !docs/**'],
    ['changed:\n      - **/*.md\n      - !docs/**', 'changed: **/*.md, !docs/**'],
    ['{ guard: keep-tests }', 'guard: keep-tests'],
  ] as [string, string?][]) {
    it(`reads ${JSON.stringify(typed)} as it was meant`, () => {
      const { tasks, problems } = read({ 'a/task.md': taskWith(`graders:\n  - ${typed}`) });
      assert.deepEqual([problems, tasks[0]?.graders.map(graderLabel)], [[], [label]]);
    });
  }

  for (const [text, line, message] of [
    ['Do it.', 1, /opens with front matter/],
    ['---\ngraders: []\n', 1, /no closing/],
    ['---\ngraders:\n  - run: a\n---\n\n', 4, /request is missing/],
    [taskWith('misses: 1'), 2, /"graders" must list at least one/],
    [taskWith('graders:\n  - run: a\n  - npm test'), 4, /one of run, .* but one is "npm test"/],
    [taskWith('graders:\n  - run: a\n    guard: seed'), 3, /must be one of/],
    [taskWith('graders:\n  - run:'), 3, /"run" must be a command, but it is empty/],
    [taskWith('graders:\n  - run: a\n    timeout: soon'), 4, /"timeout" must be a number/],
    [taskWith('graders:\n  - run: a\n    cwd: ../up'), 4, /"cwd" must be a folder inside/],
    [taskWith('graders:\n  - run: a\n    timout: 3'), 4, /takes no "timout"/],
    [taskWith('graders:\n  - guard: sed'), 3, /"guard" names "sed", and .* has no such guard/],
    [taskWith('graders:\n  - guard: bad'), 3, /cannot be read/],
    [taskWith('graders:\n  - changed: []'), 3, /"changed" must be a list of globs/],
    [taskWith('graders:\n  - run: a\nholdout: maybe'), 4, /"holdout" must be true or false/],
    [taskWith('graders:\n  - run: a\nmisses: [one]'), 4, /"misses" must be numbers/],
    [taskWith('graders:\n  - run: a\ngraders: b'), 4, /not valid YAML/],
  ] as const) {
    it(`names a broken task, and reads the next: ${message.source}`, () => {
      const { tasks, problems } = read({ 'a/task.md': text, 'b/task.md': FULL });
      assert.deepEqual(
        [tasks.map(({ name }) => name), problems.map((problem) => [problem.task, problem.path, problem.line])],
        [['b'], [['a', '.misslog/evals/a/task.md', line]]],
      );
      assert.match(problems[0]?.message ?? '', message);
    });
  }

  it('tells of a stray patch, of one that is no diff, and of an unknown field', () => {
    const { tasks, problems } = read({
      'a/hidden.patch': PATCH,
      'b/task.md': FULL,
      'b/solution.patch': 'Just do it.',
      'c/task.md': taskWith('graders: [{ run: a }]\nhold-out: true'),
      'notes/README.md': '',
    });
    assert.deepEqual(
      problems.map(({ path, severity }) => `${severity} ${path.slice(15)}`),
      ['error a/task.md', 'error b/solution.patch', 'warning c/task.md'],
    );
    assert.equal(tasks.length, 1);
  });

  it('gives one digest however the files were saved, and another for any change', () => {
    const digest = (task: string | Buffer, patch: string | Buffer, config?: object) =>
      read({ 'a/task.md': task, 'a/hidden.patch': patch }, config).tasks[0]?.digest ?? assert.fail('It was not read.');
    const ways = [
      (text: string) => text,
      (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      (text: string) => text.trimEnd(),
      (text: string) => text.replace(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
      (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    ];
    assert.equal(new Set(ways.map((save) => digest(save(FULL), save(PATCH)))).size, 1);
    const others = [
      digest(FULL, PATCH),
      digest(FULL.replace('Cancel', 'Move'), PATCH),
      digest(FULL.replace('0012e45', '12e45'), PATCH),
      digest(FULL.replace('20', '30'), PATCH),
      digest(FULL, PATCH.replace('é', 'è')),
      digest(FULL, PATCH, { version: 1, guards: { seed: { kind: 'paths', paths: ['data/**'] } } }),
    ];
    assert.equal(new Set(others).size, others.length);
  });
});

describe("a task's standing", () => {
  it('flags what nobody passes and marks what always passes, given enough trials', () => {
    const tallies = Object.entries({ never: [0, 0], always: [3, 3], some: [0, 3], new: [3], once: [1] }).flatMap(
      ([name, runs]) => runs.map((passed) => ({ name, passed, trials: 3 })),
    );
    assert.deepEqual(
      standingsOf(tallies).map(({ standing, passed, trials }) => `${standing} ${passed}/${trials}`),
      ['nobody-passes 0/6', 'regression 6/6', 'mixed 3/6', 'too-early 3/3', 'mixed 1/3'],
    );
  });
});
