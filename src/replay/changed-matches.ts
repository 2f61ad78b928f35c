import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '../effects/effects';
import { withDeadline } from '../guards/bounded-regex';
import type { GuardOf } from '../guards/schema';
import { orNothing } from '../project/or-nothing';
import { unlessPending } from './git-objects';

/** With one of these, a line that stays as it is can come out of a comment or a string. */
const PROSE_MARK = /\/\*|\*\/|`|"""|'''|<!--|-->/g;

/** Leaves out the changes that keep every matching line of their file, and so mean nothing to the guard. */
export function changingMatches(
  { match, only }: GuardOf<'content'>,
  changes: readonly FileChange[],
): readonly FileChange[] {
  if (changes.length === 0) return changes;
  const texts = changes.map(({ before, after }) => [unlessPending(before), unlessPending(after)]);
  const regex = new RegExp(match, 'gm');
  const linesIn = (text: string) =>
    Array.from(text.matchAll(regex), ({ index }) => {
      const end = text.indexOf('\n', index);
      return text.slice(text.slice(0, index).lastIndexOf('\n') + 1, end < 0 ? undefined : end);
    });
  const differs = ([before, after]: (string | undefined)[] = []) => {
    if (before === undefined || after === undefined) return true;
    const lines = linesIn(after);
    if (!isDeepStrictEqual(linesIn(before), lines)) return true;
    return (
      only !== undefined && lines.length > 0 && !isDeepStrictEqual(before.match(PROSE_MARK), after.match(PROSE_MARK))
    );
  };
  return orNothing(() => withDeadline(() => changes.filter((_change, index) => differs(texts[index])))) ?? changes;
}
