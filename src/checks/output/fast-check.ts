// What fast-check adds to the error of a property that failed.
const SEED = /^\s*\{ seed: -?\d+, path: /;
const COUNTEREXAMPLE = /^\s*Counterexample: (.*)$/s;
const CAUSE = /^\s*(?:Got |Caused by: |\[cause\]: |Cause:$)(.*)/;

/** An input that prints itself on several lines is cut after the first, and so is never taken for code. */
export function fastCheckInputs(error: readonly string[]): string[] {
  const seed = error.findIndex((text) => SEED.test(text));
  return seed < 0 ? [] : (COUNTEREXAMPLE.exec(error[seed + 1] ?? '')?.slice(1) ?? []);
}

/** The input and its cause, without the seed and the counts, which differ in every run. */
export function propertyReason(
  error: readonly string[],
  reasonIn: (cause: readonly string[]) => string,
): string | undefined {
  const [input] = fastCheckInputs(error);
  if (input === undefined) return undefined;
  const rest = error.slice(error.findIndex((text) => SEED.test(text)) + 2);
  const start = rest.findIndex((text) => CAUSE.test(text));
  const cause = start < 0 ? [] : [CAUSE.exec(rest[start] ?? '')?.[1] ?? '', ...rest.slice(start + 1)];
  const reason = reasonIn(cause.filter((text) => !/^\s*Hint(?: \(\d\))?: /.test(text)));
  return `Property failed for ${input.length > 250 ? `${input.slice(0, 250)}…` : input}${reason && `: ${reason}`}`;
}

/** `test.prop` adds it to the title. */
export function withoutSeed(title: string): string {
  return title.replace(/ \(with seed=-?\d+\)$/, '');
}
