// The commands in our hook entries. Codex ties its approval to them, so a change makes every user approve again.
import {
  type Commands,
  launch,
  LAUNCHER_PATH,
  type Moment,
  POWERSHELL_LAUNCHER_PATH,
  REFUSAL_EXIT_CODE,
} from './hook-dialect';

/**
 * Each looks for the launcher from the hook's folder up to the repository's root, and starts no process to do so.
 * `startVariable` names the folder to look from, for an agent whose hooks follow it wherever it goes.
 */
export function launchCommands(agent: string, moment: Moment, startVariable?: string): Commands {
  const posix = [
    // A launcher with a merge conflict in it exits 2, which most agents take for a refusal.
    `trap "exit \\$((\\$? == ${REFUSAL_EXIT_CODE} ? 2 : 0))" EXIT`,
    ...(startVariable ? [`cd "\${${startVariable}:-.}"`] : []),
    `until [ -f ${LAUNCHER_PATH} ]; do [ -e .git ] || [ . -ef .. ] && exit; cd -P .. || exit; done`,
    launch(agent, moment),
  ];
  const windows = [
    ...(startVariable ? [`if ($env:${startVariable}) { cd -LiteralPath $env:${startVariable} }`] : []),
    `while (!(Test-Path ${POWERSHELL_LAUNCHER_PATH})) { if ((Test-Path .git) -or !(Split-Path (pwd))) { exit 0 }; cd .. -ea Stop }`,
    // Windows refuses to run script files until its execution policy is changed.
    `& ([scriptblock]::Create((gc -Raw ${POWERSHELL_LAUNCHER_PATH}))) ${agent} ${moment}`,
  ];
  return { posix: posix.join('; '), windows: `try { ${windows.join('; ')} } catch {}; exit 0` };
}

/**
 * One line for an agent that has one command field. Neither command may hold a single quote.
 *
 * `set` is harmless in both shells. To sh, `\'' … '\'` is one quoted word; PowerShell has no backslash escape, so it
 * runs what is between, and exits before `eval`. Some agents put a pipe before the line, which `set piped` catches for
 * the runtime, or a here-document after it, which is why it ends in the command that reads stdin and not in a comment.
 */
export function forEitherShell({ posix, windows }: Commands): Commands {
  const line = `set piped; set powershell \\''; ${windows}; '\\'; eval '${posix}'`;
  return { posix: line, windows: line };
}
