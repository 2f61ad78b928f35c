import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import { type Carried, fromHome } from '../agents/formats/carried';
import { eventsIn, type Headless, type Outcome, type Task } from '../agents/formats/headless';
import type { Step } from '../agents/formats/transcript';
import { said } from '../agents/formats/transcript-text';
import { messageOf, MisslogError } from '../project/errors';
import { orNothing } from '../project/or-nothing';
import type { Command } from '../project/run-shell';
import { oneLine } from '../project/wording';
import { writeFiles } from './program';
import { stepsOfSession } from './session-steps';

/** `cleanHome` is the folder, where the run has one. */
type Setting = Omit<Task, 'home' | 'isCleanHome' | 'model'> & { readonly cleanHome?: string };

interface Launch {
  readonly command: Command;
  readonly env?: NodeJS.ProcessEnv;
  read(stdout: string): Promise<Outcome & { steps: Step[] }>;
}

/** All that differs between working through an agent and through a person's command. */
export interface Launcher {
  /** Absent for a command. */
  readonly headless?: Headless;
  /** The agent's file, or the command. */
  readonly program: string;
  carried(): Promise<Carried[]>;
  launch(setting: Setting): Promise<Launch>;
}

export function agentLauncher(agent: Agent, headless: Headless, program: string, model?: string): Launcher {
  const fromSettings = <Value>(read: () => Value) => {
    try {
      return read();
    } catch (error) {
      throw new MisslogError(`The settings of ${agent.name} cannot be read: ${oneLine(messageOf(error), 200)}`);
    }
  };
  return {
    headless,
    program,
    carried: () => Promise.resolve([fromSettings(() => headless.carrier.carriedFrom(agent.homeFolder()))]),
    async launch({ cleanHome, ...setting }) {
      const home = cleanHome ? path.join(cleanHome, headless.carrier.folder) : agent.homeFolder();
      const task = { ...setting, home, isCleanHome: cleanHome !== undefined, model };
      const invocation = fromSettings(() => headless.working(task));
      await writeFiles(task.scratch, invocation);
      const since = Date.now();
      return {
        command: [program, ...invocation.args],
        env: invocation.env,
        async read(stdout) {
          const events = eventsIn(stdout);
          const outcome = headless.outcomeOf(events);
          const session = { id: outcome.session, root: task.root, home, since };
          return { ...outcome, steps: headless.stepsIn?.(events) ?? (await stepsOfSession(agent, session)) };
        },
      };
    },
  };
}

export function commandLauncher(command: string, model?: string): Launcher {
  // The program may lie in the person's home. The folders that agents read there all start with a dot.
  const named = command.match(/(?<=(?:~|\$HOME"?|\$\{HOME\}"?)\/)(?:\w[\w.-]*)/g) ?? [];
  return {
    program: command,
    async carried() {
      // It may well start one of the agents, and nothing says which.
      const ofAgents = AGENTS.map(async (agent) => {
        const { carrier } = await agent.headless();
        return orNothing(() => carrier.carriedFrom(agent.homeFolder())) ?? {};
      });
      return [...(await Promise.all(ofAgents)), { links: fromHome(...named) }];
    },
    launch: () =>
      Promise.resolve({
        command,
        env: { MISSLOG_MODEL: model },
        read: (stdout) => Promise.resolve({ answer: stdout, steps: said('reply', stdout) }),
      }),
  };
}
