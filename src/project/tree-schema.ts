import * as z from 'zod/mini';

const stamps = z.record(z.string(), z.string());

export const treeSchema = z.object({
  /** Absent before the first commit. */
  head: z.optional(z.string()),
  /** Each file that differs from the commit, with a stamp that changes when the file does. */
  dirty: stamps,
  /** Ignored files such as `.env`, and ignored folders, which end in `/`. What is inside those is not seen. */
  ignored: stamps,
});

/** The state of the working tree, for the price of one `git status`. */
export type Tree = z.infer<typeof treeSchema>;

export const GONE = 'gone';
