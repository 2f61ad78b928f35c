import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { applyPlan } from '../../src/changes/journal';
import { HISTORY_PATH } from '../../src/drift/history-file';
import { planDriftWorkflow } from '../../src/drift/plan-workflow';
import { actionlint } from '../support/actionlint';
import { Scratch } from '../support/scratch';

interface Workflow {
  readonly permissions: object;
  readonly jobs: Record<'measure' | 'record', { permissions: object; steps: { run?: string }[] }>;
}

const textOf = (scratch: Scratch, cron?: string) => planDriftWorkflow(scratch.project, cron).edits[0]?.after ?? '';

describe('the drift workflow', () => {
  it('passes actionlint with each package manager and schedule', async function () {
    this.timeout(600_000);
    const scratch = Scratch.repository();
    await applyPlan(scratch.project, planDriftWorkflow(scratch.project));
    assert.deepEqual(planDriftWorkflow(scratch.project).edits, []);
    const variants = [
      ['npm@11', '*/5 * * * *', /npm install\n[^]*npx --no-install misslog drift/],
      ['pnpm@10', '0 9 1,15 * mon-fri', /pnpm install --frozen-lockfile[^]*pnpm exec misslog drift/],
      ['yarn@4', ' 0  7 * * 0', /yarn install --immutable[^]*yarn misslog drift/],
    ] as const;
    for (const [index, [packageManager, cron, expected]] of variants.entries()) {
      scratch.write({ 'package.json': { packageManager, devDependencies: { misslog: '1' } }, '.nvmrc': '22' });
      assert.match(textOf(scratch, cron), expected);
      scratch.write({ [`.github/workflows/${index}.yml`]: textOf(scratch, cron) });
    }
    assert.equal(await actionlint(scratch), '');
    scratch.edit('.github/workflows/0.yml', (text) => text.replace('needs: measure', 'needs: nothing'));
    assert.match(await actionlint(scratch), /nothing/);
  });

  it('refuses a schedule that GitHub would', () => {
    const scratch = Scratch.repository();
    for (const cron of ['@daily', '0 0 L * *', '0 0 * * 7', '*/2 * * * *', '61 * * * *'])
      assert.throws(() => textOf(scratch, cron), /GitHub|not a schedule/, cron);
  });

  it("lets only a job without the project's code write, which pushes past another new line", async () => {
    const origin = Scratch.repository({ [HISTORY_PATH]: 'first\n' });
    const { permissions, jobs } = parse(textOf(origin)) as Workflow;
    assert.deepEqual([permissions, jobs.measure.permissions], [{}, { contents: 'read' }]);
    const [script = '', ...others] = jobs.record.steps.flatMap(({ run }) => run ?? []);
    assert.deepEqual(others, []);

    const runner = Scratch.folder().write({ '~/drift/drift-history.md': 'first\nours\n' });
    runner.git('clone', '--quiet', origin.root, '.');
    origin
      .write({ [HISTORY_PATH]: 'first\ntheirs\n' })
      .commit()
      .git('switch', '--quiet', '--detach');
    const ran = await runner.run('sh', ['-ec', script], { env: { RUNNER_TEMP: runner.home, GITHUB_REF_NAME: 'main' } });
    assert.equal(ran.exitCode, 0, ran.stderr);
    assert.equal(origin.git('show', `main:${HISTORY_PATH}`), 'first\ntheirs\nours');
  });
});
