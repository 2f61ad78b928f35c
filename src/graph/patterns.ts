import { isRecord } from '../project/jsonc';

/**
 * Looks a name up in tsconfig's `paths` or package.json's `imports` or `exports`. An exact key wins, and then the
 * pattern with the longest start. Every condition's path is given, as any of them may be the one in use.
 */
export function lookUp(table: unknown, name: string): { key: string; paths: string[] } | undefined {
  if (!isRecord(table)) return undefined;
  if (Object.hasOwn(table, name)) return { key: name, paths: stringsIn(table[name]) };
  const [best] = Object.keys(table)
    .flatMap((key) => {
      const [start = '', end] = key.split('*');
      const fits = end !== undefined && name.startsWith(start) && name.slice(start.length).endsWith(end);
      return fits ? [{ key, start, middle: name.slice(start.length, name.length - end.length) }] : [];
    })
    .sort((a, b) => b.start.length - a.start.length);
  return best && { key: best.key, paths: stringsIn(table[best.key]).map((each) => each.split('*').join(best.middle)) };
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
