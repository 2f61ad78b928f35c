// The sentences of the steering that agents load here.
import type { Level } from '../agents/formats/rules';
import type { Item } from '../harness/item';
import { splitGlobList } from '../project/globs';
import { isLocal } from '../project/local-files';
import { orNothing } from '../project/or-nothing';
import { absolutePath, isInside } from '../project/paths';
import type { Project } from '../project/project';
import { rememberedFor } from '../project/remembered';
import { readText } from '../project/text-file';
import type { DraftedGuard } from '../steering/drafted-guard';
import { guardsFor } from '../steering/guards-for';
import { RuleIndex } from '../steering/relations';
import { type Sentence, sentencesIn } from '../steering/sentences';
import type { Harness } from './harness';
import { sharedAmong } from './in-git';
import { isUsersOwn } from './sightings';

export interface WrittenRule extends Sentence {
  readonly item: Item;
  readonly level: Level;
}

export const writtenRules = rememberedFor(({ project: { root }, items }: Harness) =>
  items
    .filter(({ kind, agents }) => kind === 'steering' && agents.length > 0)
    .flatMap((item) => {
      const file = absolutePath(root, item.path);
      const level = isInside(root, file) ? 'team' : 'user';
      return sentencesIn(orNothing(() => readText(file)) ?? '').map((each): WrittenRule => ({ ...each, item, level }));
    }),
);

export const ruleIndex = rememberedFor(
  (harness: Harness) => new RuleIndex(writtenRules(harness).map((rule) => [rule.meant, rule] as const)),
);

/** None for steering that is loaded only on request: its rules hold for one kind of task, and a guard holds for all. */
export async function guardsForRule(project: Project, { meant, item }: WrittenRule): Promise<DraftedGuard[]> {
  const [match, globs, folder] =
    /^(?:always|for (.+?))?(?:(?:^|, )(?:when started )?in (.+))?$/.exec(item.applies) ?? [];
  return match ? guardsFor(project, meant, globs === undefined ? undefined : splitGlobList(globs), folder) : [];
}

/** A set-up for one clone leaves the files that git shares as they are. */
export async function mayEdit(project: Project, { item, level }: WrittenRule): Promise<boolean> {
  if (level === 'user') return isUsersOwn(project, item.path);
  return !isLocal(project) || (await sharedAmong(project, [item.path])).size === 0;
}

export function placeOf({ item, line }: WrittenRule): string {
  return `${item.path}:${line}`;
}
