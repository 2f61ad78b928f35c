import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { whyNoVerdict } from '../../../src/checks/output/did-not-run';
import { readFailures } from '../../../src/checks/output/read-output';
import { type Files, Scratch } from '../../support/scratch';
import { described, recorded, replay } from './replay';

async function failuresIn(output: string, files: Files = {}): Promise<string[]> {
  const { project, root } = Scratch.folder(files);
  const { failures } = await readFailures(project, { command: 'tool', cwd: root, output });
  return failures.map(({ path: file, line, message }) => (file ? `${file}:${line}: ${message}` : message));
}

describe("reading a failed command's output", () => {
  it("prefers a rule's own fix-it text", async () => {
    const { findings } = await replay('ruff', { check: { fix: 'Tidy up.', fixes: { F401: 'Drop the import.' } } });
    assert.deepEqual(
      findings.map(({ fix }) => fix),
      ['Drop the import.', 'Tidy up.'],
    );
  });

  it("keeps an unknown compiler's error beside a runner's failures, and not the tests' logging", async () => {
    const found = described(await replay('mocha', { edit: (output) => `src/price.js:1:5: error: odd\n${output}` }));
    assert.deepEqual(
      found.filter((text) => text.startsWith('src/')),
      ['src/price.js:1: odd'],
    );
  });

  it("reports Jest's closing summary only once", async () => {
    const edit = (output: string) => `${output}\nSummary of all failing tests\n${output}`;
    assert.deepEqual(described(await replay('jest', { edit })), described(await replay('jest')));
  });

  it('does not blame warnings for what failed after them', async () => {
    const output = 'a.js\n  1:1  warning  Unexpected var  no-var\n\nError: the bundle is too large\n';
    assert.deepEqual(await failuresIn(output, { 'a.js': '' }), ['Error: the bundle is too large']);
  });

  it('gives no place where a name fits several files', async () => {
    const files = { 'api/src/a.ts': '', 'web/src/a.ts': '' };
    assert.deepEqual(await failuresIn('src/a.ts(1,1): error TS1: Odd.', files), ['src/a.ts: Odd.']);
  });

  it('leaves out timings, addresses and temporary folders', async () => {
    const output = `Error: 0xc000012345 is not 0xff in ${path.join(tmpdir(), 'run-Xy12', 'db')} (12 ms)`;
    assert.deepEqual(await failuresIn(output), [`Error: 0x… is not 0xff in ${path.join(tmpdir(), '…', 'db')}`]);
  });

  it("tells a program's panic, which is no test's", async () => {
    assert.deepEqual(await failuresIn('panic: no rows\n\ngoroutine 1 [running]:\nexit status 2'), ['panic: no rows']);
  });

  // At this size, a cost that grows with the square would outlast any timeout.
  it('reads megabytes, and keeps the first thousand findings', async () => {
    const { scratch, output } = recorded('several-js');
    const awkward = ['\n', ' ', '{\n', 'a:', '_ ', '  1 failing\n', 'running 1 test\n', '<testsuite \n', 'ok 1 a\n'];
    const errors = Array.from({ length: 5000 }, (_, index) => `src/count.ts(${index + 1},1): error TS1: Odd.\n`);
    const all = [output, ...errors, ...awkward.map((text) => text.repeat(300_000 / text.length) + '\n')].join('');
    const { failures } = await readFailures(scratch.project, { command: 'tool', cwd: scratch.root, output: all });
    assert.equal(failures.length, 1000);
    assert.equal(whyNoVerdict(1, all), undefined);
  });
});

describe('a run in which every test was skipped', () => {
  for (const output of [
    '=== 3 skipped in 0.01s ===',
    'Tests:       2 skipped, 2 total',
    '# tests 1\n# pass 0\n# fail 0',
  ]) {
    it(`ran no test: ${JSON.stringify(output)}`, () => assert.equal(whyNoVerdict(0, output), 'ran no test'));
  }

  it('is not one in which some passed', () => {
    assert.equal(whyNoVerdict(0, '=== 1 passed, 3 skipped in 0.01s ==='), undefined);
  });
});
