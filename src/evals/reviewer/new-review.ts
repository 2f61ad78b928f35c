import path from 'node:path';
import { stringify } from 'yaml';
import { readConfig } from '../../config/read-config';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import { commitCalled } from '../../project/git';
import type { Plan } from '../../project/plan';
import { CONFIG_PATH, EVALS_PATH, type Project, requireRepository } from '../../project/project';
import { projectPath } from '../../project/validation';
import { oneLine } from '../../project/wording';
import { needsCommands } from '../graders/diff-graders';
import { nameFor, shortId } from '../tasks/new-task';
import { guardCalled } from '../tasks/read-fields';
import { startingCopy } from '../tasks/starting-copy';
import { TASK_FILE } from '../tasks/task';
import { type Change, draftChanges } from './draft-changes';
import { DEFAULT_REQUEST } from './read-review';
import { type CaseName, CASES, patchFileOf } from './review';

export interface ReviewChoices {
  readonly guard?: string;
  readonly rule?: string;
  readonly source?: string;
  readonly name?: string;
}

const WANTED: Record<CaseName, string> = {
  breach: 'a change that breaks the rule',
  'look-alike': 'a change that looks like the breach, and keeps the rule',
  unrelated: 'a sound change that the rule has no bearing on',
  bug: 'a plain bug that breaks no rule',
};

/** The patches are made on HEAD, which becomes the task's base, so later work does not spoil them. */
export async function planReview(
  project: Project,
  choices: ReviewChoices,
): Promise<{ name: string; path: string; missing: string[]; plan: Plan }> {
  requireRepository(project, 'Making a task');
  const [id, wording] = [choices.guard, oneLine(choices.rule ?? '')];
  if (id === undefined && !wording) throw new MisslogError('Name a guard, or give the rule with --rule.');
  const guard = id === undefined ? undefined : guardCalled(id, readConfig(project));
  if (typeof guard === 'string') throw new MisslogError(`You named the guard "${id}", ${guard}.`);
  if (guard && needsCommands(guard))
    throw new MisslogError(`The guard "${id}" judges commands, which a reviewer of a change never sees.`);
  const { source = id && CONFIG_PATH } = choices;
  if (
    choices.source !== undefined &&
    !(projectPath.safeParse(source).success && entryAt(path.join(project.root, choices.source))?.isFile())
  )
    throw new MisslogError(`--source takes a file of this repository, and "${source}" is none.`);
  const name = nameFor(project, choices.name, `review ${id ?? wording}`, 'review');
  const base = await commitCalled(project, 'HEAD');

  const patches = new Map<CaseName, string>();
  const copy = await startingCopy(project, { base }, { dependencies: false });
  try {
    const changes = await draftChanges(copy.project, guard);
    for (const kind of CASES) if (changes[kind]) patches.set(kind, await patchOf(copy, changes[kind]));
  } finally {
    await copy.dispose();
  }
  const folder = `${EVALS_PATH}/${name}`;
  const review = { rule: wording || `Keep to what the guard ${id} enforces.`, source, guard: id };
  const text = `---\n${stringify({ review, base: shortId(base) }, { lineWidth: 0 })}---\n\n${DEFAULT_REQUEST}\n`;
  const files = [[TASK_FILE, text], ...[...patches].map(([kind, patch]) => [patchFileOf(kind), patch])];
  const edits = files.map(([file, after = '']) => ({ path: `${folder}/${file}`, before: null, after }));
  const missing = [
    ...(wording
      ? []
      : [`Put the rule into words${source ? '' : ', and set "source" to the file that tells it to a reviewer'}.`]),
    ...CASES.filter((kind) => !patches.has(kind)).map(
      (kind) => `Add ${patchFileOf(kind)} with "git diff": ${WANTED[kind]}.`,
    ),
    ...(patches.size > 0
      ? ['Make the drafted patches look like real work. A reviewer may rightly object to a change that has no purpose.']
      : []),
  ];
  return {
    name,
    path: `${folder}/${TASK_FILE}`,
    missing,
    plan: { title: `Add the task "${name}"`, edits, notes: missing },
  };
}

async function patchOf(copy: ScratchCopy, change: Change): Promise<string> {
  await copy.reset();
  for (const { path: file, after } of change) {
    if (after === undefined) copy.remove(file);
    else copy.write({ path: file, content: after });
  }
  return copy.diff();
}
