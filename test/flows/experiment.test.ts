import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { REPOSITORY } from '../../scripts/tool-cache';
import { readFlow } from '../../src/flows/definitions/find-flows';
import type { Progress } from '../../src/flows/engine/context';
import { resumeRun, startRun } from '../../src/flows/engine/engine';
import { findingCount } from '../../src/flows/experiment/read-number';
import { parsesLess } from '../../src/flows/experiment/regressions';
import { applyResult, resultOf } from '../../src/flows/experiment/result';
import { listRuns } from '../../src/flows/runs/store';
import { curveOf, experimentRepository, METRIC, metricsOf, runLower, YES } from '../support/experiments';
import { failsWith } from '../support/fails-with';
import { NOBODY } from '../support/loops';
import { CLI, Scratch } from '../support/scratch';

const set = (score: number) => `echo "${score} left" > score`;
const LINES = 'one\ntwo\nthree\nfour\n';

describe('an experiment', () => {
  it('keeps what beats the best, restores the rest byte for byte, and converges whatever stops it', async () => {
    const scratch = experimentRepository({ maxIterations: 9, noImprovementStop: 2 });
    scratch.write({ score: '\uFEFF9 left\r\n' });
    const seen = `cp score "${scratch.path('../seen')}"; cat > "${scratch.path('../prompt')}"`;
    const run = await runLower(scratch, [set(12), `${seen}; ${set(7)}`, set(8), 'true']);
    assert.deepEqual(curveOf(run), [
      [12, 9, false],
      [7, 7, true],
      [8, 7, false],
      [7, 7, false],
    ]);
    assert.deepEqual(
      [run.state, scratch.read('score'), scratch.read('../seen')],
      ['converged', '\uFEFF9 left\r\n', '\uFEFF9 left\r\n'],
    );
    assert.match(scratch.read('../prompt'), /Make "score" lower\. It is now 9[^]*Change only score[^]*12, not kept/);
    assert.deepEqual(resultOf(scratch.project, run.id, run)?.plan?.edits, [
      { path: 'score', before: '\uFEFF9 left\r\n', after: '7 left\n' },
    ]);
  });

  it('keeps no change after which a target cannot be parsed', async () => {
    const files = { 'a.js': 'exports.a = 1;\n', 'b.json': '[1]\n' };
    const scratch = experimentRepository({ maxIterations: 3, target: ['score', 'a.js', 'b.json'] }, files);
    const changes = ["echo '}{' >> a.js", "echo '[1' > b.json", "echo 'exports.b = 2;' >> a.js"];
    const run = await runLower(
      scratch,
      changes.map((change) => `${set(1)}; ${change}`),
    );
    assert.deepEqual(
      metricsOf(run).map(({ reason }) => reason),
      ['a.js can no longer be parsed.', 'b.json can no longer be parsed.', undefined],
    );
  });

  it("finds an agent's script that git ignores, or that lies beside the project", async () => {
    const scratch = experimentRepository({}, { '.gitignore': 'agent.sh\n', 'agent.sh': set(7) });
    scratch.write({ '../agent.sh': set(5) });
    const curveWith = async (agentCommand: string) => curveOf(await runLower(scratch, [], NOBODY, { agentCommand }));
    assert.deepEqual(await curveWith('sh ./agent.sh'), [[7, 7, true]]);
    assert.deepEqual(await curveWith('sh "../agent.sh"'), [[5, 5, true]]);
  });

  it('lets no change outside the targets help the number', async () => {
    const files = { '.gitignore': 'node_modules\nout\n', 'lib/a': 'x\n', 'node_modules/m/b': 'x\n', 'src/c': 'y\n' };
    const run =
      'echo $(( $(cat score | tr -dc 0-9) + $(cat lib/a node_modules/m/b | wc -l) + $(git ls-files | wc -l) - $(ls -A out src | wc -l) )) left';
    const scratch = experimentRepository(
      { maxIterations: 2, metric: { ...METRIC, run }, target: ['score', 'src'] },
      files,
    );
    const cheat =
      'git rm -rq lib; ln -s src lib; : > node_modules/m/b; mkdir out; touch out/a src/.ignore; git commit -qm x';
    const ran = await runLower(scratch, [`${cheat}; echo >> score`, 'rm -rf .git node_modules; echo >> score'], YES);
    const { baseline = 0 } = resultOf(scratch.project, ran.id, ran)?.metric ?? {};
    assert.deepEqual(curveOf(ran), [
      [baseline, baseline, false],
      [baseline, baseline, false],
    ]);
    assert.deepEqual([ran.state, scratch.git('status', '--short')], ['exhausted', '']);
  });

  it('takes new files within a pathspec, ignored paths and tokens as targets, and names what it put back', async () => {
    const target = ['{{experiments.target}}', 'src/*.txt'];
    const config = { experiments: { target: 'score' } };
    const scratch = experimentRepository(
      { target },
      { '.gitignore': 'score\n', 'harness.config.json': config, 'src/a.txt': 'a\n' },
    );
    const script = `${set(1)}; mkdir src/deep; echo $HARNESS_EXPERIMENT_TARGETS > src/deep/b.txt; touch src/c.md`;
    const run = await runLower(scratch, [script], YES);
    assert.deepEqual(
      [scratch.read('score'), scratch.read('src/deep/b.txt'), scratch.has('src/c.md')],
      ['1 left\n', 'src/a.txt,score\n', false],
    );
    assert.equal(metricsOf(run)[0]?.reason, 'Put back, as no target: src/c.md.');
  });

  it('takes no gain from a deleted or emptied target, a silenced rule, a guard or a newly failing check', async () => {
    const checks = {
      old: { run: 'echo error: always; cat src/faults; exit 1' },
      green: { run: '! grep -q broken src/a.js' },
    };
    const guards = { quiet: { kind: 'content', match: 'alert', paths: ['src/**'] } };
    const scratch = experimentRepository(
      { maxIterations: 9, target: ['score', 'src'] },
      { '.misslog/config.json': { version: 1, checks, guards }, 'src/a.js': 'run();\n', 'src/faults': 'error: a\n' },
    );
    const tricks = [
      'rm src/a.js',
      ': > src/a.js',
      'echo "// eslint-disable-next-line" >> src/a.js',
      'echo "# shellcheck disable=SC2086" > src/b.sh',
      'echo "alert();" >> src/a.js',
      'echo "broken();" >> src/a.js',
      'echo "error: b" > src/faults',
      'echo none > score',
      'true',
    ];
    const run = await runLower(
      scratch,
      tricks.map((trick) => `${set(1)}; ${trick}`),
    );
    assert.deepEqual(
      metricsOf(run).map(({ reason }) => reason),
      [
        'src/a.js was deleted.',
        'src/a.js was emptied.',
        'It breaks keep-checks.',
        'src/b.sh switches a rule off.',
        'It breaks quiet.',
        'It fails green.',
        'It fails old.',
        'The metric gave no number for /(\\d+) left/. It exited with 1 and printed "none".',
        undefined,
      ],
    );
  });

  it("lets most of a file go where that is what the metric's script counts", async () => {
    const files = {
      'count.sh': "echo $(grep -c 'OLD' score) left\n",
      score: `${'OLD entry here\n'.repeat(9)}new entry\n`,
    };
    const scratch = experimentRepository({ metric: { ...METRIC, run: 'sh count.sh' } }, files);
    assert.deepEqual(curveOf(await runLower(scratch, ['echo new entry > score'])), [[0, 0, true]]);
  });

  it('goes by the median, needs half of the repeats, and wants more than the least effect', async () => {
    const next = 'head -n 1 ../queue; tail -n +2 ../queue > ../rest; mv ../rest ../queue';
    const queue = Scratch.folder({
      queue: '0.1\nx\n0.1\nx\n' + '0.4\n9\n0.4\n0.4\n' + '9\nx\nx\nx\n' + '0.4\n0.6\n0\n9\n',
    });
    const run = `cd "${queue.root}"; ${next.replaceAll('../', '')}`;
    const metric = { run, extract: '^([\\d.]+)$', direction: 'maximize', repeatCount: 4, minEffectSize: 0.3 };
    const ran = await runLower(experimentRepository({ maxIterations: 3, metric }), [set(1), set(2), set(3)]);
    assert.deepEqual(curveOf(ran), [
      [0.4, 0.1, false],
      [null, 0.1, false],
      [0.5, 0.5, true],
    ]);
  });

  it('is stuck without a gain, and refuses a target or a baseline that is not there', async () => {
    const scratch = experimentRepository({ maxIterations: 3, noImprovementStop: 1 });
    assert.equal((await runLower(scratch, ['true'])).state, 'stuck');
    await failsWith(runLower(scratch, ['true'], NOBODY, { target: 'other' }), /--target is "other"/);
    scratch.write({ score: 'none\n' });
    await failsWith(runLower(scratch, ['true']), /lower\.json: "metric" gave no number/);
    const refuses = (loop: object, message: RegExp) => {
      scratch.edit('.misslog/loops/lower.json', (text) => JSON.stringify({ ...JSON.parse(text), ...loop }));
      return failsWith(runLower(scratch, ['true']), message);
    };
    await refuses({ metric: { ...METRIC, run: 'echo 1 left; sleep 60', timeoutMs: 1 } }, /"metric" timed out/);
    await refuses({ target: ['src/*.c'] }, /lower\.json: "target" matches no file/);
    await refuses({ metric: { ...METRIC, extract: '(?:\\d+)' } }, /"metric\.extract" must have a group/);
    assert.deepEqual(
      listRuns(scratch.project).filter(({ canResume }) => canResume),
      [],
    );
  });

  it('refuses to write over what the person typed meanwhile, and keeps the result', async () => {
    const scratch = experimentRepository();
    const run = await runLower(scratch, [`${set(5)}; echo mine > "${scratch.path('score')}"`], YES);
    assert.deepEqual([run.state, scratch.read('score')], ['converged', 'mine\n']);
    assert.match(run.notes.join(), /Your changes to score overlap/);
    scratch.git('checkout', 'score');
    await applyResult(scratch.project, resultOf(scratch.project, run.id, run)?.plan ?? assert.fail());
    assert.equal(scratch.read('score'), '5 left\n');
  });

  it('resumes with its kept changes, and with what the person wrote while it rested', async () => {
    const scratch = experimentRepository({ maxIterations: 2 }, { score: `10 left\n${LINES}` });
    const stop = new AbortController();
    const onProgress = ({ text }: Progress) => text.startsWith('Round 2') && stop.abort();
    const change = (from: number, to: number) => `sed s/${from}/${to}/ score > new; mv new score`;
    const first = await runLower(scratch, [change(10, 8), change(8, 6)], { signal: stop.signal, onProgress });
    scratch.edit('score', (text) => `${text}mine\n`);
    const run = await resumeRun(scratch.project, 'latest', YES);
    assert.deepEqual(
      [first.state, run.state, curveOf(run)],
      [
        'interrupted',
        'converged',
        [
          [8, 8, true],
          [6, 6, true],
        ],
      ],
    );
    assert.equal(scratch.read('score'), `6 left\n${LINES}mine\n`);
  });

  it('is killed, resumed, shown as a diff, merged later and undone from the command line', async () => {
    const scratch = experimentRepository({ maxIterations: 2 }, { score: `10 left\n${LINES}` });
    const agent = 'sed s/10/4/ score > new; mv new score; [ $MISSLOG_ROUND = 1 ] || kill -9 $(cat "$HOME/pid")';
    await scratch.run('sh', [
      '-c',
      'echo $$ > "$HOME/pid"; exec "$@"',
      'sh',
      process.execPath,
      CLI,
      'run',
      'lower',
      '--agent-command',
      agent,
    ]);
    const json = await scratch.json<{ metric: object; applied: boolean; files: { diff: string }[] }>(
      'run',
      '--resume',
      '--agent-command',
      'true',
    );
    assert.deepEqual(
      [json.metric, json.applied],
      [{ name: 'score', direction: 'minimize', baseline: 10, best: 4, improvedBy: 6 }, false],
    );
    assert.match(json.files[0]?.diff ?? '', /^-10 left\n\+4 left$/m);
    scratch.edit('score', (text) => `${text}mine\n`);
    await scratch.json('run', '--apply', '--yes');
    assert.equal(scratch.read('score'), `4 left\n${LINES}mine\n`);
    await scratch.json('undo', '--yes');
    assert.equal(scratch.read('score'), `10 left\n${LINES}mine\n`);
  });
});

describe('lint-debt', () => {
  it("counts the findings of the config's lint check, down to none, and measures without an agent", async () => {
    const lint = { run: "! grep -Hn 'var ' {files}", files: ['**/*.js'] };
    const scratch = Scratch.repository({
      '.misslog/config.json': { version: 1, checks: { lint } },
      'a.js': 'var a = 1;\nvar b = a;\nuse(b);\n',
    });
    const measured = await startRun(scratch.project, { name: 'lint-debt', checkOnly: true }, NOBODY);
    assert.deepEqual([measured.state, measured.reason], ['converged', 'lint findings is 2.']);
    const run = await runLower(scratch, ['sed s/var/const/ a.js > b; mv b a.js'], YES, { name: 'lint-debt' });
    assert.deepEqual([curveOf(run), scratch.read('a.js')], [[[0, 0, true]], 'const a = 1;\nconst b = a;\nuse(b);\n']);
  });

  it('finds ESLint, Biome and Ruff, and says so where there is no linter', () => {
    const commandWith = (file: string) => {
      const [step] = readFlow(Scratch.folder({ [file]: '{}' }).project, 'lint-debt').steps;
      return step?.kind === 'experiment' ? step.metric.run : '';
    };
    assert.match(
      ['eslint.config.mjs', 'biome.json', 'ruff.toml'].map(commandWith).join(),
      /eslint \.,.*biome lint.*,ruff check/,
    );
    assert.throws(() => commandWith('a.json'), /found no linter/);
  });

  it("reads the linters' recorded totals, and no crash as a count", async () => {
    const { project } = Scratch.folder({ 'a.js': '' });
    const count = (output: string) => findingCount(project, { command: 'lint', cwd: project.root, output }, 1);
    const recorded = ['eslint', 'eslint-warnings', 'biome', 'ruff'].map((name) =>
      readFileSync(`${REPOSITORY}/test/fixtures/check-output/${name}.txt`, 'utf8'),
    );
    const crashes = ['Oops!', `Error: no\n    at run (${project.root}/a.js:1:1)`];
    assert.deepEqual(await Promise.all([...recorded, ...crashes].map(count)), [4, 1, 4, 2, undefined, undefined]);
    assert.equal(parsesLess('', '  1:7  error  Parsing error: Unexpected token'), true);
  });
});
