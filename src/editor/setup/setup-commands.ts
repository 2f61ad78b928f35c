import * as vscode from 'vscode';
import { agentNames, AGENTS } from '../../agents/agents';
import { applyPlan } from '../../changes/journal';
import { acceptConfig } from '../../config/accept';
import { readAccepted } from '../../config/accepted';
import { inForce, type WaitingChange } from '../../config/in-force';
import { MisslogError } from '../../project/errors';
import { CONFIG_PATH, requireRepository } from '../../project/project';
import { counted, listed } from '../../project/wording';
import { applySetUp, type Choices, planSetUp, planUninstall, suggestChoices } from '../../setup/set-up';
import type { Candidate } from '../../setup/candidate';
import { placeAfterTrial, SLOW_SECONDS, tryCheck } from '../../setup/try-checks';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { type Choice, pick, pickMany, separator } from '../display/ask';
import { cancellable } from '../display/progress';
import { offerUndo, pathsOf } from '../plans/plan-commands';

const TITLE = 'Set Up Misslog';

export async function setUp(context: CommandContext): Promise<void> {
  const { repository, preview, messages, host } = context;
  const { project } = repository;
  requireRepository(project, 'Set-up');
  const chosen = await pickChoices(suggestChoices(project));
  const tried = chosen && (await tryChecks(context, chosen.checks));
  if (!chosen || !tried) return;

  const planned = await planSetUp(project, { ...chosen, checks: tried.checks }, repository.folder.fsPath);
  const { plan, config, notes } = planned;
  const { waiting } = inForce(config, readAccepted(project));
  if (plan.edits.length > 0) await preview.show(TITLE, plan, { repository });
  const apply = { icon: 'check', label: 'Apply', description: counted(plan.edits.length, 'file') };
  // The checks that were just picked need no second listing.
  const unseen = waiting.filter(({ id }) => !tried.checks.some((candidate) => candidate.id === id));
  const isCurrent = plan.edits.length + waiting.length === 0;
  const agreed = isCurrent || (await confirm(TITLE, apply, unseen, tried.outcomes));
  await preview.close({ repository });
  if (!agreed) return;
  refuseUnsaved(repository, pathsOf(plan));
  await applySetUp(project, planned, host);
  const done = `Misslog is set up for ${listed(agentNames(config.agents))}`;
  if (notes.length > 0) offerUndo(context, `${done}.`, plan, notes);
  else messages.mention(done);
}

export async function accept({ repository, messages }: CommandContext): Promise<void> {
  const { project, config, rules } = await repository.current();
  if (rules.waiting.length === 0 && config.readable) {
    messages.inform('No change to the config is waiting.');
    return;
  }
  const item = { icon: 'check', label: `Accept ${counted(rules.waiting.length, 'change')}` };
  if (!config.readable || (await confirm('Accept Config Changes', item, rules.waiting)))
    await acceptConfig(project, config);
}

export async function uninstall(context: CommandContext): Promise<void> {
  const { repository } = context;
  const plan = planUninstall(repository.project);
  if (plan.edits.length === 0) throw new MisslogError('Misslog has no hooks here.');
  refuseUnsaved(repository, pathsOf(plan));
  await applyPlan(repository.project, plan);
  offerUndo(context, "Misslog's hooks are removed. The config, the log, steering and skills stay.", plan);
}

export async function openConfig({ repository }: CommandContext): Promise<void> {
  if (!(await repository.current()).config.exists)
    throw new MisslogError('There is no config yet. Set Misslog up to make one.');
  await vscode.window.showTextDocument(repository.uriOf(CONFIG_PATH));
}

/** One action, with what it accepts and how the checks went listed below it. */
async function confirm(
  title: string,
  action: Choice,
  waiting: readonly WaitingChange[],
  outcomes: readonly Choice[] = [],
): Promise<boolean> {
  const changes = waiting.map(({ id, summary }) => ({ label: id, detail: summary }));
  const cancel = { icon: 'close', label: 'Cancel' };
  const under = (heading: string, lines: readonly Choice[]) => (lines.length > 0 ? [separator(heading), ...lines] : []);
  const items = [action, cancel, ...under('what this accepts', changes), ...under('how the checks went', outcomes)];
  for (;;) {
    const picked = await pick(items, { title, ignoreFocusOut: true });
    if (!picked || picked === action || picked === cancel) return picked === action;
  }
}

async function pickChoices(suggested: Choices): Promise<Choices | undefined> {
  type Option = Choice & { agent?: string; candidate?: Candidate };
  const local: Option = {
    label: 'Only for me',
    description: "keep Misslog's files out of git",
    picked: suggested.local,
  };
  const options: Option[] = [
    separator('agents'),
    ...AGENTS.map(({ id, name }) => ({
      label: name,
      picked: suggested.agents.includes(id),
      agent: id,
    })),
    separator('checks'),
    ...suggested.checks.map((candidate) => ({
      label: candidate.id,
      description: candidate.check.run,
      picked: true,
      candidate,
    })),
    separator('sharing'),
    local,
  ];
  const placeHolder = 'These were found in the project. Press Enter to go on.';
  const picked = await pickMany(options, {
    title: TITLE,
    placeHolder,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;
  const agents = picked.flatMap((option) => option.agent ?? []);
  if (agents.length === 0) throw new MisslogError('Choose at least one agent.');
  return { agents, checks: picked.flatMap((option) => option.candidate ?? []), local: picked.includes(local) };
}

async function tryChecks({ repository }: CommandContext, found: readonly Candidate[]) {
  const result = { checks: [] as Candidate[], outcomes: [] as Choice[] };
  if (found.length === 0) return result;
  const run = {
    icon: 'play',
    label: 'Run each check once',
    detail: `One that takes over ${SLOW_SECONDS} seconds is left to CI.`,
  };
  const answer = await pick([run, { label: 'Do not run them now' }], {
    title: TITLE,
    placeHolder: 'Try the checks first? An agent is not blamed for what fails already.',
    ignoreFocusOut: true,
  });
  if (answer !== run) return answer && { ...result, checks: found };

  for (const candidate of found) {
    const trial = await cancellable(`Running ${candidate.check.run}`, async ({ signal }) => {
      const tried = await tryCheck(repository.project, candidate, signal);
      return signal.aborted ? undefined : tried;
    });
    if (!trial) return undefined;
    const related = trial.slow &&
      candidate.related && {
        icon: 'check',
        label: 'Run only the related tests at stop',
        detail: candidate.related.run,
      };
    const options = { title: TITLE, placeHolder: `${candidate.id} ${trial.outcome}.`, ignoreFocusOut: true };
    const wantsRelated = related
      ? (await pick([related, { label: 'Run no tests at stop' }], options)) === related
      : false;
    result.checks.push(...placeAfterTrial(trial, wantsRelated));
    result.outcomes.push({ label: candidate.id, description: trial.outcome });
  }
  return result;
}
