import { CronPattern } from 'croner';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import type { Project } from '../project/project';
import { ACTIONS, planWorkflow, preparation } from '../setup/workflow';
import { HISTORY_PATH } from './history-file';
import { cronFlaw } from './schedule';

/** Mondays. GitHub is busiest on the hour, and may then drop a run. */
const WEEKLY = '17 6 * * 1';
const FIELD = String.raw`(?:(?:\*|(?:\d+|[a-z]{3})(?:-(?:\d+|[a-z]{3}))?)(?:/\d+)?)`;
const GITHUB_CRON = new RegExp(`^(?:${FIELD}(?:,${FIELD})*(?: |$)){5}$`, 'i');
const ARTIFACT = 'drift-history';

/** Two jobs, so that the one which runs the project's code cannot write to the repository. */
export function planDriftWorkflow(project: Project, given = WEEKLY): Plan {
  const cron = given.trim().replace(/\s+/g, ' ');
  const flaw = cronFlaw(cron) ?? gitHubFlaw(cron);
  if (flaw) throw new MisslogError(flaw);
  const { steps, misslog, notes } = preparation(project);
  const measure = {
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 120,
    permissions: { contents: 'read' },
    outputs: { history: '${{ steps.history.outputs.artifact-id }}' },
    steps: [
      ...steps,
      { name: 'Measure', id: 'drift', run: `${misslog} drift` },
      {
        id: 'history',
        if: "${{ !cancelled() && steps.drift.outcome != 'skipped' }}",
        uses: ACTIONS.upload,
        with: { name: ARTIFACT, path: HISTORY_PATH, 'retention-days': 7, overwrite: true },
      },
    ],
  };
  const record = {
    needs: 'measure',
    if: "${{ !cancelled() && needs.measure.outputs.history != '' && github.ref_type == 'branch' }}",
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 5,
    permissions: { contents: 'write' },
    steps: [
      { uses: ACTIONS.checkout },
      { uses: ACTIONS.download, with: { name: ARTIFACT, path: '${{ runner.temp }}/drift' } },
      { name: 'Commit the new line', run: COMMIT },
    ],
  };
  const workflow = {
    name: 'Misslog drift',
    on: { schedule: [{ cron }], workflow_dispatch: {} },
    concurrency: { group: 'misslog-drift' },
    jobs: { measure, record },
  };
  const pushing = `It pushes each new line of ${HISTORY_PATH} to its branch, which a protected branch may refuse.`;
  return planWorkflow(project, 'misslog-drift.yml', workflow, [...notes, pushing]);
}

const COMMIT = `mkdir -p docs .git/info
cp "$RUNNER_TEMP/drift/drift-history.md" ${HISTORY_PATH}
git add ${HISTORY_PATH}
if git diff --cached --quiet; then exit 0; fi
git config user.name 'github-actions[bot]'
git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
git commit --message 'Record drift'
echo '${HISTORY_PATH} merge=union' >> .git/info/attributes
git pull --rebase origin "$GITHUB_REF_NAME"
git push origin "HEAD:$GITHUB_REF_NAME"
`;

function gitHubFlaw(cron: string): string | undefined {
  if (!GITHUB_CRON.test(cron) || /[ ,-]7[^ ]*$/.test(cron))
    return `GitHub does not take "${cron}". Use five fields of numbers, *, lists, ranges and steps, with 0 for Sunday.`;
  const minutes = new CronPattern(cron).minute.flatMap((isOn, minute) => (isOn ? minute : []));
  const isTooOften = minutes.some((minute, index) => minute - (minutes[index - 1] ?? -Infinity) < 5);
  return isTooOften ? `GitHub runs a workflow at most every 5 minutes, and "${cron}" is more often.` : undefined;
}
