import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isRecord, type JsonPath, parseJsonc } from '../../src/project/jsonc';
import { APPEND, removeJson, setJson } from '../../src/project/jsonc-edit';

/** As plain objects, which is what the expected values are. */
const valueOf = (text: string): unknown => JSON.parse(JSON.stringify(parseJsonc(text).value ?? 'a syntax error'));
const commentsIn = (text: string) => text.match(/\/\/ note.*|\/\* note.*?\*\//g) ?? [];

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\n\n\t', ' // note, "a" }\n  ', ' /* note, ] */ ');
const value = fc.jsonValue({ maxDepth: 2 }).map((json): unknown => JSON.parse(JSON.stringify(json)));

/** An object or a list of the numbers from 0, with comments and white space wherever they may stand. */
const container = fc
  .record({
    isList: fc.boolean(),
    gaps: fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 }),
    trailingComma: fc.option(gap),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    start: fc.constantFrom('', '\uFEFF', '// note\n'),
  })
  .map(({ isList, gaps, trailingComma, lineEnd, start }) => {
    const members = gaps.map(([before, after], index) => `${before}${isList ? '' : `"k${index}": `}${index}${after}`);
    const body = members.join(',') + (trailingComma === null ? '' : `,${trailingComma}`);
    const text = `${start}${isList ? `[${body}]` : `{${body}}`}\n`.replaceAll('\n', lineEnd);
    const entries = gaps.map((_, index): [string | number, unknown] => [isList ? index : `k${index}`, index]);
    const build = (kept: typeof entries) => (isList ? kept.map(([, each]) => each) : Object.fromEntries(kept));
    return { text, entries, build, newKey: isList ? gaps.length : 'added', lineEnd };
  });

describe('editing JSON with comments', () => {
  it('adds any value, and removing it gives the text back', () => {
    const property = fc.property(container, value, ({ text, entries, build, newKey, lineEnd }, added) => {
      const edited = setJson(text, [newKey], added);
      assert.deepEqual(valueOf(edited), build([...entries, [newKey, added]]));
      assert.deepEqual(new Set(edited.match(/\r?\n/g)), new Set([lineEnd]));
      assert.equal(removeJson(edited, [newKey]), text);
    });
    fc.assert(property, { numRuns: 1000 });
  });

  it('removes any member, and keeps every comment', () => {
    const property = fc.property(container, fc.nat(), ({ text, entries, build }, pick) => {
      const [key = ''] = entries[pick % entries.length] ?? [];
      const edited = removeJson(text, [key]);
      assert.deepEqual(valueOf(edited), build(entries.filter(([each]) => each !== key)));
      assert.deepEqual(commentsIn(edited), commentsIn(text));
    });
    fc.assert(property, { numRuns: 1000 });
  });

  const SET: Record<string, [before: string, path: JsonPath, after: string]> = {
    'in an empty file': ['', ['a'], '{\n  "a": 1\n}\n'],
    'after a comment that ends the file': ['// note', ['a'], '// note\n{\n  "a": 1\n}\n'],
    'with the parents that it needs': ['{}', ['a', 'b', APPEND], '{\n  "a": { "b": [1] }\n}'],
    'in the indent of its neighbours': ['{\n\t"a": 0 // note\n}', ['b'], '{\n\t"a": 0, // note\n\t"b": 1\n}'],
    'above a blank last line': ['{\n    "a": 0\n\n}', ['b'], '{\n    "a": 0,\n    "b": 1\n\n}'],
    "one step in, by the file's own step": [
      '  // note\n{\n    "a": {}\n}',
      ['a', 'b'],
      '  // note\n{\n    "a": {\n        "b": 1\n    }\n}',
    ],
    'in place of another': ['{ "a": /* note */ [0] }', ['a'], '{ "a": /* note */ 1 }'],
    'on the one of two keys that counts': ['{ "a": 0, "a": 0 }', ['a'], '{ "a": 0, "a": 1 }'],
  };
  for (const [where, [before, path, after]] of Object.entries(SET)) {
    it(`sets a value ${where}`, () => assert.equal(setJson(before, path, 1), after));
  }

  it('breaks a value only past 100 columns, and leaves out what is undefined', () => {
    const set = (word: string) => setJson('{}', ['a'], { b: word, c: undefined });
    const word = 'x'.repeat(82);
    assert.equal(set(word), `{\n  "a": { "b": "${word}" }\n}`);
    assert.equal(set(`${word}x`), `{\n  "a": {\n    "b": "${word}x"\n  }\n}`);
  });

  const REMOVED: Record<string, [before: string, path: JsonPath, after: string]> = {
    'the only member': ['{\n  "a": 1\n}', ['a'], '{}'],
    'the first of a line': ['[1, 2]', [0], '[2]'],
    'the only member of a line': ['[ 1]', [0], '[]'],
    'the first, and keeps its indent for the next': ['[\n  1,2\n]', [0], '[\n  2\n]'],
    'a line with spaces at its end': ['[\n  1,\n  2,  \n  3\n]', [1], '[\n  1,\n  3\n]'],
    'the last of a line, and joins no lines': ['[1, [2, 3]\n]', [1, 1], '[1, [2]\n]'],
    'nothing for the whole document': ['[1]', [], '[1]'],
    'a key that stands twice': ['{ "a": 0, "b": 1, "a": 2 }', ['a'], '{ "b": 1 }'],
    'nothing where the path leads nowhere': ['{ "a": 1 }', ['b', 0], '{ "a": 1 }'],
  };
  for (const [what, [before, path, after]] of Object.entries(REMOVED)) {
    it(`removes ${what}`, () => assert.equal(removeJson(before, path), after));
  }

  it('refuses broken JSON, and a parent of the wrong type', () => {
    assert.throws(() => setJson('{\n"a": 1\n"b": 2 }', ['c'], 1), /Line 3: .*comma expected/);
    assert.throws(() => setJson('{ "a": [] }', ['a', 'b'], 1), /a is not an object/);
    assert.throws(() => setJson('[]', ['a'], 1), /The file is not an object/);
  });

  it('reads 200 levels, and refuses more at their line', () => {
    const nested = (pairs: number, inner: string) => `${'{"a":['.repeat(pairs)}\n${inner}${']}'.repeat(pairs)}`;
    for (const text of [nested(100, '"[" /* { */'), `[${'[],{},'.repeat(300)}0]`])
      assert.equal(parseJsonc(text).syntaxError, undefined);
    for (const text of [nested(100, '[]'), `\n${'[},'.repeat(50_000)}`]) {
      const { syntaxError, lineOf } = parseJsonc(text);
      assert.deepEqual(
        [syntaxError, lineOf([])],
        [{ line: 2, message: 'This is nested more than 200 levels deep.' }, 1],
      );
    }
  });

  it('leaves a non-breaking space in a string, and tells an object from the rest', () => {
    assert.deepEqual(valueOf('\u00A0\u00A0["a\u00A0b"]'), ['a\u00A0b']);
    assert.deepEqual([{}, [], null, 'a'].filter(isRecord), [{}]);
  });

  it('finds the line of a path, or of its nearest parent', () => {
    const { lineOf } = parseJsonc('\uFEFF{\r\n\u00A0"a": {\r\n"b": [0,\r\n1] } }');
    assert.deepEqual([lineOf(['a', 'b', 1]), lineOf(['a', 'missing']), lineOf(['missing'])], [4, 2, 1]);
    assert.equal(parseJsonc('{ "a":\n1 }').lineOf(['a']), 1);
  });
});
