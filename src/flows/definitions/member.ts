/** An own field of any JSON value. Null counts as missing. */
export function member(value: unknown, key: string | number): unknown {
  const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
  return has ? ((value as Record<string, unknown>)[key] ?? undefined) : undefined;
}
