import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Walls } from '../agents/formats/headless';
import { userPath } from '../checks/user-path';
import { realPath } from '../project/paths';
import type { Project } from '../project/project';
import type { Command } from '../project/run-shell';
import { oneLine } from '../project/wording';
import { bubblewrapArgs } from './bubblewrap';
import { withCleanHome } from './clean-home';
import type { Launcher } from './launchers';
import { limited } from './limits';
import { findProgram, runProgram } from './program';
import { withRunFolder } from './run-folder';
import { seatbeltArgs } from './seatbelt';
import { wallsAround } from './walls';
import type { SandboxName } from './worker';

/** Writes outside, writes inside and reads what is hidden, with nothing but the shell. */
const SELF_TEST = '(: > "$2") 2> /dev/null; : > inside && ! read -r line < "$1"';
const SELF_TEST_LIMITS = { timeoutMs: 60_000, longest: 1e6 };

type Around = (command: Command, walls: Walls, place: { cwd: string; temp: string }) => Command;

export interface Sandbox {
  readonly name: Exclude<SandboxName, 'none'>;
  /** Absent for the agent's own, which it puts around each of its tools. */
  readonly around?: Around;
}

/** The first that holds on this machine, or else why there is none. The system's also holds hooks and MCP servers. */
export async function findSandbox(project: Project, { headless, program }: Launcher): Promise<Sandbox | string> {
  const system = ofSystem(project);
  const flaw = typeof system === 'string' ? system : await flawIn(project, system.name, system.around, program);
  if (flaw === undefined) return system;
  if (!headless?.ownSandbox) return flaw;
  const own: Around = (command, walls) => [program, ...(headless.ownSandbox?.(walls) ?? []), ...wordsOf(command)];
  const ownFlaw = await flawIn(project, 'its own', own, program);
  return ownFlaw === undefined ? { name: 'agent' } : `${flaw}, and ${ownFlaw}`;
}

function ofSystem(project: Project): Required<Sandbox> | string {
  if (process.platform === 'darwin') {
    return {
      name: 'seatbelt',
      around: (command, walls) => ['/usr/bin/sandbox-exec', ...seatbeltArgs(walls), ...wordsOf(command)],
    };
  }
  if (process.platform !== 'linux') return 'Misslog knows none for this system';
  const bwrap = findProgram(project, 'bwrap');
  if (!bwrap) return 'bubblewrap is not installed';
  const around: Around = (command, walls, place) => {
    const words = wordsOf(command);
    const named = [typeof command === 'string' ? command : realPath(command[0]), userPath(project)].join('\n');
    return [bwrap, ...bubblewrapArgs(walls, place, named), ...words];
  };
  return { name: 'bubblewrap', around };
}

/** Being installed says little: containers and hardened kernels refuse what a sandbox needs. */
function flawIn(project: Project, name: string, around: Around, program: string): Promise<string | undefined> {
  return withRunFolder((folder) =>
    withCleanHome(folder, [], async ({ env }) => {
      const { home: cwd, temp } = folder;
      const [secret, outside] = [path.join(cwd, 'secret'), path.join(cwd, '../outside')];
      writeFileSync(secret, 'secret\n');
      const walls = wallsAround(folder, { writable: [], hidden: [secret] }, program);
      const command = around(['/bin/sh', '-c', SELF_TEST, 'sh', secret, outside], walls, { cwd, temp });
      const { error } = await limited(SELF_TEST_LIMITS, (call) => runProgram(project, command, { cwd, env }, '', call));
      const holds = existsSync(path.join(cwd, 'inside')) && !existsSync(outside);
      if (holds && error === undefined) return undefined;
      return `${name} does not work here${error === undefined ? '' : ` (${oneLine(error, 160)})`}`;
    }),
  );
}

function wordsOf(command: Command): readonly string[] {
  return typeof command === 'string' ? ['/bin/sh', '-c', command] : command;
}
