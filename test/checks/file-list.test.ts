import assert from 'node:assert/strict';
import { commandLines } from '../../src/checks/file-list';
import { checkSchema } from '../../src/checks/schema';
import { Scratch } from '../support/scratch';

const NAMES = [
  '$(touch x)',
  '`touch x`',
  "it's; touch x",
  '"; touch x; "',
  'a\ntouch x',
  '-rf',
  '@a',
  'a\\$b $&',
  '*',
  '{files}',
];

describe('the names that stand for {files}', () => {
  const RUNS = [
    'sh list {files}',
    'sh list "{files}"',
    "sh list '{files}'",
    "sh -c 'sh list {files}'",
    'sh -c "sh list {files}"',
    'sh -c "sh list \\"{files}\\""',
    `sh -c "sh -c 'sh list {files}'"`,
    `sh -c 'sh -c "sh list {files}"'`,
    'printf %s "$(sh list {files})"',
    'printf %s "$(sh list "{files}")"',
    'printf %s "`sh list {files}`"',
    `echo "It's {files}" > /dev/null; sh list {files}`,
    "# The agent's files\nsh list {files}\n: 'done'",
  ];
  for (const run of RUNS) {
    it(`stay text in ${JSON.stringify(run)}`, async () => {
      const scratch = Scratch.folder({
        list: 'printf "<%s>" "$@"',
        ...Object.fromEntries(NAMES.map((name) => [name, ''])),
      });
      const [line = ''] = commandLines(scratch.root, checkSchema.parse({ run }), NAMES);
      const { stdout, stderr } = await scratch.run('sh', ['-c', line]);
      const expected = NAMES.map((name) => `<${name.replace(/^[-@]/, './$&')}>`).join('');
      assert.deepEqual([stdout, stderr, scratch.has('x')], [expected, '', false]);
    });
  }
});
