/** `Map.groupBy`, which Node 20 lacks. A value may also belong to several groups, or to none. */
export function groupBy<Value>(
  values: readonly Value[],
  keysOf: (value: Value) => string | string[],
): Map<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const value of values) {
    const keys = keysOf(value);
    for (const key of typeof keys === 'string' ? [keys] : keys) {
      const group = groups.get(key);
      if (group) group.push(value);
      else groups.set(key, [value]);
    }
  }
  return groups;
}
