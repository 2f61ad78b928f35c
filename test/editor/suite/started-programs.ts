import childProcess from 'node:child_process';
import { SHARED_BUNDLE } from '../../../src/setup/run-scripts';

type Starter = (...args: unknown[]) => unknown;

const STARTERS = ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'];

/** The programs that Misslog's own code starts meanwhile. Other extensions share the process, and start theirs. */
export async function programsStartedDuring(work: () => Promise<unknown>): Promise<string[]> {
  const started: string[] = [];
  const real = STARTERS.map((name) => [name, Reflect.get(childProcess, name) as Starter] as const);
  const apply = (starter: Starter, self: unknown, args: unknown[]) => {
    if (new Error().stack?.includes(SHARED_BUNDLE)) started.push(args.slice(0, 2).flat().join(' '));
    return starter.apply(self, args);
  };
  for (const [name, starter] of real) Reflect.set(childProcess, name, new Proxy(starter, { apply }));
  await work().finally(() => Object.assign(childProcess, Object.fromEntries(real)));
  return started;
}
