import { Command, type OutputConfiguration } from 'commander';
import type { CommandSpec } from './command';
import { COMMANDS, GROUPS } from './commands';

const FIRST_STEPS = `
Example:
  misslog log "The agent deleted db/seed/rooms.sql" --costly
  misslog propose
  misslog approve 1`;

interface Handlers {
  readonly version: string;
  readonly output: OutputConfiguration;
  readonly run: (spec: CommandSpec, parsed: Command) => Promise<void> | void;
}

/** As much of the command line's grammar as these words need. It throws where commander would exit. */
export async function grammarFor(argv: readonly string[], { version, output, run }: Handlers): Promise<Command> {
  const program = new Command('misslog')
    .description('Log what coding agents get wrong, and turn repeats into rules that are enforced.')
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show the options, and an example')
    .option('--json', 'print one JSON value and nothing else')
    .option('-y, --yes', 'answer yes to every question')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput(output)
    .addHelpText('after', FIRST_STEPS)
    .exitOverride();

  const groups = new Map<string, Command>();
  for (const { heading, key, load } of commandsFor(argv)) {
    const [spec, [group = '', subcommand]] = [await load(), key.split(' ')];
    const declare = (parent: Command, usage: string, summary = '') =>
      parent.command(usage).description(summary).addHelpText('after', `\nExample:\n  ${spec.example}`);
    program.commandsGroup(`${heading}:`);
    if (subcommand && !groups.has(group)) groups.set(group, declare(program, group, GROUPS[group]));
    const command = declare(groups.get(group) ?? program, spec.usage, spec.summary);
    for (const [flags, description] of Object.entries(spec.options ?? {})) command.option(flags, description);
    command.action(() => run(spec, command));
  }
  return program.commandsGroup('Help:').helpCommand('help [command]', "show a command's options, and an example");
}

/** The command that is called, or else all that the help or a suggestion may name. */
function commandsFor(argv: readonly string[]) {
  const all = Object.entries(COMMANDS).flatMap(([heading, commands]) =>
    Object.entries(commands).map(([key, load]) => ({ heading, key, load })),
  );
  if (/^(?:-V|--version)$/.test(argv[0] ?? '')) return [];
  if (/^(?:-h|--help)$/.test(argv[0] ?? '')) return all;
  const name = argv.find((word) => !word.startsWith('-'));
  const exact = all.filter(({ key }) => key === argv.slice(0, 2).join(' '));
  const named = all.filter(({ key }) => key.split(' ')[0] === name);
  return [exact, named].find((some) => some.length > 0) ?? all;
}
