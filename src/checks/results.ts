import path from 'node:path';
import * as z from 'zod/mini';
import { findingSchema } from '../project/finding';
import { fileNameFor } from '../project/paths';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';

const resultSchema = z.object({
  status: z.enum(['passed', 'failed', 'unfinished']),
  reason: z.optional(z.string()),
  findings: z.array(findingSchema),
  /** The command that it is the result of. */
  run: z.string(),
  /** The fingerprint of the tree that it ran on, where that was taken. */
  tree: z.optional(z.string()),
});

/** A check's latest state, whoever ran it. This is how a hook's findings reach the editor. */
export type CheckResult = z.infer<typeof resultSchema>;

const stored = new StoredFormat(1, resultSchema);

export function resultsFolder(project: Project): string {
  return path.join(project.worktreeState, 'checks');
}

export function logFile(project: Project, id: string): string {
  return path.join(resultsFolder(project), `${fileNameFor(id)}.log`);
}

export function readResult(project: Project, id: string): CheckResult | undefined {
  return stored.read(resultFile(project, id));
}

export function writeResult(project: Project, id: string, result: CheckResult): Promise<void> {
  return stored.write(resultFile(project, id), result);
}

function resultFile(project: Project, id: string): string {
  return path.join(resultsFolder(project), `${fileNameFor(id)}.json`);
}
