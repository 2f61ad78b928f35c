import path from 'node:path';
import type { Action, Replacement } from '../agents/formats/hook-dialect';
import { realPath, relativePath } from '../project/paths';
import { readText } from '../project/text-file';
import { commandsIn, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { Disk } from './disk';
import { type Touch, touchesOf } from './file-commands';

export interface FileChange {
  /** From the root. A file outside it starts with `../`. */
  readonly path: string;
  readonly kind: 'write' | 'delete';
  /** The new text, where the call gives it. Asking for it may read the file. */
  readonly after?: () => string;
}

/** What a tool call would do. Guards judge this, and never the call's own words. */
export interface Effects {
  readonly commands: readonly ShellCommand[];
  readonly changes: readonly FileChange[];
}

export interface Place {
  readonly root: string;
  readonly cwd: string;
  /** Absolute paths that some guard cares about. A folder is listed file by file only where it meets one. */
  readonly watched: readonly string[];
}

/** Best effort: what only running the call would show, such as a script's own writes, is left out. */
export async function predictEffects(action: Action, { root, cwd, watched }: Place): Promise<Effects> {
  if (action.kind === 'harmless') return { commands: [], changes: [] };
  const disk = new Disk(watched);
  if (action.kind === 'shell') {
    const commands = commandsIn(action.script, path.resolve(cwd, action.cwd ?? ''), knownVariables(root));
    const touches = await Promise.all(commands.map((command) => touchesOf(command, disk)));
    return { commands, changes: touches.flat().flatMap((touch) => changesOf(root, touch)) };
  }
  const file = path.resolve(cwd, action.path);
  if (action.kind === 'delete') {
    const files = await disk.filesIn(file);
    return { commands: [], changes: files.flatMap((each) => changesOf(root, { file: each, kind: 'delete' })) };
  }
  const after = afterOf(action, file);
  return { commands: [], changes: changesOf(root, { file, kind: 'write' }).map((change) => ({ ...change, after })) };
}

function afterOf(action: Extract<Action, { kind: 'write' | 'edit' }>, file: string): FileChange['after'] {
  if (action.kind === 'edit') return () => action.replacements.reduce(replace, readText(file) ?? '');
  const { text } = action;
  return text === undefined ? undefined : () => text;
}

function replace(text: string, { from, to, all }: Replacement): string {
  return all ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

/** A file behind a symlink goes by two names, and a guard may know either. Deleting a link spares its target. */
function changesOf(root: string, { file, kind }: Touch): FileChange[] {
  const real = kind === 'delete' ? path.join(realPath(path.dirname(file)), path.basename(file)) : realPath(file);
  return [...new Set([real, file])].map((name) => ({ path: relativePath(root, name), kind }));
}
