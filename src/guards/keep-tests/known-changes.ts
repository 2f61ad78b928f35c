import type { Effects } from '../../effects/effects';

/** A change whose text is known on both sides. */
export interface Edit {
  readonly path: string;
  readonly kind: 'create' | 'change' | 'delete';
  readonly before: string;
  readonly after: string;
}

export function editsOf({ changes }: Effects, isWanted: (path: string) => boolean): Edit[] {
  return changes.flatMap((change) => {
    if (!isWanted(change.path)) return [];
    const [before, after] = [change.before(), change.after()];
    return before === undefined || after === undefined || before === after ? [] : [{ ...change, before, after }];
  });
}
