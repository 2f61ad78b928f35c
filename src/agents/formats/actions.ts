// Each builds an action from a tool's unchecked input, or gives undefined where that lacks what the action needs.
import type { Action } from './hook-dialect';
import { type Fields, fieldsOf, nameOf, textOf } from './payload';

export function shellAction(script: unknown, cwd?: unknown): Action | undefined {
  return typeof script === 'string' ? { kind: 'shell', script, cwd: nameOf(cwd) } : undefined;
}

/** Without text, the file is known to change but not into what. */
export function writeAction(file: unknown, text?: unknown): Action | undefined {
  const path = nameOf(file);
  return path === undefined ? undefined : { kind: 'write', path, text: textOf(text) };
}

export function appendAction(file: unknown, text: unknown): Action | undefined {
  const path = nameOf(file);
  return path === undefined ? undefined : { kind: 'write', path, text: textOf(text), appends: true };
}

export function editAction(file: unknown, from: unknown, to: unknown, all?: unknown): Action | undefined {
  const path = nameOf(file);
  if (path === undefined || typeof from !== 'string' || typeof to !== 'string') return writeAction(file);
  // Replacing nothing is how an edit tool creates a file.
  if (from === '') return writeAction(file, to);
  return { kind: 'edit', path, replacements: [{ from, to, all: all === true }] };
}

export function deleteAction(file: unknown): Action | undefined {
  const path = nameOf(file);
  return path === undefined ? undefined : { kind: 'delete', path };
}

export function patchAction(text: unknown): Action | undefined {
  return typeof text === 'string' && text.includes('*** Begin Patch') ? { kind: 'patch', text } : undefined;
}

/** A step that cannot be read does not hide the others. */
export function severalActions(steps: unknown, read: (step: Fields) => Action | undefined): Action | undefined {
  const actions = Array.isArray(steps) ? steps.flatMap((step) => read(fieldsOf(step)) ?? []) : [];
  return actions.length > 0 ? { kind: 'several', actions } : undefined;
}

/** The editor tool that takes its verb in `command`: create, str_replace, insert, append or view. */
export function editorAction({ command, path, file_text, old_str, new_str }: Fields): Action | undefined {
  if (command === 'view') return { kind: 'harmless' };
  if (command === 'append') return appendAction(path, new_str);
  return old_str === undefined ? writeAction(path, file_text) : editAction(path, old_str, new_str ?? '');
}
