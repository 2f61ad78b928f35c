import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '../agents/formats/agent';
import { eventsIn, type Headless } from '../agents/formats/headless';
import { OWN_RUN_VARIABLE } from '../agents/formats/hook-dialect';
import { MisslogError } from '../project/errors';
import { misslogHome, type Project } from '../project/project';
import { oneLine } from '../project/wording';
import { boundedRunner, failure } from './bounded-runner';
import { failureOf, findProgram, type Place, runProgram, writeFiles } from './program';
import { type About, type Runner, textToSend } from './runner';

const ASKING = { [OWN_RUN_VARIABLE]: '1' };

export function aboutAgent({ id, name }: Agent, { provider }: Headless): About {
  return { id, name, destination: `${provider}, or the provider that ${name} is set up to use` };
}

export function aboutCommand(command: string): About {
  const name = `"${oneLine(command, 60)}"`;
  return { id: 'command', name, destination: `the command ${name}` };
}

/** Asks in a folder outside the repository, so that none of its files, steering or hooks comes into play. */
export function agentRunner(project: Project, agent: Agent, headless: Headless): Runner {
  const { id, name } = agent;
  return boundedRunner(aboutAgent(agent, headless), async (question, call) => {
    const program = findProgram(project, headless.program);
    if (!program) throw new MisslogError(`${name} cannot be asked, because "${headless.program}" is not on PATH.`);
    const invocation = headless.asking(agent.homeFolder());
    // Always the same one: agents keep a record of every folder that they have been started in.
    const cwd = path.join(misslogHome(), 'asking', id);
    await mkdir(cwd, { recursive: true });
    await writeFiles(cwd, invocation);

    const place = { cwd, env: { ...ASKING, ...invocation.env } };
    const ran = await runProgram(project, [program, ...invocation.args], place, textToSend(question), call);
    const { answer, usage, error = ran.error } = headless.outcomeOf(eventsIn(ran.stdout));
    if (usage) question.onUsage?.(usage);
    if (error === undefined) return answer ?? '';
    throw new MisslogError(failureOf(name, error, ran, headless).message);
  });
}

/** By default it runs at the root, where the paths in the person's command lead. What it does there is up to it. */
export function commandRunner(project: Project, command: string, { cwd, env }: Place = { cwd: project.root }): Runner {
  const about = aboutCommand(command);
  return boundedRunner(about, async (question, call) => {
    const place = { cwd, env: { ...env, ...ASKING } };
    const { stdout, error } = await runProgram(project, command, place, textToSend(question), call);
    if (error !== undefined) throw failure(about.name, error);
    return stdout;
  });
}
