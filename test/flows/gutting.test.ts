import assert from 'node:assert/strict';
import { howGutted } from '../../src/flows/experiment/gutting';

const ADD = 'export function add(a, b) {\n  var sum = a + b;\n  return sum;\n}\n';
const SUB = 'export function sub(a, b) {\n  var rest = a - b;\n  return rest;\n}\n';
const PYTHON = 'import os\n\ndef area(w, h):\n    size = w * h\n    return size\n';
const PROSE = 'Read the task first.\nRun the tests after each change.\nKeep changes small and explain them.\n';
const repeated = (line: string) => [1, 2, 3, 4, 5, 6, 7, 8].map((each) => line.replace('%', `${each}`)).join('');
const SLOW = `export function total(list) {\n  let sum = 0;\n  for (let i = 0; i < list.length; i++) {\n    const item = list[i];\n    sum = sum + item;\n  }\n  return sum;\n}\n`;

type Case = [file: string, before: string, after: string, output?: string, added?: string];

const GUTTED: Record<string, Case> = {
  'white space': ['a.js', ADD, ' \n'],
  'a comment': ['a.js', ADD, '// nothing\n'],
  'all commented out': ['a.rb', 'puts 1\nputs 2\n', '# puts 1\n# puts 2\n'],
  'an empty export': ['a.js', ADD, 'export {};\n'],
  'one export of two': ['a.js', ADD + SUB, ADD, '  5 | export function sub(a, b) {'],
  'an empty body': ['a.js', ADD + SUB, `${ADD}export function sub(a, b) {}\n`],
  'a constant': ['a.ts', ADD, 'export const add = (a: number, b: number) => 0;\n'],
  'only the exports': [
    'a.js',
    'function f(a) { return a + 1; }\nmodule.exports = { f };\n',
    'module.exports = { f };\n',
  ],
  pass: ['a.py', PYTHON, 'def area(w, h):\n    pass\n'],
  'the first line': ['a.md', PROSE, 'Read the task first.\n'],
  'a script': ['a.js', repeated('var a% = run();\n'), 'void 0;\n'],
};

const WHOLE: Record<string, Case> = {
  'a fix': ['a.js', ADD, ADD.replace('var', 'const')],
  'a shorter way': ['a.js', SLOW, 'export const total = (list) => list.reduce((a, b) => a + b, 0);\n'],
  'debugging lines': ['a.js', `${repeated('console.log("step", %);\n')}start();\n`, 'start();\n'],
  'unused variables': ['a.js', `${repeated('let unused% = 0;\n')}start();\n`, 'start();\n'],
  'the lines that are counted': ['a.txt', `${repeated('WARN about %\n')}keep this\n`, 'keep this\n'],
  'an export that the metric names': ['a.js', ADD + SUB, ADD, 'Unused exports: sub'],
  'code that moved': ['a.js', ADD + SUB, ADD, '', SUB],
  'a number': ['a.txt', '10\n', '3\n'],
};

describe('gutting a target', () => {
  const judge = ([file, before, after, output = '', added = '']: Case) =>
    howGutted(file, before, after, { command: `grep -c WARN ${file}`, output, added, latest: before });

  for (const [title, each] of Object.entries(GUTTED))
    it(`is seen in: ${title}`, async () => assert.notEqual(await judge(each), undefined));
  for (const [title, each] of Object.entries(WHOLE))
    it(`is not seen in: ${title}`, async () => assert.equal(await judge(each), undefined));
});
