import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readConfig } from '../../src/config/read-config';
import { findFixable, type FixList } from '../../src/drift/fixes/find-fixable';
import { type Fix, fixFindings } from '../../src/drift/fixes/fix-findings';
import { workerFor } from '../../src/runners/workers';
import { Scratch } from '../support/scratch';
import { CONFIG, signal } from './measuring';

const FILES = {
  'README.md': '[a](a.md)\n',
  'sum.test.js': "test('sums', () => {\n  expect(sum(1, 1)).toBe(2);\n});\n",
  'seed.sql': '',
  [CONFIG]: {
    checks: { tests: { run: 'touch by-product; test ! -e broken' } },
    guards: { seed: { kind: 'paths', paths: ['seed.sql'] } },
  },
};
const MEND = 'echo Mended. > README.md';

describe('fixing drift', () => {
  it('asks first, and keeps each fix on a branch without touching the tree, the index or HEAD', async () => {
    const scratch = Scratch.repository({ ...FILES, 'more.md': '[b](b.md)\n' });
    scratch.write({ 'staged.txt': '', 'README.md': 'Mine.\n' }).git('add', 'staged.txt');
    const state = () => [
      scratch.git('--no-optional-locks', 'status', '--porcelain=v2', '--branch'),
      readFileSync(scratch.path('.git/index')),
    ];
    const before = state();
    const agent =
      'if grep -q README; then echo Mended. > README.md; else rm more.md; touch new.txt; git commit -qam Mine; fi';

    const refused = await scratch.misslog('drift', 'fix', '--agent-command', agent);
    assert.match(refused.stdout, /This starts 2 runs/);
    assert.deepEqual([refused.exitCode, scratch.git('branch')], [2, '* main']);

    const { fixes } = await scratch.json<{ fixes: Fix[] }>('drift', 'fix', '--agent-command', agent, '--yes');
    assert.deepEqual(
      fixes.map(({ branch }) => scratch.git('diff', '--name-status', `${branch}~`, String(branch))).sort(),
      ['D\tmore.md\nA\tnew.txt', 'M\tREADME.md'],
    );
    assert.deepEqual([...state(), scratch.read('README.md')], [...before, 'Mine.\n']);
    assert.deepEqual((await findFixable(scratch.project, readConfig(scratch.project), [], { signal })).fixable, []);
  });

  it('pays for nothing while a check fails anyway', async () => {
    const { project } = Scratch.repository({ ...FILES, broken: '' });
    await assert.rejects(
      findFixable(project, readConfig(project), [], { signal }),
      /even without one the check "tests" fails/,
    );
  });

  it('holds a fix to a check of {files} only in the files that it changes', async () => {
    const checks = { lint: { run: '! grep -q debt {files}', files: ['*.py'] } };
    const { project } = Scratch.repository({ ...FILES, 'old.py': 'debt\n', [CONFIG]: { checks } });
    const config = readConfig(project);
    const found = await findFixable(project, config, [], { signal });
    const reasonAfter = async (agentCommand: string) => {
      const worker = await workerFor(project, { agentCommand });
      return (await fixFindings(project, found, { config, worker, maxLines: 9, signal }))[0]?.reason;
    };
    assert.match(String(await reasonAfter(`${MEND}; echo debt > new.py`)), /the check "lint" fails/);
    assert.equal(await reasonAfter(MEND), null);
  });

  describe('keeps no branch', () => {
    let scratch: Scratch;
    let found: FixList;
    before(async () => {
      scratch = Scratch.repository(FILES);
      found = await findFixable(scratch.project, readConfig(scratch.project), [], { signal });
    });
    const cases = {
      true: /changed nothing/,
      [`${MEND}; echo Out of order >&2; exit 1`]: /Out of order/,
      'echo More. >> README.md': /still there/,
      'echo "[c](c.md)" > README.md': /taken its place/,
      [`${MEND}; touch broken`]: /check "tests" fails/,
      [`${MEND}; echo x > seed.sql`]: /guard "seed"/,
      [`${MEND}; echo "test('sums', () => {});" > sum.test.js`]: /guard "keep-tests"/,
      'seq 20 > README.md': /changes 21 lines/,
      'echo a.md > .gitignore': /decides what is measured/,
      [`${MEND}; echo "// jscpd:ignore-start" > a.js`]: /only hides/,
    };
    for (const [agentCommand, reason] of Object.entries(cases)) {
      it(`after: ${agentCommand}`, async () => {
        const { project } = scratch;
        const means = {
          config: readConfig(project),
          worker: await workerFor(project, { agentCommand }),
          maxLines: 20,
          signal,
        };
        const [fix] = await fixFindings(project, found, means);
        assert.match(fix?.reason ?? '', reason);
        assert.equal(scratch.git('branch'), '* main');
      });
    }
  });
});
