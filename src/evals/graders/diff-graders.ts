// The graders that judge what the agent changed, and run nothing.
import path from 'node:path';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { type Effects, EMPTY, once } from '../../effects/effects';
import { effectsOf, textOnDisk } from '../../effects/file-text';
import { loadTexts, versionsAt } from '../../effects/versions';
import { judge } from '../../guards/guards';
import type { Guard } from '../../guards/schema';
import { describeFinding } from '../../project/finding';
import { pathMatcher } from '../../project/globs';
import { counted, listed } from '../../project/wording';
import { commandsIn } from '../../shell/commands';
import type { Judgement } from './grade';

/** Texts are read on request, so these hold only until something else writes to the copy. */
export async function effectsIn(copy: ScratchCopy): Promise<Effects> {
  const changed = await copy.changes();
  const existing = changed.filter(({ kind }) => kind !== 'create').map((change) => change.path);
  const versions = await versionsAt(copy.project, copy.commit, existing);
  const textOf = await loadTexts(copy.project, [...versions.values()]);
  const changes = changed.map((change) => ({
    ...change,
    before: textOf(versions.get(change.path)),
    after: change.kind === 'delete' ? EMPTY : once(() => textOnDisk(path.join(copy.root, change.path))),
  }));
  return effectsOf(copy.project, changes, true);
}

/** Whether the guard tells nothing from a diff alone. */
export function needsCommands(guard: Guard): boolean {
  return guard.kind === 'command' || (guard.kind === 'paths' && guard.only === 'by-hand');
}

export async function gradeGuard(
  { id, guard }: { id: string; guard: Guard },
  effects: Effects,
  root: string,
  scripts: readonly string[] | undefined,
): Promise<Judgement> {
  if (needsCommands(guard) && !scripts)
    return { verdict: 'unknown', detail: "The agent's commands were not recorded." };
  const commands = needsCommands(guard) ? (scripts ?? []).flatMap((script) => commandsIn(script, root)) : [];
  const findings = await judge(id, guard, { ...effects, commands });
  if (findings.length === 0) return { verdict: 'pass', detail: 'It found nothing.' };
  return { verdict: 'fail', detail: firstOf(findings.map(describeFinding)) };
}

/** Each glob has to match a changed file. */
export function gradeChanged(globs: readonly string[], files: readonly string[]): Judgement {
  const exceptions = globs.filter((glob) => glob.startsWith('!'));
  const wanted = exceptions.length === globs.length ? ['**'] : globs.filter((glob) => !exceptions.includes(glob));
  const missing = wanted.filter((glob) => matching([glob, ...exceptions], files).length === 0);
  if (missing.length > 0) return { verdict: 'fail', detail: `Nothing changed in ${listed(missing, 'or')}.` };
  return { verdict: 'pass', detail: `${counted(matching(globs, files).length, 'file')} changed there.` };
}

export function gradeUnchanged(globs: readonly string[], files: readonly string[]): Judgement {
  const changed = matching(globs, files);
  if (changed.length === 0) return { verdict: 'pass', detail: 'Nothing changed there.' };
  return { verdict: 'fail', detail: firstOf(changed.map((file) => `${file} changed.`)) };
}

export function firstOf([first = '', ...more]: readonly string[]): string {
  return more.length > 0 ? `(1 of ${more.length + 1}) ${first}` : first;
}

function matching(globs: readonly string[], files: readonly string[]): string[] {
  const matches = pathMatcher(globs);
  return files.filter((file) => matches(file));
}
