import { rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { findingSchema } from '../project/finding-schema';
import { fileNameFor } from '../project/paths';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { treeSchema } from '../project/tree-schema';
import type { Check } from './schema';

const status = z.enum(['passed', 'failed', 'unfinished']);

const resultSchema = z.object({
  /** Of the latest run. `status` and `findings` also cover files that only earlier runs were given. */
  verdict: status,
  status,
  reason: z.optional(z.string()),
  findings: z.array(findingSchema),
  run: z.string(),
  cwd: z.optional(z.string()),
  startedAt: z.number(),
  /** The tree at its start, and what `{files}` stood for. */
  tree: z.optional(treeSchema),
  files: z.array(z.string()),
  /** This command has lately both passed and failed on one tree, and when. */
  flaky: z.boolean(),
  flakyAt: z.optional(z.number()),
  /** A person has accepted these findings, so they are not shown until there is a new one. */
  accepted: z.optional(z.boolean()),
});

/** A check's latest state, whoever ran it. This is how a hook's findings reach the editor. */
export type CheckResult = z.infer<typeof resultSchema>;

const stored = new StoredFormat(1, resultSchema);

export function isResultOf(check: Check, result: CheckResult): boolean {
  return result.run === check.run && result.cwd === check.cwd;
}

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

export async function acceptResult(project: Project, id: string): Promise<void> {
  const result = readResult(project, id);
  if (result) await writeResult(project, id, { ...result, accepted: true });
}

export function forgetResult(project: Project, id: string): void {
  rmSync(resultFile(project, id), { force: true });
}

function resultFile(project: Project, id: string): string {
  return path.join(resultsFolder(project), `${fileNameFor(id)}.json`);
}
