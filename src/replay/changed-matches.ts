import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '../effects/effects';
import { searching } from '../guards/bounded-regex';
import type { GuardOf } from '../guards/schema';
import { orNothing } from '../project/or-nothing';
import { unlessPending } from './git-objects';

/** Leaves out the changes that keep every matching line of their file, and so mean nothing to the guard. */
export function changingMatches({ match }: GuardOf<'content'>, changes: readonly FileChange[]): readonly FileChange[] {
  if (changes.length === 0) return changes;
  const texts = changes.map(({ before, after }) => [unlessPending(before), unlessPending(after)]);
  const regex = new RegExp(match, 'gm');
  const linesIn = (text: string) =>
    text.search(regex) < 0
      ? []
      : Array.from(text.matchAll(regex), ({ index }) => {
          const end = text.indexOf('\n', index);
          return text.slice(text.slice(0, index).lastIndexOf('\n') + 1, end < 0 ? undefined : end);
        });
  const differs = ([before, after]: (string | undefined)[] = []) =>
    before === undefined || after === undefined || !isDeepStrictEqual(linesIn(before), linesIn(after));
  const known = texts.flat().filter((text) => text !== undefined);
  return (
    orNothing(() => searching(match, known, () => changes.filter((_change, index) => differs(texts[index])))) ?? changes
  );
}
