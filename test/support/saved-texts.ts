// Texts for property tests of readers: real ones that were damaged, and the ways in which editors save them.
import fc from 'fast-check';

const DEBRIS = [
  '\n',
  '\n\n',
  ' ',
  '  ',
  '\t',
  '---\n',
  ': ',
  '- ',
  '# ',
  '"',
  "'",
  '\\',
  '`',
  '```\n',
  '[',
  ']',
  '(',
  ')',
  '{',
  '}',
  '*',
  '|',
  '>',
  '&a',
  '<!--',
  '-->',
  '$&',
  '__proto__',
  '\u001b[2J',
  '\0',
  'é',
  '語',
  '😀',
];

/** One of the samples, with up to four pieces cut out or put in. Its line ends are LF. */
export function mutated(...samples: string[]): fc.Arbitrary<string> {
  const change = fc.tuple(fc.nat(10_000), fc.nat(6), fc.constantFrom('', ...DEBRIS));
  return fc.tuple(fc.constantFrom(...samples), fc.array(change, { maxLength: 4 })).map(([sample, changes]) =>
    changes.reduce((text, [at, cut, put]) => {
      const place = at % (text.length + 1);
      return text.slice(0, place) + put + text.slice(place + cut);
    }, sample),
  );
}

export function withOtherLineEnds(text: string): string[] {
  return ['\r\n', '\r'].map((end) => text.replaceAll('\n', end));
}

/** A reader that is quadratic over one of these outlasts the test. */
export function floodsOf(...units: string[]): string[] {
  return units.map((unit) => `x${unit.repeat(400_000 / unit.length)}!`);
}
