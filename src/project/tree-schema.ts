import * as z from 'zod/mini';

export const treeSchema = z.object({
  /** Absent before the first commit. */
  head: z.optional(z.string()),
  /** Each file that differs from the commit, with a stamp that changes when the file does. */
  dirty: z.record(z.string(), z.string()),
});

/** The state of the working tree, for the price of one `git status`. */
export type Tree = z.infer<typeof treeSchema>;
