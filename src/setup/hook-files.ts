import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import type { HookDialect } from '../agents/formats/hook-dialect';
import { trustOf } from '../agents/formats/installed';
import { readJournal } from '../changes/journal';
import { messageOf, MisslogError } from '../project/errors';
import { parseJsonc } from '../project/jsonc';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';

interface PlannedHookFile {
  readonly agent: Agent;
  readonly file?: string;
  readonly edits: readonly FileEdit[];
  readonly notes: readonly string[];
}

export function planHookFile(project: Project, agent: Agent, isLocal: boolean): PlannedHookFile {
  const { name, hooks, conditions } = agent;
  if (!hooks) {
    const note = `Misslog has no hooks for ${name}. Its files are listed and it gets written rules, but no guard stops it.`;
    return { agent, edits: [], notes: [note] };
  }
  const file = isLocal ? hooks.files.local : hooks.files.shared;
  const edits = planMerge(project, file, (text) => hooks.install(text));
  const other = isLocal ? hooks.files.shared : hooks.files.local;
  const moved = other === file ? [] : planRemoval(project, hooks, other);
  const notes: string[] = [];
  if (!hooks.runsOurHooks(edits[0]?.after ?? readText(path.join(project.root, file)) ?? '')) {
    notes.push(`${name} runs no hook from ${file} as it stands, ours included. The list of the harness says why.`);
  }
  if (isLocal && file === hooks.files.shared && edits[0]?.before && hooks.uninstall(edits[0].before) !== null) {
    notes.push(`${name} has no hook file for one clone alone, so git will ignore all of ${file}.`);
  }
  if (conditions.afterSetUp && trustOf(agent, project).state !== 'yes') notes.push(conditions.afterSetUp);
  return { agent, file, edits: [...edits, ...moved], notes };
}

/** Includes the `earlier` edits, and goes on from one that is to a hook file. */
export function planHookRemovals(project: Project, earlier: readonly FileEdit[]): FileEdit[] {
  const removals = AGENTS.flatMap(({ hooks }) =>
    hooks ? [...new Set(Object.values(hooks.files))].flatMap((file) => planRemoval(project, hooks, file, earlier)) : [],
  );
  return [...removals, ...earlier.filter((edit) => !removals.some((removal) => removal.path === edit.path))];
}

function planRemoval(
  project: Project,
  hooks: HookDialect,
  file: string,
  earlier: readonly FileEdit[] = [],
): FileEdit[] {
  const applied = () => readJournal(project).flatMap((plan) => plan.edits.filter((edit) => edit.path === file));
  return planFile(project, file, (onDisk) => {
    const { after: text } = earlier.find((edit) => edit.path === file) ?? { after: onDisk };
    return text && withoutOurs(hooks, text, applied());
  });
}

/** The text alone cannot tell an empty list that we filled from one that we added. The journal can. */
function withoutOurs(hooks: HookDialect, text: string, applied: readonly FileEdit[]): string | null {
  const rest = hooks.uninstall(text);
  const original = applied.findLast(({ after }) => after === text)?.before;
  return rest !== text && typeof original === 'string' && hooks.uninstall(original) === original ? original : rest;
}

/** A file that cannot be parsed is reported and left alone. */
export function planMerge(project: Project, file: string, merge: (text: string | null) => string): FileEdit[] {
  return planFile(project, file, (text) => {
    try {
      const { syntaxError } = parseJsonc(text ?? '');
      if (syntaxError) throw new MisslogError(`Line ${syntaxError.line}: ${syntaxError.message}`);
      return merge(text);
    } catch (error) {
      throw new MisslogError(`Nothing was set up, because ${file} needs mending first. ${messageOf(error)}`);
    }
  });
}
