import { actOut } from '../effects/sample';
import { judge } from '../guards/guards';
import { guardSchema } from '../guards/schema';
import type { Project } from '../project/project';
import { asSentence, oneLine } from '../project/wording';
import { readBranches } from './branches';
import { clausesOf } from './clauses';
import { codeIn } from './code-spans';
import type { DraftedGuard } from './drafted-guard';
import { globFor } from './file-tree';
import { readKeeping } from './keep';
import { readPackageManager } from './package-manager';
import { readCode } from './read-code';
import { readCommands } from './read-commands';
import { readPaths } from './read-paths';
import type { Reading } from './reading';
import { readTogether } from './together';

export { keepOffBranches } from './branches';
export { conventionIn, forbidText } from './forbid-text';
export { keepChecks, keepTests } from './keep';
export { usePackageManager } from './package-manager';
export { forbidNewFiles } from './protect-paths';
export { requireTogether } from './together';

/** Nobody states a rule at this length, and some patterns take quadratic time. */
const LONGEST_RULE = 600;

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
  const clauses = clausesOf(meant) ?? { bans: [], others: [], parts: [] };
  const reading: Reading = { ...clauses, project, meant, scope: globsOf(scope, base), folder: base };
  const together = await readTogether(reading);
  const drafts = [
    ...(together ? [together] : []),
    ...(await readPaths(reading)),
    ...(await readPackageManager(reading)),
    ...readCommands(reading),
    ...readBranches(reading.bans),
    ...(await readCode(reading)),
    ...(reading.scope.length + reading.parts.length === 0 ? readKeeping(reading.bans) : []),
  ];
  const kept = new Map<string, DraftedGuard>();
  for (const draft of drafts) {
    if (await isFaithful(draft, reading)) kept.set(JSON.stringify(draft.guard), withAdvice(draft, reading));
  }
  return [...kept.values()];
}

function globsOf(scope: readonly string[], folder: string): string[] {
  // Authors write `*.ts` for every such file.
  const globs = scope.map((glob) => glob.replace(/^\.\//, '').replace(/^(?=\*\.[^/]+$)/, '**/'));
  const isEverything = globs.length === 0 || globs.some((glob) => /^(?:\.?|\*+|\*\*\/\*(?:\.\*)?)$/.test(glob));
  return isEverything ? (folder ? [globFor(`${folder}/`)] : []) : globs;
}

/** It catches its own sample, and lets through each command that the sentence recommends. */
async function isFaithful({ name, guard, sample }: DraftedGuard, { project, others }: Reading): Promise<boolean> {
  const catches = async (acted: DraftedGuard['sample']) =>
    (await judge(name, guardSchema.parse(guard), actOut(project, acted))).length > 0;
  const recommended =
    guard.kind === 'command'
      ? others
          .filter((clause) => ADVICE.test(clause))
          .flatMap((clause) => codeIn(clause.replace(/\b(?:instead of|rather than|not)\b.*/, '')))
      : [];
  for (const script of recommended) if (await catches({ script })) return false;
  return guard.kind.startsWith('keep-') || catches(sample);
}

const ADVICE =
  /^(?:(?:always|instead|just|only),? )*(?:use|run|prefer|edit|create|add|regenerate|write|change|update|open)\b/i;

/** The sentence's own way out is better than a general one. */
function withAdvice(draft: DraftedGuard, { others, bans }: Reading): DraftedGuard {
  const advice = others.find((clause) => ADVICE.test(clause));
  const rule = draft.guard.fix?.split(/(?<=\.) (?=[A-Z])/)[0];
  if (!advice || !rule || bans.length === 0 || draft.name.startsWith('use-')) return draft;
  const fix = `${rule} ${asSentence(oneLine(advice).replace(/^\w/, (letter) => letter.toUpperCase()))}`;
  return { ...draft, guard: { ...draft.guard, fix } };
}
