import { agentById } from './agents/agents';
import { MOMENTS, REFUSAL_EXIT_CODE } from './agents/formats/hook-dialect';
import { answerHook } from './gate/answer-hook';
import { readPayloadFromStdin } from './gate/read-stdin';

async function main([agent = '', momentName]: string[]): Promise<void> {
  const dialect = agentById(agent)?.hooks;
  const moment = MOMENTS.find((known) => known === momentName);
  if (!dialect || !moment) throw new Error(`This version of Misslog has no hook "${agent} ${momentName}".`);
  // Exiting in good order lets running checks be ended with us.
  if (moment === 'stop')
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => process.exit());

  const { stdout, stderr, refusesByExitCode } = await answerHook(agent, dialect, moment, await readPayloadFromStdin());
  if (stdout) process.stdout.write(`${stdout}\n`);
  if (stderr) process.stderr.write(`${stderr}\n`);
  if (refusesByExitCode) process.exitCode = REFUSAL_EXIT_CODE;
}

// A crash is left to the launcher, which turns it into exit 0 and a notice.
void main(process.argv.slice(2));
