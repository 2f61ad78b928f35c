// What an agent's command starts, as far as its text tells. Where the shell has to work it out, the first call shows.
import path from 'node:path';
import { entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import type { Project } from '../../project/project';
import { findProgram } from '../../runners/program';
import { quoteForSh } from '../../shell/quote';

const SHELL_WORDS =
  /^(?:cd|if|for|while|until|case|export|set|unset|exec|exit|eval|read|trap|umask|command|source|\.)$/;
const PROGRAM = /^\s*(?:\w+=[\w./:-]*\s+)*(?:["']([^"'$`]+)["']|([\w./+-]+))(?=\s|$)(?!\s*\()/;
const INTERPRETER = /(?:^|\/)(?:node|python3?|ruby|(?:ba|z|da)?sh)$/;
const SCRIPT = /^ +(["']?)([\w./][\w./+-]*\.(?:[cm]?[jt]s|py|rb|sh))\1(?=\s|$)/;

/** The program or its script. */
export function missingPart(project: Project, command: string): string | undefined {
  const { program, file } = startedBy(command);
  if (program && !program.includes('/') && !orNothing(() => findProgram(project, program))) return program;
  return [program?.includes('/') ? program : undefined, file].find(
    (each) => each && !entryAt(path.resolve(project.root, each)),
  );
}

/** The project's own file that it starts. A scratch copy needs it even if git ignores it. */
export function ownScript(command = ''): string[] {
  const file = path.posix.normalize(startedBy(command).file ?? '/');
  return /^(?:\.\.)?\//.test(file) ? [] : [file];
}

/** A script beside the project is not beside its scratch copy. */
export function forAnyFolder(project: Project, command: string): string {
  const { file } = startedBy(command);
  if (!file?.startsWith('../')) return command;
  const written = [`"${file}"`, `'${file}'`].find((quoted) => command.includes(quoted)) ?? file;
  return command.replace(written, () => quoteForSh(path.resolve(project.root, file)));
}

function startedBy(command: string): { program?: string; file?: string } {
  const [start = '', quoted, bare] = PROGRAM.exec(command) ?? [];
  const program = quoted ?? bare;
  if (!program || SHELL_WORDS.test(program) || process.platform === 'win32') return {};
  if (INTERPRETER.test(program)) return { program, file: SCRIPT.exec(command.slice(start.length))?.[2] };
  return { program, file: program.includes('/') ? program : undefined };
}
