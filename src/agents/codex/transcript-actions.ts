// What Codex's tools would do. Hooks get them under other names, so their table is of no use here.
import { parseJson } from '../../project/json';
import { deleteAction, patchAction, shellAction, writeAction } from '../formats/actions';
import type { Action } from '../formats/hook-dialect';
import { type Fields, fieldsOf, textOf } from '../formats/payload';
import { pathOfUri } from '../formats/transcript-places';
import { listOf, wordsOf } from '../formats/transcript-text';

const SHELLS = wordsOf('shell shell_command exec_command local_shell container.exec');
const SCRIPT_FLAG = /^-(?:l?c|Command)$/;
/** An escaped quote opens none, or a string that never ends would be searched again from each. */
const LITERAL = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\x60(?:[^\x60\\]|\\[^])*\x60`;
const IN_SOURCE = new RegExp(String.raw`(?:\b(cmd|workdir)\s*:\s*|"(cmd|workdir)"\s*:\s*)?(?<!\\)(${LITERAL})`, 'g');

export function actionOf(tool: string, input: Fields): Action | undefined {
  if (tool === 'apply_patch') return patchAction(input.input);
  if (SHELLS.has(tool)) return commandAction(input.cmd ?? input.command, input.workdir ?? input.working_directory);
  return { kind: 'harmless' };
}

/** A command is a script, or a list of words that mostly hands one to a shell. */
export function commandAction(command: unknown, folder: unknown): Action | undefined {
  const cwd = textOf(folder)?.startsWith('file:') ? pathOfUri(folder) : folder;
  if (!Array.isArray(command)) return shellAction(command, cwd);
  const words = listOf(command).map((word) => textOf(word) ?? '');
  if (words[0] === 'apply_patch') return patchAction(words[1]);
  if (SCRIPT_FLAG.test(words.at(-2) ?? '') && /sh(?:ell)?(?:\.exe)?$/.test(words[0] ?? '')) {
    return shellAction(words.at(-1), cwd);
  }
  const quoted = words.map((word) => (/^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`));
  return shellAction(quoted.join(' '), cwd);
}

/** For a patch that is known only by what it did. */
export function changesAction(changes: unknown): Action {
  const actions = Object.entries(fieldsOf(changes)).flatMap(([file, change]) => {
    const { type, content, unified_diff } = fieldsOf(change);
    if (type === 'delete') return deleteAction(file) ?? [];
    if (type !== 'update' || typeof unified_diff !== 'string') return writeAction(file, content) ?? [];
    const hunks = unified_diff.replace(/^@@.*/gm, '@@').trimEnd();
    return patchAction(`*** Begin Patch\n*** Update File: ${file}\n${hunks}\n*** End Patch`) ?? [];
  });
  return { kind: 'several', actions };
}

/** In code mode the model writes JavaScript. These are the commands and patches that it spells out in full. */
export function actionsInSource(source: string): Action[] {
  const actions: Action[] = [];
  for (const { 0: found, 1: bare, 2: quoted, 3: literal = '', index } of source.matchAll(IN_SOURCE)) {
    const isComputed = /^`[^]*\$\{/.test(literal) || /^\s*\+/.test(source.slice(index + found.length));
    if (isComputed) continue;
    const text = valueOf(literal);
    const last = actions.at(-1);
    const key = bare ?? quoted;
    if (key === 'cmd') actions.push({ kind: 'shell', script: text });
    else if (key === 'workdir' && last?.kind === 'shell') actions.splice(-1, 1, { ...last, cwd: last.cwd ?? text });
    else if (/^\s*\*\*\* Begin Patch\n/.test(text)) actions.push({ kind: 'patch', text });
  }
  return actions;
}

function valueOf(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|[^])/g, (escape, char: string) => textOf(parseJson(`"${escape}"`)) ?? char);
}
