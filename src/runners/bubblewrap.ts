import { homedir } from 'node:os';
import type { Walls } from '../agents/formats/headless';
import { isFolder } from '../project/file-kind';
import { realPath } from '../project/paths';
import { rulesOf } from './walls';

/** The arguments of `bwrap` before a command. `named` is the text in which the run's programs are named. */
export function bubblewrapArgs(walls: Walls, { cwd, temp }: { cwd: string; temp: string }, named: string): string[] {
  const rules = rulesOf(walls);
  const mounts = rules.flatMap(([access, file]) => {
    if (access !== 'hidden') return [access === 'writable' ? '--bind' : '--ro-bind', file, file];
    return isFolder(file) ? ['--tmpfs', file] : ['--ro-bind', '/dev/null', file];
  });
  const emptied = rules.filter(
    ([access, file]) => access === 'hidden' && isFolder(file) && !walls.writable.includes(file),
  );
  return [
    // With processes of its own, all of them end with it. Without capabilities, not even root can undo a mount.
    ...['--unshare-pid', '--unshare-ipc', '--die-with-parent', '--cap-drop', 'ALL'],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--bind', temp, '/tmp'],
    // Other runs' copies may be there.
    ...(isFolder('/var/tmp') ? ['--tmpfs', realPath('/var/tmp')] : []),
    ...neededFromTmp(named).flatMap((entry) => ['--ro-bind-try', entry, entry]),
    ...mounts,
    ...emptied.flatMap(([, file]) => ['--remount-ro', file]),
    ...['--chdir', cwd, '--'],
  ];
}

/** Programs write to /tmp whatever TMPDIR says, so the run has its own. It still sees what it was pointed to there. */
function neededFromTmp(named: string): string[] {
  const text = [named, realPath(homedir()), process.execPath, ...Object.values(process.env)].join('\n');
  return [...new Set(text.match(/(?<![\w./-])(?:\/var)?\/tmp\/(?!\.\.?(?:\/|$))[^/\s:;'"]+/gm))];
}
