import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { readFrontMatter } from '../../src/agents/formats/front-matter';
import { plainYaml } from '../../src/agents/formats/plain-yaml';
import { harnessFile } from '../../src/lessons/lesson';
import { floodsOf, mutated, withOtherLineEnds } from '../support/saved-texts';

const PLAIN = [
  'name: ship\ndescription: Ships a release, "as is" (C#) — 出荷\nalwaysApply: true\n',
  'paths:\n  - "src/**"\n  - docs/a.md\ncreated: 2027-01-04\n',
  'metadata:\n  type: project\n  list:\n  - a\n  - false\ntags: ["a", "b"]\n',
];
const read = (text: string) => readFrontMatter(harnessFile('/', 'a.md', text));

describe('plain YAML', () => {
  it('covers what front matter mostly is', () => {
    for (const text of PLAIN) assert.deepEqual(plainYaml(text), parse(text));
  });

  it('is read as the full parser reads it, or not at all', () => {
    const piece = fc.constantFrom(
      'a',
      'b',
      'Null',
      'true',
      '1',
      '.5',
      ':',
      ': ',
      ' ',
      '#',
      '"',
      '-',
      '\na: ',
      '\nb:',
      '\n  c: ',
      '\n  - ',
      '\n- ',
      '\n',
    );
    const made = fc.array(piece, { maxLength: 8 }).map((pieces) => `key:${pieces.join('')}\n`);
    fc.assert(
      fc.property(fc.oneof(mutated(...PLAIN), made), (text) => {
        const fields = plainYaml(text);
        if (fields) assert.deepEqual(fields, parse(text) ?? {});
      }),
      { numRuns: 2000 },
    );
  });
});

describe('front matter', () => {
  const texts = mutated(
    ...[...PLAIN, 'globs: *.ts # all\nnote: |\n  a: *b\n'].map((fields) => `---\n${fields}---\nBody\n`),
  );

  it('is the same with any line ends', () => {
    const facts = (text: string) => {
      const { present, fields, problem } = read(text);
      return [present, fields, problem?.line, problem?.message];
    };
    fc.assert(
      fc.property(texts, (text) => {
        for (const saved of withOtherLineEnds(text)) assert.deepEqual(facts(saved), facts(text));
      }),
    );
  });

  it('takes any text as a field, and keeps the others', () => {
    fc.assert(
      fc.property(fc.constantFrom(...PLAIN), mutated('a: b # c'), (fields, value) => {
        const before = read(`---\n${fields}---\n`);
        assert.deepEqual(read(before.withField('name', value)).fields, { ...before.fields, name: value });
      }),
    );
  });

  it('is refused past its limit', () => {
    for (const flood of floodsOf(' ', '\n  b: *c'))
      assert.match(read(`---\na: ${flood}\n---\n`).problem?.message ?? '', /over 64 KB/);
  });
});
