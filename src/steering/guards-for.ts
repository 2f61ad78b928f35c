import { actOut, type Sample } from '../effects/sample';
import { judge } from '../guards/guards';
import { guardSchema } from '../guards/schema';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { asSentence, oneLine } from '../project/wording';
import { readBranches } from './branches';
import { ADVICE, clausesOf, LONGEST_RULE } from './clauses';
import { codeIn } from './code-spans';
import type { DraftedGuard } from './drafted-guard';
import { globFor } from './file-tree';
import { readKeeping } from './keep';
import { readPackageManager } from './package-manager';
import { readCode } from './read-code';
import { readCommands } from './read-commands';
import { readPaths } from './read-paths';
import type { Reading } from './reading';
import { readStrayFiles } from './stray-files';
import { readTogether } from './together';

export { keepOffBranches } from './branches';
export { conventionIn, forbidText } from './forbid-text';
export { keepChecks, keepTests } from './keep';
export { usePackageManager } from './package-manager';
export { forbidNewFiles } from './protect-paths';
export { requireTogether } from './together';

/**
 * The guards that enforce a sentence, and none where a guard would forbid more than it does. `scope` holds the globs to
 * which its steering applies, and `folder` is where a nested file's names start from.
 */
export async function guardsFor(
  project: Project,
  meant: string,
  scope: readonly string[] = [],
  folder = '',
): Promise<DraftedGuard[]> {
  if (meant.length > LONGEST_RULE) return [];
  const base = folder.replace(/^\.$|\/$/, '');
  const clauses = clausesOf(meant) ?? { bans: [], others: [], parts: [], hasPreamble: false };
  const reading: Reading = { ...clauses, project, meant, scope: globsOf(scope, base), folder: base };
  const together = await readTogether(reading);
  const drafts = [
    ...(together ? [together] : []),
    ...(await readPaths(reading)),
    ...(await readStrayFiles(reading)),
    ...(await readPackageManager(reading)),
    ...readCommands(reading),
    ...readBranches(reading),
    ...(await readCode(reading)),
    ...readKeeping(reading),
  ];
  const kept: DraftedGuard[] = [];
  for (const draft of drafts) {
    const isCovered = await Promise.all(kept.map((earlier) => catches(project, earlier, draft.sample)));
    if (!isCovered.includes(true) && (await isFaithful(draft, reading))) kept.push(withAdvice(draft, reading));
  }
  return kept;
}

function globsOf(scope: readonly string[], folder: string): string[] {
  // Authors write `*.ts` for every such file.
  const globs = scope.map((glob) => glob.replace(/^\.\//, '').replace(/^(?=\*\.[^/]+$)/, '**/'));
  const isEverything = globs.length === 0 || globs.some((glob) => /^(?:\.?|\*+|\*\*\/\*(?:\.\*)?)$/.test(glob));
  return isEverything ? (folder ? [globFor(`${folder}/`)] : []) : globs;
}

async function catches(project: Project, { name, guard }: DraftedGuard, sample: Sample): Promise<boolean> {
  const [{ data }, effects] = [guardSchema.safeParse(guard), orNothing(() => actOut(project, sample))];
  return data !== undefined && effects !== undefined && (await judge(name, data, effects)).length > 0;
}

/** It catches its own sample, and lets through each command that the sentence recommends. */
async function isFaithful(draft: DraftedGuard, { project, others }: Reading): Promise<boolean> {
  const advice = others.filter((clause) => ADVICE.test(clause));
  for (const code of advice.flatMap((clause) => codeIn(clause.replace(/\b(?:instead of|rather than|not)\b.*/, '')))) {
    const files = draft.guard.kind === 'content' ? draft.sample.files?.map((file) => ({ ...file, after: code })) : [];
    if (await catches(project, draft, { script: code, files })) return false;
  }
  return catches(project, draft, draft.sample);
}

/** The sentence's own way out is better than a general one. */
function withAdvice(draft: DraftedGuard, { others, bans }: Reading): DraftedGuard {
  const advice = others.find((clause) => ADVICE.test(clause));
  const rule = draft.guard.fix?.split(/(?<=\.) (?=[A-Z])/)[0];
  if (!advice || !rule || bans.length === 0 || draft.name.startsWith('use-')) return draft;
  const fix = `${rule} ${asSentence(oneLine(advice).replace(/^\w/, (letter) => letter.toUpperCase()))}`;
  return { ...draft, guard: { ...draft.guard, fix } };
}
