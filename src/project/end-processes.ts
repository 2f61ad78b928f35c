import { spawnSync } from 'node:child_process';
import { groupBy } from './group-by';
import { orNothing } from './or-nothing';

/** Ends the group that a process leads. */
export function endGroup(pid: number): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
  // The group may have ended by itself.
  else orNothing(() => process.kill(-pid, 'SIGKILL'));
}

/** For a leader that still runs. Agents give each of their commands a group of its own, which would outlive theirs. */
export function endDescendants(pid: number): void {
  for (const group of new Set([pid, ...(process.platform === 'win32' ? [] : groupsBelow(pid))])) endGroup(group);
}

/** None where there is no `ps`. */
function groupsBelow(root: number): number[] {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], {
    encoding: 'utf8',
    timeout: 5000,
  });
  const rows = [...(listing.error ? '' : listing.stdout).matchAll(/^ *(\d+) +(\d+) +(\d+) *$/gm)];
  const children = groupBy(rows, ([, , parent = '']) => parent);
  const found = new Set(children.get(String(root)));
  for (const [, pid = ''] of found) for (const child of children.get(pid) ?? []) found.add(child);
  // Never 0 or 1, which would name our own group or every process.
  return [...found].map(([, , , group]) => Number(group)).filter((group) => group > 1);
}
