import path from 'node:path';
import picomatch from 'picomatch';
import { AGENTS } from '../agents/agents';
import { escapeGlob } from '../project/globs';
import { listFiles } from '../project/git';
import { excludedFiles, planExclusions } from '../project/local-files';
import { orNothing } from '../project/or-nothing';
import type { FileEdit } from '../project/plan';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { HEADING } from './lessons-section';

/** Those of the files that a commit would carry, and which a set-up for this clone alone must leave as they are. */
export async function sharedAmong(project: Project, files: readonly string[]): Promise<Set<string>> {
  return new Set(files.length > 0 ? await listFiles(project, files.map(escapeGlob)) : []);
}

/** The edits, and the one that keeps their new files out of git. */
export function keptLocal(project: Project, edits: readonly FileEdit[]): FileEdit[] {
  const created = edits.filter(({ before }) => before === null).map((edit) => edit.path);
  return [...edits, ...planExclusions(project, created)];
}

/** The files that were kept out of git for a rule, and which sharing the set-up lets in again. */
export async function localRuleFiles(project: Project): Promise<string[]> {
  const rules = await Promise.all(AGENTS.map((agent) => agent.rules(project.root)));
  const isDenyFile = picomatch(rules.flatMap(({ denyFiles }) => denyFiles ?? []));
  const holdsRules = (file: string) => orNothing(() => readText(path.join(project.root, file)))?.includes(HEADING);
  return excludedFiles(project).filter((file) => isDenyFile(file) || holdsRules(file));
}
