/** For work whose failure means only that there is no answer, such as reading a file that may vanish. */
export function orNothing<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
