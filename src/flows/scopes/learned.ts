// Writing a rule into any scope, and finding and taking back what was learned, also with no journal to go by.
import path from 'node:path';
import { applyPlan, readJournal } from '../../changes/journal';
import { undo } from '../../changes/undo';
import { scanHarness } from '../../harness/scan';
import { MisslogError } from '../../project/errors';
import { entriesIn } from '../../project/file-kind';
import { splitLines } from '../../project/lines';
import { orNothing } from '../../project/or-nothing';
import { absolutePath } from '../../project/paths';
import { type FileEdit, type Plan, planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { removeRule } from '../../rules/edit-rule';
import type { Harness } from '../../rules/harness';
import { SCOPE_HEADING, withBullet } from '../../rules/lessons-section';
import { type Placement, placeRule, type Rule } from '../../rules/place-rule';
import { namingFiles, ruleText } from '../../rules/rule-text';
import { attributionIn } from './attribution';
import { EXAMPLE_ENDING, type Scope, scopeFile, SCOPES_PATH } from './scope';
import { LIST_MARK } from './statements';

export async function placeInScope(harness: Harness, scope: Scope, rule: Omit<Rule, 'level'>): Promise<Placement> {
  if (typeof scope === 'string') return placeRule(harness, { ...rule, level: scope });
  const { text, citation, paths = [] } = rule;
  const line = [paths.length > 0 && ruleText(namingFiles(paths)), ruleText(text), citation].filter(Boolean).join(' ');
  const file = scopeFile(scope);
  const edits = () => planFile(harness.project, file, (before) => withBullet(before, line, [], SCOPE_HEADING));
  return { files: [file], unreached: [], edits };
}

/** It goes by the name in the line's comment, so it works in any clone, and after the words were edited. */
export async function planRollback(project: Project, name: string): Promise<Plan> {
  const steering = (await scanHarness(project)).filter(({ kind }) => kind === 'steering').map((item) => item.path);
  const edits = [...new Set([...scopeFiles(project), ...steering])].flatMap((file) => without(project, file, name));
  if (edits.length === 0)
    throw new MisslogError(`No scope holds "${name}". "misslog effective" shows what was learned.`);
  return { title: `Roll back ${name}`, edits };
}

/** `applied` is its approval in this clone's journal. */
export async function undoLearned(project: Project, name: string, applied?: number): Promise<Plan> {
  // The journal refuses a line whose words were edited since.
  const undone = applied === undefined ? undefined : await undo(project, applied).catch(() => undefined);
  if (undone) return undone;
  const plan = await planRollback(project, name);
  await applyPlan(project, plan);
  return plan;
}

function without(project: Project, file: string, name: string): FileEdit[] {
  const text = orNothing(() => readText(absolutePath(project.root, file))) ?? '';
  if (!text.includes(name)) return [];
  const lines = splitLines(text);
  if (file.endsWith(EXAMPLE_ENDING))
    return exampleName(text) === name ? planFile(project, file, () => replacedBy(project, file, name)) : [];
  let end = 0;
  const spans = lines.flatMap((line) => {
    const start = (end += line.length) - line.length;
    const lead = (LIST_MARK.exec(line) ?? /^\s*/.exec(line))?.[0].length ?? 0;
    return attributionIn(line)?.name === name ? [{ start: start + lead, end: start + line.trimEnd().length }] : [];
  });
  return spans.length > 0 ? removeRule(project, file, ...spans) : [];
}

function exampleName(text: string | null): string | undefined {
  return attributionIn(splitLines(text ?? '')[0] ?? '')?.name;
}

/** The example that was there before, where this worktree's journal knows one. */
function replacedBy(project: Project, file: string, name: string): string | null {
  const edits = readJournal(project).flatMap(({ isApproval, edits }) => (isApproval ? edits : []));
  const replacing = edits.findLast(
    ({ path, before, after }) => path === file && exampleName(after) === name && exampleName(before) !== name,
  );
  return replacing?.before ?? null;
}

export function scopeFiles(project: Project, folder = SCOPES_PATH): string[] {
  return entriesIn(path.join(project.root, folder)).flatMap((entry) =>
    entry.isDirectory() ? scopeFiles(project, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}
