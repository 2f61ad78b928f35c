import fc from 'fast-check';

/** A real text with a few stretches cut out or replaced by pieces of its syntax, and also any text at all. */
export function mutated(sample: string, pieces: readonly string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(fc.constantFrom('', ...pieces), fc.string({ unit: 'binary', maxLength: 3 }));
  const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(8), piece), { maxLength: 6 });
  return fc.oneof(
    edits.map((all) => all.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample)),
    fc.array(piece, { maxLength: 30 }).map((all) => all.join('')),
  );
}
