import { spawnSync } from 'node:child_process';
import type { Run } from '../flows/runs/run';
import { runFolder } from '../flows/runs/store';
import { Artefacts } from '../flows/stages/artefacts';
import { openCheckpoint } from '../flows/stages/decide';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import type { Terminal } from './terminal';

export function checkpointOutcome(project: Project, run: Run): { checkpoint: object | null; lines: string[] } {
  const open = run.canResume ? openCheckpoint(run, new Artefacts(runFolder(project, run.id))) : undefined;
  if (!open) return { checkpoint: null, lines: [] };
  const { step, current, earlier } = open;
  const [file, versions] = [displayPath(project.root, open.file), open.versions.map(({ version }) => version)];
  return {
    checkpoint: { step: step.id, artefact: step.writes, version: current.version, versions, file, earlier },
    lines: [
      `Read or edit "${step.writes}" (version ${current.version}): ${file}`,
      `Then: misslog decide approve ${run.id}  ("misslog decide --help" has the other answers)`,
    ],
  };
}

/** Comes back when the person's editor closes. It shares the terminal, so it is not run like a check. */
export function editInTerminal(terminal: Terminal, file: string): void {
  const editor = [process.env.VISUAL, process.env.EDITOR].find((each) => each?.trim());
  if (!editor) {
    terminal.say([`EDITOR is not set. Change ${file} in any editor, and then approve it.`]);
    return;
  }
  const variable = process.platform === 'win32' ? '%MISSLOG_FILE%' : '$MISSLOG_FILE';
  const env = { ...process.env, MISSLOG_FILE: file };
  const { status } = spawnSync(`${editor} "${variable}"`, { shell: true, env, stdio: [0, 2, 2] });
  if (status !== 0) terminal.say([`${editor} ended with an error.`]);
}
