import assert from 'node:assert/strict';
import fc from 'fast-check';
import { MisslogError } from '../../src/project/errors';
import { jsonIn } from '../../src/runners/runner';

const VALUE = { kind: 'paths', paths: ['db/**'] };
const JSON_TEXT = JSON.stringify(VALUE, null, 2);
const LONGER = JSON.stringify({ kind: 'wrong', why: 'x'.repeat(99) });
const fenced = (text: string, language = 'json') => `\`\`\`${language}\n${text}\n\`\`\``;

describe('the JSON in an answer', () => {
  const ANSWERS = {
    'alone, after a byte order mark': `\uFEFF${JSON_TEXT}`,
    'in a fence, with Windows line ends': `Sure!\n${fenced(JSON_TEXT)}\nAnything else?`.replaceAll('\n', '\r\n'),
    'in a fence on one line': `\`\`\`json ${JSON.stringify(VALUE)}\`\`\``,
    'in a fence that is never closed': `\`\`\`\n${JSON_TEXT}`,
    'in a fence, beside longer JSON in the talk': `Not ${LONGER}, but\n${fenced(JSON_TEXT)}`,
    'after a fence of code': `${fenced('if (a) { b("{"); }', 'js')}\n${JSON_TEXT}`,
    'after a fence of code with a list in it': `${fenced('rows[0] = [1, 2];', 'js')}\n${JSON_TEXT}`,
    'among brackets and quotes': `It's a 5" {files} case [1], see [the log](x): ${JSON_TEXT} (note ["db/**"]) :-}`,
    'after a bracket that is never closed': `Runs lie in [0, 100), so:\n${JSON_TEXT}`,
    'after thoughts': `<think>Perhaps\n${fenced(LONGER)}\nor {"</think>${JSON_TEXT}`,
    'after thoughts that only end': `Perhaps ${LONGER}\n</think>\n\n${JSON_TEXT}`,
    'with comments and trailing commas': '{ // a guard\n "kind": "paths", "paths": ["db/**",], }',
  };
  for (const [where, answer] of Object.entries(ANSWERS)) {
    it(`is found ${where}`, () => assert.deepEqual(jsonIn(answer), VALUE));
  }

  it('comes back unchanged, whatever its strings hold', () => {
    const tricky = fc.constantFrom('```', '\n```\n', '</think>', '<think>', '}', '\\', '"', '// x', '\u2028');
    const values = fc.dictionary(fc.string(), fc.oneof(tricky, fc.jsonValue()));
    const wrap = fc.constantFrom<(text: string) => string>(String, fenced, (text) => `Here: ${text} Done.`);
    fc.assert(
      fc.property(values, wrap, fc.constantFrom(0, 2), (value, wrapped, indent) => {
        const text = JSON.stringify(value, null, indent);
        assert.deepEqual(jsonIn(wrapped(text)), JSON.parse(text));
      }),
    );
  });

  const FAILURES: Record<string, [string, RegExp]> = {
    'a refusal': [
      'I cannot\nhelp with that.',
      /^The model's answer holds no valid JSON: "I cannot help with that\."\.$/,
    ],
    'an answer that is cut off': [`{"guard": ${JSON_TEXT}, "why": "It`, /no valid JSON/],
    'a list that is cut off': [`[${JSON_TEXT}, {"kind`, /no valid JSON/],
    'a broken object around a sound one': [`{"guard": ${JSON_TEXT} "why": 1}`, /no valid JSON/],
    'an object with bare keys around a sound one': [`{ guard: ${JSON_TEXT} }`, /no valid JSON/],
    'thoughts that never end': [`<think>${JSON_TEXT}`, /gave no answer/],
    'a flood of brackets': ['['.repeat(1e6), /no valid JSON/],
    'a flood of brackets that close': ['['.repeat(1e5) + ']'.repeat(1e5), /no valid JSON/],
    'a flood of lists that do not close': ['[1, '.repeat(2e5), /no valid JSON/],
    'a string without end': [`{"a": "${'x'.repeat(4e6)}`, /no valid JSON/],
  };
  for (const [what, [answer, message]] of Object.entries(FAILURES)) {
    it(`is missing from ${what}`, () => assert.throws(() => jsonIn(answer), { constructor: MisslogError, message }));
  }
});
