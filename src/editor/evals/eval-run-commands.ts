import * as vscode from 'vscode';
import type { ArmChoice } from '../../evals/arms/make-arms';
import { summarise } from '../../evals/results/summary';
import { listRuns } from '../../evals/runs/store';
import type { EvalOptions } from '../../evals/trials/options';
import { describePlan, doubtAbout, type EvalPlan, paidFor } from '../../evals/trials/plan';
import { planEval } from '../../evals/trials/plan-eval';
import { type Progress, runEval } from '../../evals/trials/run-eval';
import { MisslogError } from '../../project/errors';
import { counted } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { askForCap, askForModel } from '../commands/model-and-cap';
import { pick } from '../display/ask';
import { cancellable } from '../display/progress';
import { details } from '../display/rows';
import { chooseProposal } from '../proposals/proposal-commands';
import { chooseArms, chooseTasks, chooseTrials, chooseWorker } from './eval-choices';
import { chooseRun } from './eval-result-commands';

/** From an item's row, it compares the harness with and without that item. */
export function startEval(context: CommandContext): Promise<void> {
  return askAndRun(context, context.item === undefined ? undefined : { without: context.item });
}

export async function tryInEval(context: CommandContext): Promise<void> {
  const proposal = await chooseProposal(context);
  if (proposal) await askAndRun({ ...context, miss: proposal.miss?.id }, { proposal: await proposal.plan() });
}

export async function resumeEval(context: CommandContext): Promise<void> {
  const runs = listRuns(context.repository.project);
  const stopped = runs.filter(({ state }) => state === 'interrupted');
  if (stopped.length === 0) throw new MisslogError('No run of this clone has trials left to do.');
  const resume = context.run ?? (await chooseRun('Resume an Eval', stopped, runs));
  if (resume !== undefined) await confirmAndRun(context, { resume });
}

async function askAndRun(context: CommandContext, given: ArmChoice | undefined): Promise<void> {
  const { repository, task, miss } = context;
  const { items } = await repository.current();
  refuseUnsaved(
    repository,
    items.map(({ path }) => path),
  );
  const tasks = task === undefined ? await chooseTasks(repository.project, miss) : [task];
  const arms = tasks && (given ?? (await chooseArms(repository)));
  const worker = arms && (await chooseWorker(repository.project));
  const trials = worker && (await chooseTrials());
  if (trials) await confirmAndRun(context, { tasks, ...arms, ...worker, trials });
}

async function confirmAndRun(context: CommandContext, options: EvalOptions): Promise<void> {
  const { repository, documents } = context;
  const plan = await cancellable('Planning the eval', ({ signal }) => planEval(repository.project, options, signal));
  if (!plan) return;
  // A list, as Markdown is wrapped to the window.
  const lines = describePlan(plan).map((line) => (line.startsWith(' ') ? `- ${line.trim()}` : line));
  await documents.show(
    `${repository.name}/Eval to run.md`,
    `# The eval\n\nOnce you have agreed to it:\n\n${lines.join('\n\n')}\n`,
  );
  const { trials, probes } = paidFor(plan);
  const doubt = doubtAbout(plan);
  const pay = {
    icon: doubt ? 'warning' : 'play',
    label: `Pay for ${counted(trials + probes, 'run')} of ${plan.worker.name}`,
    detail: doubt,
  };
  const pin = { label: 'Pin the model…', description: options.model ?? 'not pinned' };
  const cap = {
    label: 'Cap the cost…',
    description: options.maxCost ?? (plan.cap ? 'as before' : 'no cap'),
  };
  const choices = [pay, ...(options.resume ? [] : [pin]), ...(plan.run.agentCommand === undefined ? [cap] : [])];
  const chosen = await pick(choices, { title: 'Start the eval?', ignoreFocusOut: true });
  if (chosen === pay) return run(context, plan);
  if (!chosen) return;
  const changed =
    chosen === pin ? { model: await askForModel(options.model) } : { maxCost: await askForCap(options.maxCost) };
  return confirmAndRun(context, { ...options, ...changed });
}

async function run(context: CommandContext, plan: EvalPlan): Promise<void> {
  const { repository, host, messages } = context;
  void vscode.commands.executeCommand('misslog.runs.focus');
  const ended = await cancellable('Running the eval', ({ signal, onProgress }) => {
    const show = ({ done, total, spent }: Progress) =>
      onProgress(done, total, details(`${done} of ${counted(total, 'trial')}`, describeCost(spent)));
    return runEval(plan, { host, signal, onProgress: show });
  });
  if (!ended) return;
  // It may have taken hours, so the result does not take the focus from other work.
  const { headline, detail } = summarise(ended, listRuns(repository.project));
  const button = (command: string) => () => vscode.commands.executeCommand(command, { repository, run: ended.id });
  messages.inform(`${headline}. ${ended.stopped ?? detail}`, {
    'Show Result': button('misslog.showEvalResult'),
    ...(ended.state === 'interrupted' && { Resume: button('misslog.resumeEval') }),
  });
}
