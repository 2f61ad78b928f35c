// A process that is killed cannot end its children. A shell that waits on a pipe from it can: the pipe closes as it dies.
import { type ChildProcess, spawn } from 'node:child_process';

/** Agents give each of their commands a group of its own, so the groups of all descendants go too. */
const SCRIPT = `while read -r line; do groups=$line; done
[ -n "$groups" ] || exit
below=$(ps -A -o pid= -o ppid= -o pgid= | awk -v roots=" $groups " '{ parent[$1] = $2; group[$1] = $3 }
  END { for (pid in group) for (up = pid + 0; up > 1; up = parent[up] + 0) if (index(roots, " " up " ") && group[pid] > 1) print group[pid] }')
for group in $groups $below; do kill -s KILL -- "-$group"; [ -z "$1" ] || echo > "$1"; done`;

const groups = new Set<number>();
const reapers = new Set<ChildProcess>();

/**
 * While `work` runs, no command that it starts outlives this process. Windows ends them by itself.
 * `mark` is a file that is written if one had to be ended, and so tells when that was.
 */
export async function withoutOrphans<Result>(work: () => Promise<Result>, mark = ''): Promise<Result> {
  if (process.platform === 'win32') return work();
  const reaper = spawn('/bin/sh', ['-c', SCRIPT, 'sh', mark], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  for (const emitter of [reaper, reaper.stdin]) emitter.on('error', () => reapers.delete(reaper));
  reapers.add(reaper);
  try {
    return await work();
  } finally {
    reapers.delete(reaper);
    reaper.stdin.end('\n');
  }
}

/** Takes a process group, and gives what to call when it has ended. */
export function endWithUs(group: number | undefined): () => void {
  const tell = () => reapers.forEach(({ stdin }) => stdin?.write(`${[...groups].join(' ')}\n`));
  if (group === undefined) return tell;
  groups.add(group);
  tell();
  return () => {
    groups.delete(group);
    tell();
  };
}
