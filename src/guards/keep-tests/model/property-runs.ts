import type { Bindings } from '../code/bindings';
import { type Code, NOTHING, optionOf, partOf, visitAll } from '../code/code';

const RUN_COUNT =
  /^(?:numRuns|max_examples|tries|MaxCount|MinSuccessfulTests|cases|with_cases|invocationCount|RepeatedTest|tests)$/;
/** What each library does where no count is given. */
const DEFAULTS: [RegExp, number][] = [
  [/\bfast-check\b|\bhypothesis\b|"testing\/quick"|\bgopter\b|\bquickcheck\b/, 100],
  [/\bproptest\b/, 256],
  [/\bjqwik\b|@Property\b/, 1000],
];

/** The lowest count of property runs that the code sets. */
export function runsIn(bindings: Bindings, codes: readonly Code[]): number | undefined {
  const counts: (number | undefined)[] = [];
  const read = (code: Code) => {
    const { kind, name } = code;
    const value = kind === 'name' ? bindings.valueOf(code) : code;
    if (value !== code && value.kind !== 'function' && value.parts.length < 10) {
      for (const part of value.parts) if (part.kind === 'pair') read(part);
    }
    if (kind === 'pair' && RUN_COUNT.test(name)) counts.push(bindings.numberOf(partOf(code, 0)));
    if (kind === 'call' && RUN_COUNT.test(partOf(code, 0).name)) counts.push(bindings.numberOf(partOf(code, 1)));
    // Hypothesis makes up inputs only in its `generate` phase.
    const phases = kind === 'pair' && name === 'phases' ? partOf(code, 0) : NOTHING;
    if (phases.kind === 'list' && !phases.parts.some((phase) => phase.name === 'generate')) counts.push(0);
    // The arguments of a Rust attribute are text.
    const inAttribute = kind === 'other' ? /cases[:(]([\d_]+)/.exec(name)?.[1] : undefined;
    if (inAttribute) counts.push(Number(inAttribute.replaceAll('_', '')));
  };
  for (const code of codes) visitAll(code, read);
  return lowest(counts);
}

/** How many different inputs a fast-check or Hypothesis property can get. Undefined where that is not plain. */
export function inputsIn(bindings: Bindings, test: Code): number | undefined {
  const counts: number[] = [];
  visitAll(test, (code) => {
    if (code.kind !== 'call' || !/^(?:given|property|asyncProperty)$/.test(partOf(code, 0).name)) return;
    const generators = code.parts.slice(1).filter(({ kind }) => kind !== 'function');
    counts.push(generators.reduce((product, each) => product * sizeOf(bindings, each), 1));
  });
  return counts.some(Number.isNaN) ? undefined : lowest(counts);
}

function sizeOf(bindings: Bindings, generator: Code): number {
  const code = bindings.valueOf(generator.kind === 'pair' ? partOf(generator, 0) : generator);
  const [{ name } = NOTHING, ...args] = code.kind === 'call' ? code.parts : [];
  if (/^(?:constant|just)$/.test(name)) return 1;
  if (/^(?:string|text|double|floats?|array|lists|dates?)$/.test(name)) return Infinity;
  if (!/^(?:nat|integers?)$/.test(name)) return NaN;
  const [first, second] = args.filter(({ kind }) => kind !== 'pair' && kind !== 'record');
  const low = bindings.numberOf(optionOf(args, /^min/) ?? first) ?? -Infinity;
  const high = bindings.numberOf(optionOf(args, /^max/) ?? (name === 'nat' ? first : second)) ?? Infinity;
  return high - (name === 'nat' ? 0 : low) + 1;
}

export function lowest(counts: readonly (number | undefined)[]): number | undefined {
  const known = counts.filter((count) => count !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

export function defaultRuns(text: string): number | undefined {
  return DEFAULTS.find(([library]) => library.test(text))?.[1];
}
