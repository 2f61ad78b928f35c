import { writeSync } from 'node:fs';
import { agentById, callerOf } from './agents/agents';
import type { Agent } from './agents/formats/agent';
import { type Moment, MOMENTS, OWN_RUN_VARIABLE, REFUSAL_EXIT_CODE, type Reply } from './agents/formats/hook-dialect';
import { answerProbe } from './agents/formats/probe';
import { answerHook } from './gate/answer-hook';
import { readPayloadFromStdin } from './gate/read-stdin';

async function main([agentId, momentName]: string[]): Promise<void> {
  const owner = agentById(agentId);
  const moment = MOMENTS.find((known) => known === momentName);
  if (!owner?.hooks || !moment) throw new Error(`This version of Misslog has no hook "${agentId} ${momentName}".`);
  // Exiting in good order lets running checks be ended with us.
  if (moment === 'stop')
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => process.exit());

  const { payload, isStuck } = await readPayloadFromStdin();
  const { stdout, stderr, refusesByExitCode } = await answer(owner, moment, payload);
  if (stdout) writeSync(1, `${stdout}\n`);
  if (stderr) writeSync(2, `${stderr}\n`);
  // Even `process.exit` waits for the read. This is the one signal that shells do not report.
  if (isStuck) process.removeAllListeners('SIGINT').kill(process.pid, 'SIGINT');
  // Letting the event loop run dry would also have Node tidy up, which takes a millisecond.
  process.exit(refusesByExitCode ? REFUSAL_EXIT_CODE : 0);
}

async function answer(owner: Agent, moment: Moment, payload: unknown): Promise<Reply> {
  // The launcher runs at the root.
  const caller = callerOf(owner, payload, process.cwd());
  if (!caller?.hooks || process.env[OWN_RUN_VARIABLE]) return {};
  return answerProbe(caller.hooks, payload) ?? answerHook(caller.id, caller.hooks, moment, payload);
}

// A crash is left to the launcher, which turns it into exit 0 and a notice.
void main(process.argv.slice(2));
