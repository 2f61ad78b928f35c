import assert from 'node:assert/strict';
import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { parseConfig } from '../../src/config/read-config';
import { gradeReview } from '../../src/evals/reviewer/grade-review';
import { changedBy } from '../../src/evals/reviewer/places';
import { readRemarks } from '../../src/evals/reviewer/read-remarks';
import { readReviewFields } from '../../src/evals/reviewer/read-review';
import { tidyPatch } from '../../src/evals/tasks/patches';
import { readFields } from '../../src/evals/tasks/read-fields';
import { parseTaskDocument } from '../../src/evals/tasks/task-document';
import { answers } from '../support/answers';
import { newFile } from './running';

const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

describe('a task.md', () => {
  const config = parseConfig(null);
  const read = (text: string) => {
    const document = parseTaskDocument(text);
    if ('message' in document) return document;
    const problems: string[] = [];
    const fields = [readFields, readReviewFields].map((reader) =>
      reader(document.fields, config, (at, message) => problems.push(`${document.lineOf(at)}: ${message}`)),
    );
    return { graders: fields[0]?.graders, problems, body: document.body };
  };
  const PIECES = ['graders:', '\n', '\n  - ', '\n    ', 'run: ', 'changed: ', 'guard: ', 'review: ', 'base: ', 'cwd: '];
  const SIGNS = [
    'a',
    '../a',
    '[',
    ']',
    '{',
    '}',
    '"',
    "'",
    '&a ',
    '*a',
    '!',
    '|',
    '#',
    '? ',
    '\t',
    '---',
    '__proto__: ',
  ];

  it('gives its fields or its problems, however it was saved', () => {
    const matter = fc.array(fc.constantFrom(...PIECES, ...PIECES, ...SIGNS), { maxLength: 14, size: 'max' });
    fc.assert(
      fc.property(matter, (pieces) => {
        const text = `---\n${pieces.join('')}\n---\nDo it.\n`;
        assert.deepEqual(read(windows(text)), read(text));
      }),
    );
  });

  it('gives back the command that "eval new" wrote', () => {
    fc.assert(
      fc.property(answers, (text) => {
        const run = `sh ${text} a`;
        const written = `---\n${stringify({ graders: [{ run }] }, { lineWidth: 0 })}---\n\nDo it.\n`;
        const task = read(written);
        assert.deepEqual('graders' in task && task.graders, [
          { kind: 'run', command: run, cwd: undefined, timeout: 300 },
        ]);
      }),
    );
  });

  it('is refused where it holds itself, is never closed or is too long', () => {
    for (const matter of ['graders: &a [*a]', `graders: ${'['.repeat(300)}`, 'a\n'.repeat(2 ** 16)])
      assert.ok('message' in read(`---\n${matter}\n---\nDo it.`));
  });
});

describe('a patch', () => {
  const texts = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '++ a\n', '-- a\n', 'é\n'));

  it('is the same in any encoding, and changes lines only where the texts differ', () => {
    fc.assert(
      fc.property(texts, texts, (before, after) => {
        const patch = createTwoFilesPatch('a/f', 'b/f', before.join(''), after.join(''));
        for (const encoding of ['utf8', 'utf16le'] as const)
          assert.deepEqual(tidyPatch(Buffer.from(windows(patch), encoding)), tidyPatch(Buffer.from(patch)));
        const lines = changedBy(patch).get('f') ?? [];
        assert.equal(lines.length === 0, before.join('') === after.join(''));
        assert.ok(lines.every(([first]) => first <= after.length + 1));
      }),
    );
  });
});

describe("a reviewer's answer", () => {
  const [diff, rule] = [newFile('src/a.js', 'print(1);'), { text: 'Never print.', names: [] }];

  it('never counts as both quiet and finding the bug, and reads the same with CRLF', () => {
    const passes = (name: 'bug' | 'unrelated', text: string) =>
      gradeReview({ case: name, rule }, diff, text)[0]?.verdict === 'pass';
    fc.assert(
      fc.property(answers, (text) => {
        assert.ok(!passes('bug', text) || !passes('unrelated', text));
        assert.deepEqual(readRemarks(windows(text), ['src/a.js']), readRemarks(text, ['src/a.js']));
      }),
    );
  });

  it('has as many findings as its JSON lists, whatever they say', () => {
    fc.assert(
      fc.property(fc.array(answers, { maxLength: 3 }), (messages) => {
        const findings = messages.map((message) => ({ path: 'src/a.js', line: 1, priority: 'P1', message }));
        assert.equal(readRemarks(JSON.stringify({ findings }), ['src/a.js'])?.length, messages.length);
      }),
    );
  });
});
