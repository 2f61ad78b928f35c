import { readConfig } from '../../config/read-config';
import { describeRun } from '../../drift/describe-run';
import { DEFAULT_LIMIT, describePrice, findFixable } from '../../drift/fixes/find-fixable';
import { DEFAULT_MAX_LINES, describeFixes, fixFindings } from '../../drift/fixes/fix-findings';
import { HISTORY_PATH } from '../../drift/history-file';
import { measuresOf } from '../../drift/measures/measures';
import { planDriftWorkflow } from '../../drift/plan-workflow';
import { runDrift } from '../../drift/run-drift';
import { cronFlaw, dueAt, readSchedule, turnOffSchedule, writeSchedule } from '../../drift/schedule';
import { toolsInUse } from '../../drift/scheduled-run';
import { MisslogError } from '../../project/errors';
import { counted, listed } from '../../project/wording';
import { installedAgents } from '../../runners/runners';
import { workerFor } from '../../runners/workers';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { askText, pick, pickMany } from '../display/ask';
import { previewAndApply } from '../plans/preview-and-apply';
import { showLines, withDriftProgress } from './drift-pages';

export async function checkDrift(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  refuseUnsaved(context.repository, [HISTORY_PATH]);
  const measures = measuresOf(readConfig(project));
  const run = await withDriftProgress('Checking for drift', (options) => runDrift(project, measures, options));
  if (run) await showLines(context, 'Drift', describeRun(run, true));
}

export async function scheduleDrift({ repository: { project }, messages }: CommandContext): Promise<void> {
  const [current, tools] = [readSchedule(project), toolsInUse(project)];
  const items = [
    { label: 'Every Monday at 9:00', cron: '0 9 * * 1' },
    { label: 'Every weekday at 9:00', cron: '0 9 * * 1-5' },
    { label: 'By a cron expression…', description: current && `now ${current.cron}`, cron: undefined },
    ...(current ? [{ icon: 'circle-slash', label: 'Turn the schedule off', cron: null }] : []),
  ];
  const placeHolder = `It will run ${listed([...tools, 'the measures and checks that you have accepted'])}`;
  const chosen = await pick(items, { title: 'Check for drift in this folder', placeHolder });
  if (!chosen) return;
  if (chosen.cron === null) {
    turnOffSchedule(project);
    messages.mention('The drift schedule is off.');
  } else {
    const box = {
      title: 'Minute, hour, day, month and weekday',
      value: current?.cron ?? '0 9 * * 1',
      flawIn: cronFlaw,
    };
    const cron = chosen.cron ?? (await askText(box));
    if (cron === undefined) return;
    const schedule = { cron, since: Date.now(), tools };
    await writeSchedule(project, schedule);
    messages.mention(`The next drift run is at ${new Date(dueAt(schedule) ?? 0).toLocaleString()}.`);
  }
}

export async function addDriftWorkflow(context: CommandContext): Promise<void> {
  const plan = planDriftWorkflow(context.repository.project);
  if (plan.edits.length === 0) context.messages.inform('The drift workflow is up to date.');
  else await previewAndApply(context, plan);
}

export async function fixDrift(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const [config, agents] = [readConfig(project), await installedAgents(project)];
  if (agents.length === 0) throw new MisslogError("Fixing drift needs an agent's command line, and none is on PATH.");
  const found = await withDriftProgress('Looking for drift in the latest commit', (options) =>
    findFixable(project, config, [], options),
  );
  if (!found) return;
  if (found.fixable.length === 0) {
    context.messages.inform(['The latest commit has no drift to fix.', ...found.notes].join(' '));
    return;
  }
  const chosen = await pickMany(
    found.fixable.map((fixable, index) => ({
      label: fixable.finding.message,
      description: [fixable.finding.path, fixable.finding.line].filter(Boolean).join(':'),
      picked: index < DEFAULT_LIMIT,
      fixable,
    })),
    { title: 'Which findings? Each takes one run of an agent.', ignoreFocusOut: true },
  );
  if (!chosen?.length) return;
  const starts = agents.map((agent) => ({
    icon: 'play',
    label: `Pay for ${counted(chosen.length, 'run')} of ${agent.name}`,
    detail: `What it reads is sent to ${agent.destination}.`,
    agent,
  }));
  const title = 'A fix that passes is kept on a new branch. Your files stay as they are.';
  const { agent } = (await pick(starts, { title, placeHolder: describePrice(config), ignoreFocusOut: true })) ?? {};
  if (!agent) return;
  const means = { config, worker: await workerFor(project, { agent: agent.id }), maxLines: DEFAULT_MAX_LINES };
  const fixes = await withDriftProgress('Fixing drift', (options) =>
    fixFindings(project, { ...found, fixable: chosen.map(({ fixable }) => fixable) }, { ...means, ...options }),
  );
  if (fixes) await showLines(context, 'Drift fixes', describeFixes(fixes));
}
