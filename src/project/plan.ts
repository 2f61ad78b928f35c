import { applyPatch, createTwoFilesPatch, structuredPatch } from 'diff';
import * as z from 'zod/mini';
import { MisslogError } from './errors';
import { absolutePath } from './paths';
import type { Project } from './project';
import { readText } from './text-file';

export const planSchema = z.object({
  title: z.string(),
  /** An approval only adds mechanisms, which can be taken out again even after other edits to the same row. */
  isApproval: z.optional(z.boolean()),
  /** What `undo` knows an approval by: its proposal's name, its id, then its mechanisms. */
  names: z.optional(z.array(z.string())),
  /** What the person has to do or know once it is applied. */
  notes: z.optional(z.array(z.string())),
  edits: z.array(
    z.object({
      /** From the root; or absolute or from `~`, for the few files that Misslog itself places elsewhere. */
      path: z.string(),
      /** Null where there is no file. */
      before: z.nullable(z.string()),
      after: z.nullable(z.string()),
      executable: z.optional(z.boolean()),
      /** What a deleted file was besides its text, so that it comes back the same: its mode, a symlink's target, and the byte order mark of UTF-16. */
      entry: z.optional(z.object({ mode: z.number(), link: z.optional(z.string()), mark: z.optional(z.string()) })),
      /** Installs the hooks that an approval needs. */
      isWiring: z.optional(z.boolean()),
    }),
  ),
});

/** Every change to a user's files: plain data that can be shown, applied whole and reversed. */
export type Plan = z.infer<typeof planSchema>;
export type FileEdit = Plan['edits'][number];

/** Plans one file from what is on disk now. Gives no edit where nothing would change. */
export function planFile(project: Project, path: string, change: (text: string | null) => string | null): FileEdit[] {
  const before = readText(absolutePath(project.root, path));
  const after = change(before);
  return after === before ? [] : [{ path, before, after }];
}

/** Edits that were planned apart become one for each file. */
export function mergeEdits(edits: readonly FileEdit[]): FileEdit[] {
  const merged = new Map<string, FileEdit>();
  for (const edit of edits) {
    const { after: first } = merged.get(edit.path) ?? { after: edit.before };
    const patch = () => structuredPatch('', '', edit.before ?? '', edit.after ?? '', '', '', { context: 0 });
    const after =
      first === edit.before ? edit.after : first !== null && edit.after !== null && applyPatch(first, patch());
    if (after === false) throw new MisslogError(`Two changes to ${edit.path} overlap. Make them one at a time.`);
    merged.set(edit.path, { ...edit, after });
  }
  return [...merged.values()];
}

export function renameEdits(from: string, to: string, before: string, after = before): FileEdit[] {
  return [
    { path: to, before: null, after },
    { path: from, before, after: null },
  ];
}

export function reverseEdit({ path, before, after, executable, entry }: FileEdit): FileEdit {
  const reversed = {
    path,
    before: after,
    after: before,
    executable: executable === undefined ? undefined : !executable,
  };
  return entry ? { ...reversed, entry } : reversed;
}

export function diffOf({ path, before, after }: FileEdit): string {
  const [from, to] = [before === null ? '/dev/null' : `a/${path}`, after === null ? '/dev/null' : `b/${path}`];
  const patch = createTwoFilesPatch(from, to, before ?? '', after ?? '', undefined, undefined, { context: 2 });
  return patch.slice(patch.indexOf('--- '));
}
