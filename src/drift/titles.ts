const BUILT_IN = new Map([
  ['dead-code', 'Dead code'],
  ['duplicates', 'Duplicates'],
  ['old-dependencies', 'Old dependencies'],
  ['stale-docs', 'Stale docs'],
  ['mutation-score', 'Mutation score'],
]);

/** The measure of a guard is `guard/ID`, and that of a scheduled check is `check/ID`. */
export function titleOf(id: string): string {
  return BUILT_IN.get(id) ?? id.replace(/^guard\//, 'Guard ').replace(/^check\//, 'Check ');
}
