import fc from 'fast-check';

const PIECES = [
  ...['\n', '\n', '\n\n', ' ', '- ', '1. ', '2) ', '## ', '**', '| ', ': ', '```', '```json', '---', '<!--', '-->'],
  ...['{', '}', '[', ']', '"', ',', '"findings":', '"pass": true', '"__proto__":', '<think>', '</think>', '✅', '\0'],
  ...['PASS', 'FAIL', 'Reuse', 'It works.', '[major]', 'P1', 'No findings', 'src/a.js:3', 'line 4', 'fixed', 'Summary'],
];

/** What a model might say, jumbled. Its line ends are LF. */
export const answers = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, { weight: 1, arbitrary: fc.string() }), {
    maxLength: 30,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));
