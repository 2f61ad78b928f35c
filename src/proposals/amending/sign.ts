// What a review finds about one item, and which items it may offer to change.
import type { Item } from '../../harness/item';
import { LESSONS_SKILL } from '../../lessons/lessons-skill';
import { isLocal } from '../../project/local-files';
import { orNothing } from '../../project/or-nothing';
import { absolutePath, isInside } from '../../project/paths';
import { remembered, rememberedFor } from '../../project/remembered';
import { readText } from '../../project/text-file';
import { sharedAmong } from '../../rules/in-git';
import { GENERATED } from '../../rules/place-rule';
import type { Evidence, Proposal } from '../proposal';
import type { Situation } from '../situation';

export interface Sign {
  readonly item: Item;
  readonly reason: string;
  readonly evidence: readonly Evidence[];
  /** Best first. Each is offered once those before it are rejected. */
  readonly proposals: readonly Proposal[];
  /** Where a person would edit, if there is no proposal. */
  readonly line?: number;
}

/** A file of the user's own serves every repository, so what is seen in this one does not decide it. */
export function isTeams({ project: { root } }: Situation, { path }: Item): boolean {
  return isInside(root, absolutePath(root, path));
}

export function isMisslogsSkill({ kind, label }: Item): boolean {
  return kind === 'skill' && label === LESSONS_SKILL;
}

export const textsOf = rememberedFor(({ project: { root } }: Situation) =>
  remembered((file: string) => orNothing(() => readText(absolutePath(root, file))) ?? ''),
);

/** Not what a tool writes anew on its next run, nor what git shares while the set-up is for this clone alone. */
export const changeable = rememberedFor(async (situation: Situation): Promise<(item: Item) => boolean> => {
  const { project, items } = situation;
  const files = items.filter((item) => isTeams(situation, item)).map(({ path }) => path);
  const shared = isLocal(project) ? await sharedAmong(project, files) : new Set();
  return (item) => isTeams(situation, item) && !shared.has(item.path) && !GENERATED.test(textsOf(situation)(item.path));
});
