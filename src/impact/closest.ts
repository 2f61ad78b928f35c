import { posix } from 'node:path';
import { listed } from '../project/wording';

const SHOWN = 3;
const LEAST_LIKENESS = 0.5;

/** A sentence, after a space, that names the likeliest meanings of a mistyped name. Empty where nothing is near. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const [likeWhole, likeEnd] = [likenessTo(typed), likenessTo(stemOf(typed))];
  const closest = [...names]
    .map((name) => ({ name, likeness: (likeWhole(name) + likeEnd(stemOf(name))) / 2 }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SHOWN)
    .map(({ name }) => name);
  return closest.length > 0 ? ` Did you mean ${listed(closest, 'or')}?` : '';
}

function stemOf(file: string): string {
  return posix.parse(file).name;
}

/** Dice's coefficient, over pairs of neighbouring characters. */
function likenessTo(typed: string): (name: string) => number {
  const wanted = pairsOf(typed);
  return (name) => {
    const own = pairsOf(name);
    return (2 * [...own].filter((pair) => wanted.has(pair)).length) / (own.size + wanted.size);
  };
}

function pairsOf(text: string): Set<string> {
  const padded = `/${text.toLowerCase()}/`;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}
