import * as z from 'zod/mini';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { treeSchema } from '../project/tree-schema';
import { type Session, sessionFile } from './session-files';

export const turnSchema = z.object({
  /** The tree at the person's prompt. */
  baseline: treeSchema,
  /** The stamp of git's index, and the top of the reflog, at that time. */
  index: z.string(),
  reflog: z.string(),
  /** The commit that was being merged in then. */
  merging: z.optional(z.string()),
  startedAt: z.number(),
  /** Where the history then ended. */
  historyOffset: z.number(),
  /** The latest prompt, where that came before the turn was judged to its end. */
  resumedAt: z.optional(z.number()),
  /** `ready` is a session that has had no prompt yet, and `blocked` an agent that was sent back to work. */
  state: z.enum(['ready', 'open', 'blocked', 'ended']),
  /** The identities of failures from before this request, with the files that changed after they were seen. */
  known: z.array(z.object({ failures: z.array(z.string()), changedSince: z.array(z.string()) })),
  /** The stamps of files that a stop check wrote. */
  byChecks: z.optional(z.record(z.string(), z.string())),
  /** This session's tool calls are known to reach us, so a turn without any made none. */
  hearsCalls: z.optional(z.boolean()),
  blocks: z.number(),
  /** What the latest stop saw and said. */
  lastStop: z.optional(
    z.object({
      tree: z.string(),
      opening: z.optional(z.string()),
      reported: z.array(z.string()),
      warning: z.optional(z.string()),
    }),
  ),
});

/** What an agent does for one request. */
export type Turn = z.infer<typeof turnSchema>;

const stored = new StoredFormat(1, turnSchema);

export function readTurn(project: Project, by: Session): Turn | undefined {
  return (
    stored.read(sessionFile(project.worktreeState, by, 'turn')) ??
    stored.read(sessionFile(project.worktreeState, by, 'ready'))
  );
}

/** A session's start and its first prompt may be heard at once, so they do not share a file. */
export function writeTurn(project: Project, by: Session, turn: Turn): Promise<void> {
  return stored.write(sessionFile(project.worktreeState, by, turn.state === 'ready' ? 'ready' : 'turn'), turn);
}
