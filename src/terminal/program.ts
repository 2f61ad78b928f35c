import { CommanderError } from 'commander';
import { messageOf, MisslogError } from '../project/errors';
import { findProject } from '../project/project';
import { recover } from '../project/recover';
import { type Host, upgradeRuntime } from '../setup/runtime';
import { githubAnnotations } from './ci-formats';
import { grammarFor } from './grammar';
import { jsonText } from './json';
import { IS_GITHUB_ACTIONS, printable, Terminal } from './terminal';

/** Runs one command line, and gives its exit code. */
export async function runProgram(argv: readonly string[], host: Host): Promise<number> {
  const json = argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined).includes('--json');
  const printJson = (value: object) => process.stdout.write(jsonText(value));
  let exitCode = 0;
  let help = '';
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => process.exit(exitCode));

  const program = await grammarFor(argv, {
    version: host.version,
    output: {
      writeOut: (text) => (json ? (help += text) : process.stdout.write(text)),
      writeErr: (text) => process.stderr.write(printable(text)),
    },
    async run(spec, parsed) {
      const terminal = new Terminal(json, parsed.optsWithGlobals().yes === true);
      const context = { project: findProject(process.cwd()), host, terminal, signal: interruption() };
      await recover(context.project);
      // Where it cannot be done, the old hooks still work, and `doctor` says so.
      await upgradeRuntime(host).catch(() => undefined);
      const outcome = await spec.run({ ...context, args: parsed.args, options: parsed.opts() });
      exitCode = outcome.exitCode ?? 0;
      if (json) printJson(outcome.json);
      else terminal.say(outcome.lines);
      if (!json && IS_GITHUB_ACTIONS) process.stdout.write(githubAnnotations(outcome.annotations ?? []));
    },
  });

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
