import { groupBy } from '../project/group-by';
import { listed } from '../project/wording';
import type { Outcome } from './outcome';
import type { Sides } from './periods';
import type { Sample } from './samples';

/** A model that gains or loses this share of the sessions is worth a word. */
const SHIFT = 1 / 3;
const NAMED = 3;

export function changedModels({ before, after }: Sides): Outcome['models'] {
  if (before.length === 0 || after.length === 0) return undefined;
  const [then, now] = [sharesOf(before), sharesOf(after)];
  const hasShifted = (model: string) => Math.abs((then.get(model) ?? 0) - (now.get(model) ?? 0)) >= SHIFT;
  const [was, is] = [[...then.keys()], [...now.keys()]];
  return [...was, ...is].some(hasShifted) ? { before: was, after: is } : undefined;
}

export function describeModels({ before, after }: NonNullable<Outcome['models']>): string {
  const name = (models: readonly string[]) =>
    models.length > 1 ? `mostly ${listed(models.slice(0, NAMED))}` : listed(models);
  return `the model changed from ${name(before)} to ${name(after)}`;
}

/** The most used first. */
function sharesOf(samples: readonly Sample[]): Map<string, number> {
  const groups = [...groupBy(samples, ({ model }) => model)].sort(([, a], [, b]) => b.length - a.length);
  return new Map(groups.map(([model, own]) => [model, own.length / samples.length]));
}
