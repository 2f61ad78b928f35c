import assert from 'node:assert/strict';
import { parser } from '@lezer/markdown';
import { parseLesson } from '../../src/lessons/lesson';
import { planLesson } from '../../src/lessons/plan-lesson';
import { targetsIn } from '../../src/memories/index-items';
import { planPointer } from '../../src/memories/memory-index';
import { oneLine } from '../../src/project/wording';
import { stepsDocument } from '../../src/sessions/document';
import { Scratch } from '../support/scratch';

const TEXTS = [
  'a <b onclick="x">b',
  'a | "b" \'c\' $& $(id) `id`',
  '-rf a',
  'a](command:x) [b',
  'a\n---\nsummary: b\n# c',
  '__proto__',
  'a%20b#c',
];

const blocksIn = (markdown: string) =>
  parser
    .parse(markdown)
    .topNode.getChildren('Block')
    .map(({ name }) => name);

for (const text of TEXTS) {
  describe(`the text ${JSON.stringify(text)}`, () => {
    it("stays a lesson's title, in a file of the lessons' folder", async () => {
      const [edit] = (await planLesson(Scratch.folder().project, { fact: text, details: text, tags: [text] })).edits;
      assert.match(edit?.path ?? '', /^\.misslog\/memory\/lessons\/\w[\w-]*\.md$/);
      const { title, tags } = parseLesson('/', 'a.md', 'lessons', edit?.after ?? '');
      assert.deepEqual([title, tags], [oneLine(text), [oneLine(text)]]);
    });

    it("stays a memory's title and file name, in one pointer", () => {
      const { project, root: store } = Scratch.folder({ 'MEMORY.md': '' });
      const path = `${text}.md`;
      const memory = {
        id: 'a',
        agent: null,
        title: oneLine(text),
        content: '',
        scope: 'global',
        type: '',
        path,
        store,
      } as const;
      const index = planPointer(project, memory, true)[0]?.after ?? '';
      assert.deepEqual([index.split('\n').length, targetsIn(index)], [2, [path]]);
    });

    it('stays quoted in a session', () => {
      const steps = [
        { type: 'reply', text },
        { type: 'call', tool: text, summary: text },
      ] as const;
      assert.deepEqual(blocksIn(stepsDocument('A', steps, '/')), [
        'ATXHeading1',
        'Paragraph',
        'Blockquote',
        'CodeBlock',
      ]);
    });
  });
}
