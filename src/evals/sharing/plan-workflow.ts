import type { Plan } from '../../project/plan';
import { type Project, requireRepository } from '../../project/project';
import { ACTIONS, planWorkflow, type Preparation, preparation } from '../../setup/workflow';
import { watchedPaths } from './watched-paths';
import { type Settled, settleChoices, type WorkflowChoices } from './workflow-choices';

/** A fork's code never runs here. Dependabot's pull requests get no secrets, so they could only fail. */
const IS_OURS =
  "${{ github.event_name != 'pull_request' || (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]') }}";

/** Ubuntu keeps bubblewrap from making namespaces until it is told otherwise. */
const SANDBOX = `sudo apt-get update
sudo apt-get install --yes bubblewrap
sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
`;

const JOB = { 'runs-on': 'ubuntu-latest', permissions: { contents: 'read' } };

export async function planEvalWorkflow(project: Project, choices: WorkflowChoices): Promise<Plan> {
  requireRepository(project, 'A workflow');
  const settled = await settleChoices(project, choices);
  const name = choices.reviewers ? 'misslog-reviewer-evals' : 'misslog-evals';
  const paths = [...(await watchedPaths(project, settled.agents)), `.github/workflows/${name}.yml`];
  const before = { description: 'The commit whose harness is compared with this one', default: 'HEAD~1' };
  const workflow = {
    name: choices.reviewers ? 'Misslog reviewer evals' : 'Misslog evals',
    on: { pull_request: { paths }, workflow_dispatch: { inputs: { before } } },
    concurrency: { group: `${name}-\${{ github.ref }}`, 'cancel-in-progress': true },
    env: settled.env,
    jobs: {
      trials: trialsJob(preparation(project, { 'fetch-depth': 0 }), settled, choices.reviewers),
      result: resultJob(preparation(project), name),
    },
  };
  const secret = settled.key ? [`Put the agent's key into the repository secret ${settled.key.secret}.`] : [];
  const seeding =
    'Run it once by hand on the default branch. Later runs are compared with that one too, which shows what a new model breaks.';
  return planWorkflow(project, `${name}.yml`, workflow, [
    ...secret,
    ...preparation(project).notes,
    ...settled.notes,
    seeding,
  ]);
}

function trialsJob({ steps, misslog }: Preparation, { install, key, shards }: Settled, reviewers = false): object {
  const options = [
    install ? '--agent "$EVAL_AGENT" --max-cost "$EVAL_MAX_COST"' : '--agent-command "$EVAL_COMMAND"',
    '${EVAL_MODEL:+--model "$EVAL_MODEL"} --trials "$EVAL_TRIALS"',
    '--before "$BEFORE" --after HEAD --shard "$SHARD"',
    '--out "$RUNNER_TEMP/shards/"',
  ];
  const run = [`${misslog} eval run --yes${reviewers ? ' --reviewers' : ''}`, ...options].join(' \\\n  ');
  return {
    if: IS_OURS,
    ...JOB,
    'timeout-minutes': 180,
    strategy: { 'fail-fast': false, matrix: { shard: Array.from({ length: shards }, (_, index) => index + 1) } },
    steps: [
      ...steps,
      { name: 'Install the sandbox', run: SANDBOX },
      ...(install
        ? [{ name: 'Install the agent', shell: 'bash', run: `${install}\necho "$HOME/.local/bin" >> "$GITHUB_PATH"\n` }]
        : []),
      {
        name: 'Run the trials',
        env: {
          // A pull request is checked out as its merge, whose first parent is the base.
          BEFORE: "${{ inputs.before || 'HEAD~1' }}",
          SHARD: '${{ matrix.shard }}/${{ strategy.job-total }}',
          ...(key && { [key.variable]: `\${{ secrets.${key.secret} }}` }),
        },
        run: `# Exit code 1 is a verdict, and only all shards together give one.\n${run} || test $? -eq 1\n`,
      },
      {
        if: '${{ !cancelled() }}',
        uses: ACTIONS.upload,
        with: {
          name: 'shard-${{ matrix.shard }}',
          path: '${{ runner.temp }}/shards',
          'retention-days': 14,
          overwrite: true,
        },
      },
    ],
  };
}

/** It runs after a failed shard too, since a job that is skipped would count as passed. */
function resultJob({ steps, misslog }: Preparation, name: string): object {
  const earlierRuns = { path: '.git/misslog/evals', key: `${name}-\${{ github.run_id }}-\${{ github.run_attempt }}` };
  return {
    needs: 'trials',
    if: "${{ !cancelled() && needs.trials.result != 'skipped' }}",
    ...JOB,
    'timeout-minutes': 15,
    steps: [
      ...steps,
      {
        uses: ACTIONS.download,
        with: { pattern: 'shard-*', path: '${{ runner.temp }}/shards', 'merge-multiple': true },
      },
      { uses: ACTIONS.restore, with: { ...earlierRuns, 'restore-keys': `${name}-` } },
      {
        name: 'Merge the shards',
        run: `${misslog} eval merge "$RUNNER_TEMP/shards" --summary "$GITHUB_STEP_SUMMARY" --fail-on-regression`,
      },
      { if: "${{ github.event_name == 'workflow_dispatch' }}", uses: ACTIONS.save, with: earlierRuns },
    ],
  };
}
