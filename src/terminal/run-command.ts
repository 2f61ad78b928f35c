import { chosenKitRoot } from '../flows/definitions/kit-config';
import type { Surface } from '../flows/engine/context';
import type { Run, Settings } from '../flows/runs/run';
import { MisslogError } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { findProject, type Project } from '../project/project';
import { wholeNumber } from './arguments';
import { command, type Invocation, type Outcome } from './command';
import { filesJson } from './json';
import { changedFileLines, toned } from './lines';
import { askInTerminal, listOutcome, runOutcome } from './run-output';
import type { Terminal } from './terminal';

export const runCommand = command({
  usage: 'run [name] [task...]',
  summary: 'drive a loop or a flow until it is done',
  options: {
    '--list': 'list the loops and flows, and the runs that can be resumed',
    '--resume [id]': 'go on with a run, by default the latest that can be resumed',
    '--restore [id]': "put back your work that a run's agent overwrote",
    '--apply [id]': "apply an experiment's result, by default the latest",
    '--max-iterations <count>': "lower the loop's limit of rounds",
    '--check-only': 'run the checks once, and call no agent',
    '--measure-only': "measure an experiment's baseline, and call no agent",
    '--agent <agent>': 'the agent that works, such as kiro or claude',
    '--agent-command <command>': 'any program that reads a prompt on stdin and works in its current folder',
    '--model <name>': "the agent's model, or a local one as the agent: ollama:NAME, lmstudio:NAME",
    '--advise': 'a local model only gives advice',
    '--target <path>': "narrow an experiment's files, or name the one that a local model rewrites",
    '--all-tools': 'allow the agent every tool, in a sandbox',
    '--no-sandbox': 'with --all-tools, do without the sandbox',
    '--max-cost <amount>': "in the agent's dollars or credits, or in tokens: 5, 2M-tokens",
  },
  example: 'misslog run test-fix --agent claude',
  async run(invocation) {
    const { args, terminal, signal } = invocation;
    const [options, project] = [invocation.options, projectOf(invocation)];
    const [name, ...task] = args;
    if (options.list) return listOutcome(project);
    if (options.restore) return restore({ ...invocation, project }, options.restore);
    if (options.apply) return (await import('./run-result')).applyOutcome(project, terminal, options.apply);

    const { agent, agentCommand, model, target, advise, allTools, maxCost } = options;
    const settings: Settings = {
      ...{ agent, agentCommand, model, target, advise, allTools, maxCost },
      noSandbox: options.sandbox ? undefined : true,
      maxIterations: wholeNumber('--max-iterations', options.maxIterations),
      checkOnly: options.checkOnly ?? options.measureOnly,
    };
    const surface: Surface = {
      signal,
      yes: terminal.yes,
      onProgress: ({ step, text }) => terminal.say([toned('dim', `${step}: ${text}`)]),
      ask: terminal.canAsk ? askInTerminal(terminal) : undefined,
    };
    const { resumeRun, startRun } = await import('../flows/engine/engine');
    if (options.resume) {
      const id = options.resume === true || options.resume === 'latest' ? (name ?? 'latest') : options.resume;
      return outcomeOf(project, terminal, await resumeRun(project, id, surface, settings));
    }
    if (name === undefined) throw new MisslogError('Name a loop or a flow. "misslog run --list" shows them.');
    return outcomeOf(project, terminal, await startRun(project, { ...settings, name, task: task.join(' ') }, surface));
  },
});

async function outcomeOf(project: Project, terminal: Terminal, run: Run): Promise<Outcome> {
  const outcome = await runOutcome(project, run);
  if (!run.flow.steps.some(({ kind }) => kind === 'experiment')) return outcome;
  return (await import('./run-result')).withResult(project, terminal, run, outcome);
}

function projectOf({ project }: Invocation): Project {
  const chosen = chosenKitRoot();
  if (chosen && !isFolder(chosen)) throw new MisslogError(`HARNESS_REPO_ROOT names ${chosen}, which is not a folder.`);
  return chosen ? findProject(chosen) : project;
}

async function restore({ project, terminal }: Invocation, id: string | true): Promise<Outcome> {
  const { listRuns, readRun } = await import('../flows/runs/store');
  const run = id === true || id === 'latest' ? listRuns(project)[0] : readRun(project, id);
  if (!run) throw new MisslogError('This working tree has no run yet.');
  const plan = await (await import('../flows/tree/restore')).planRestore(project, run);
  const { edits, notes = [] } = plan;
  await (await import('./apply-if-agreed')).applyIfAgreed({ project, terminal }, plan, 'Put your work back?');
  const said = edits.length > 0 ? ['Restored. "misslog undo" takes this back.'] : ['There is nothing to put back.'];
  return { json: { id: run.id, files: filesJson(plan), notes }, lines: [...said, ...changedFileLines(plan), ...notes] };
}
