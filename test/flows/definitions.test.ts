import assert from 'node:assert/strict';
import { listFlows, readFlow } from '../../src/flows/definitions/find-flows';
import type { LoopStep } from '../../src/flows/definitions/loop-schema';
import { type Files, Scratch } from '../support/scratch';

const KIT = '.github/harness/loops';
const LOOP = { kind: 'convergence', maxIterations: 2, checks: [{ name: 'tests', run: '{{commands.test}}' }] };
const VALUES = { commands: { test: 'make test', lint: 'make lint', _note: 'Ours.' } };

const stepIn = (scratch: Scratch, name: string) => readFlow(scratch.project, name).steps[0] as LoopStep;
const commandsOf = (files: Files, name: string) => stepIn(Scratch.folder(files), name).checks.map(({ run }) => run);

describe('reading a loop', () => {
  it("fills harness-kit's tokens in every field, and ignores what it does not know", () => {
    const loop = {
      kind: 'experiment',
      maxIterations: '{{ limits.rounds }}',
      metric: { run: '{{commands.size}} -f {{.Size}}', extract: '(\\d+)', direction: 'minimize' },
      target: ['{{file}}'],
      guardrails: ['Edit only {{file}}.'],
      _note: '{{nothing}}',
      owner: '{{nobody}}',
    };
    const values = { limits: { rounds: 7 }, file: 'src/$&.ts', commands: { size: { command: 'size {{file}}' } } };
    const text = `\uFEFF${JSON.stringify(loop, null, 2).replaceAll('\n', '\r\n')}`;
    const step = stepIn(Scratch.folder({ [`${KIT}/small.json`]: text, 'harness.config.json': values }), 'small');
    assert.ok(step.kind === 'experiment');
    assert.deepEqual(
      [step.id, step.maxIterations, step.metric.run, step.target, step.guardrails],
      ['small', 7, 'size {{file}} -f {{.Size}}', ['src/$&.ts'], ['Edit only src/$&.ts.']],
    );
  });

  it("takes a check of the config's by its name", () => {
    const scratch = Scratch.folder({
      '.misslog/config.json': { checks: { types: { run: 'tsc', cwd: 'web', timeout: 5, fix: 'No casts.' } } },
      '.misslog/loops/own.json': { maxIterations: 2, checks: ['types'] },
    });
    assert.deepEqual(stepIn(scratch, 'own').checks, [
      { name: 'types', run: 'tsc', cwd: 'web', timeoutMs: 5000, fix: 'No casts.' },
    ]);
  });

  const REFUSED: [object | string, RegExp][] = [
    [
      LOOP,
      /bad\.json:7: "checks\[0\]\.run" holds \{\{commands\.test\}\}, but "commands\.test" is not set in harness\.config\.json/,
    ],
    [{ ...LOOP, checks: [{ name: 'a', run: '{{constructor}}' }] }, /"constructor" is not set/],
    [{ ...LOOP, maxIterations: 0 }, /bad\.json:3: "maxIterations" must be at least 1/],
    [{ ...LOOP, checks: [] }, /"checks" must not be empty/],
    [{ ...LOOP, checks: ['types'] }, /"checks\[0\]" names the check "types", but \.misslog\/config\.json has none/],
    [{ ...LOOP, kind: 'spiral' }, /"kind" must be "convergence", "workflow" or "experiment"/],
    [{ kind: 'workflow', maxIterations: 1 }, /"rubric" must be a list/],
    [{ ...LOOP, instructions: ['../secret'] }, /"instructions\[0\]" must be a path inside the repository/],
    ['{\n"kind" 1}', /bad\.json:2: This is not valid JSON/],
    ['[]', /must be a JSON object/],
  ];
  for (const [definition, message] of REFUSED) {
    it(`refuses with ${message.source.replaceAll('\\', '')}`, () => {
      assert.throws(() => readFlow(Scratch.folder({ [`${KIT}/bad.json`]: definition }).project, 'bad'), { message });
    });
  }

  it("follows harness-kit's variables", () => {
    const scratch = Scratch.repository({
      [`web/${KIT}/fix.json`]: LOOP,
      'web/harness.config.json': VALUES,
      'other.json': { commands: { test: 'other' } },
    });
    process.env.HARNESS_REPO_ROOT = scratch.path('web');
    assert.deepEqual(
      stepIn(scratch, 'fix').checks.map(({ run, cwd }) => [run, cwd]),
      [['make test', 'web']],
    );
    process.env.HARNESS_CONFIG_PATH = scratch.path('other.json');
    assert.equal(stepIn(scratch, 'fix').checks[0]?.run, 'other');
    process.env.HARNESS_CONFIG_STRICT = '1';
    assert.throws(() => stepIn(scratch, 'fix'), /other\.json: "project\.name" is missing/);
  });

  it("lists ours before the kit's before the built-in, with what is wrong, and without templates", () => {
    const { project } = Scratch.folder({
      '.misslog/loops/test-fix.json': LOOP,
      [`${KIT}/test-fix.json`]: LOOP,
      [`${KIT}/build-fix.json`]: '{',
      [`${KIT}/_template.json`]: LOOP,
      'harness.config.json': VALUES,
    });
    assert.deepEqual(
      listFlows(project)
        .slice(0, 2)
        .map(({ name, origin, problems }) => [name, origin, problems.length]),
      [
        ['test-fix', 'project', 0],
        ['build-fix', 'kit', 1],
      ],
    );
    assert.equal(listFlows(project).filter(({ name }) => /^(?:test-fix|_)/.test(name)).length, 1);
    assert.equal(readFlow(project, '_template').origin, 'kit');
    assert.throws(() => readFlow(project, 'nope'), /no loop or flow called "nope"\. There are test-fix, build-fix/);
  });

  it("finds a built-in's commands in the config, or harness.config.json, or the project", () => {
    const own = { 'package.json': { scripts: { test: 'mocha', build: 'vite build' } } };
    const kit = { ...own, 'harness.config.json': VALUES };
    const config = { ...kit, '.misslog/config.json': { checks: { types: { run: 'tsc' }, all: { run: 'pytest -q' } } } };
    assert.deepEqual(
      [config, kit, own].map((files) => [...commandsOf(files, 'build-fix'), ...commandsOf(files, 'test-fix')]),
      [
        ['tsc', 'pytest -q'],
        ['make lint', 'make test'],
        ['npm run build', 'npm test'],
      ],
    );
    for (const name of ['review-fix', 'feature-cycle', 'ci-green'])
      assert.deepEqual(commandsOf(config, name), ['tsc', 'pytest -q']);
    assert.throws(() => commandsOf({}, 'test-fix'), /test-fix found no test command/);
  });
});
