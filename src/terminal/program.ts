import { Command, CommanderError } from 'commander';
import { messageOf, MisslogError } from '../project/errors';
import { findProject } from '../project/project';
import { remembered } from '../project/remembered';
import type { Host } from '../setup/runtime';
import type { CommandSpec } from './command';
import { printable, Terminal } from './terminal';

/** Loading them all would take longer than most of them do. */
const COMMANDS: Record<string, () => Promise<CommandSpec>> = {
  init: async () => (await import('./setup-commands')).initCommand,
  list: async () => (await import('./harness-commands')).listCommand,
  log: async () => (await import('./miss-commands')).logCommand,
  misses: async () => (await import('./miss-commands')).missesCommand,
  inbox: async () => (await import('./inbox-command')).inboxCommand,
  sessions: async () => (await import('./session-commands')).sessionsCommand,
  propose: async () => (await import('./propose-command')).proposeCommand,
  approve: async () => (await import('./proposal-commands')).approveCommand,
  reject: async () => (await import('./proposal-commands')).rejectCommand,
  undo: async () => (await import('./proposal-commands')).undoCommand,
  review: async () => (await import('./review-command')).reviewCommand,
  skill: async () => (await import('./skill-command')).skillCommand,
  'memory list': async () => (await import('./memory-commands')).memoryListCommand,
  'memory show': async () => (await import('./memory-commands')).memoryShowCommand,
  'memory diff': async () => (await import('./memory-commands')).memoryDiffCommand,
  'memory review': async () => (await import('./memory-commands')).memoryReviewCommand,
  'memory restore': async () => (await import('./memory-commands')).memoryRestoreCommand,
  'memory delete': async () => (await import('./memory-commands')).memoryDeleteCommand,
  'memory promote': async () => (await import('./promote-commands')).memoryPromoteCommand,
  'memory log': async () => (await import('./promote-commands')).memoryLogCommand,
  'memory search': async () => (await import('./search-command')).searchCommand,
  'memory record': async () => (await import('./lesson-commands')).recordCommand,
  'memory release': async () => (await import('./lesson-commands')).releaseCommand,
  'memory skill': async () => (await import('./lesson-commands')).lessonsSkillCommand,
  check: async () => (await import('./check-command')).checkCommand,
  plant: async () => (await import('./plant-command')).plantCommand,
  keep: async () => (await import('./keep-command')).keepCommand,
  drift: async () => (await import('./drift-command')).driftCommand,
  impact: async () => (await import('./graph-commands')).impactCommand,
  'graph status': async () => (await import('./graph-commands')).statusCommand,
  'graph neighbours': async () => (await import('./graph-commands')).neighboursCommand,
  'graph path': async () => (await import('./graph-commands')).pathCommand,
  'graph layers': async () => (await import('./graph-commands')).layersCommand,
  'graph hubs': async () => (await import('./graph-commands')).hubsCommand,
  report: async () => (await import('./report-command')).reportCommand,
  run: async () => (await import('./run-command')).runCommand,
  decide: async () => (await import('./checkpoint-command')).decideCommand,
  'runs show': async () => (await import('./artefact-commands')).showRunCommand,
  'runs artefact': async () => (await import('./artefact-commands')).artefactCommand,
  'runs diff': async () => (await import('./artefact-commands')).artefactDiffCommand,
  example: async () => (await import('./example-command')).exampleCommand,
  effective: async () => (await import('./effective-command')).effectiveCommand,
  'eval new': async () => (await import('./eval-task-commands')).evalNewCommand,
  'eval new-review': async () => (await import('./eval-review-command')).evalNewReviewCommand,
  'eval validate': async () => (await import('./eval-task-commands')).evalValidateCommand,
  'eval run': async () => (await import('./eval-run-command')).evalRunCommand,
  'eval merge': async () => (await import('./eval-sharing-commands')).evalMergeCommand,
  'eval workflow': async () => (await import('./eval-sharing-commands')).evalWorkflowCommand,
  'eval report': async () => (await import('./eval-report-command')).evalReportCommand,
  'eval runs': async () => (await import('./eval-report-command')).evalRunsCommand,
  'eval queue': async () => (await import('./eval-report-command')).evalQueueCommand,
  'eval grade': async () => (await import('./eval-report-command')).evalGradeCommand,
  accept: async () => (await import('./setup-commands')).acceptCommand,
  allow: async () => (await import('./override-commands')).allowCommand,
  pause: async () => (await import('./override-commands')).pauseCommand,
  resume: async () => (await import('./override-commands')).resumeCommand,
  'try-without': async () => (await import('./without-commands')).tryWithoutCommand,
  'put-back': async () => (await import('./without-commands')).putBackCommand,
  'leave-out': async () => (await import('./without-commands')).leaveOutCommand,
  mcp: async () => (await import('./mcp-command')).mcpCommand,
  doctor: async () => (await import('./doctor-command')).doctorCommand,
  repair: async () => (await import('./harness-commands')).repairCommand,
  forget: async () => (await import('./session-commands')).forgetCommand,
  uninstall: async () => (await import('./setup-commands')).uninstallCommand,
};

/** A key of two words is a subcommand of one of these. */
const GROUPS: Record<string, string> = {
  memory: "read, check and search the agents' memories and the lessons",
  graph: 'ask which files import which',
  runs: 'show a run of a loop or a flow, and its artefacts',
  eval: 'measure the harness on tasks made from misses',
};

/** Runs one command line, and gives its exit code. */
export async function runProgram(argv: readonly string[], host: Host): Promise<number> {
  const json = argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined).includes('--json');
  const printJson = (value: object) => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
  let exitCode = 0;
  let help = '';
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => process.exit(exitCode));

  const program = new Command('misslog')
    .description('Log what coding agents get wrong, and turn repeats into rules that are enforced.')
    .version(host.version)
    .option('--json', 'print one JSON value and nothing else')
    .option('-y, --yes', 'answer yes to every question')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => (json ? (help += text) : process.stdout.write(text)) })
    .exitOverride();

  const [name = ''] = argv.filter((word) => !word.startsWith('-'));
  const all = Object.entries(COMMANDS);
  const exact = all.filter(([each]) => each === argv.slice(0, 2).join(' '));
  const named = exact.length > 0 ? exact : all.filter(([each]) => each.split(' ')[0] === name);
  const groups = remembered((group) => program.command(group).description(GROUPS[group] ?? ''));
  for (const [key, load] of named.length === 0 || /^(?:-h|--help)$/.test(argv[0] ?? '') ? all : named) {
    const [spec, [group = '', subcommand]] = [await load(), key.split(' ')];
    const command = (subcommand ? groups(group) : program).command(spec.usage).description(spec.summary);
    for (const [flags, description] of Object.entries(spec.options ?? {})) command.option(flags, description);
    command.addHelpText('after', `\nExample:\n  ${spec.example}`).action(async () => {
      const terminal = new Terminal(json, program.opts().yes === true);
      const context = { project: findProject(process.cwd()), host, terminal, signal: interruption() };
      const outcome = await spec.run({ ...context, args: command.args, options: command.opts() });
      exitCode = outcome.exitCode ?? 0;
      if (json) printJson(outcome.json);
      else terminal.say(outcome.lines);
    });
  }

  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    const isHelp = error instanceof CommanderError && error.exitCode === 0;
    if (json) printJson(isHelp ? { help } : { error: messageOf(error).replace(/^error: /, '') });
    if (!(error instanceof CommanderError)) process.stderr.write(`misslog: ${printable(explain(error))}\n`);
    return isHelp ? 0 : 2;
  }
}

/** A failed system call explains itself. Anything else is our own fault, and its stack helps to report it. */
function explain(error: unknown): string {
  const isExpected = error instanceof MisslogError || !(error instanceof Error) || 'syscall' in error;
  return isExpected ? messageOf(error) : (error.stack ?? error.message);
}

/** A write in progress finishes, running checks are ended, and a second signal ends us at once. */
function interruption(): AbortSignal {
  const control = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => control.abort(new MisslogError('Interrupted.')));
    control.signal.addEventListener('abort', () => process.once(signal, () => process.exit(2)));
  }
  return control.signal;
}
