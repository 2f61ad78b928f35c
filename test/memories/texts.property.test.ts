import assert from 'node:assert/strict';
import fc from 'fast-check';
import { wholeFile } from '../../src/agents/formats/memories';
import { parseLesson } from '../../src/lessons/lesson';
import { pointersIn } from '../../src/memories/index-items';
import { mentionsIn } from '../../src/memories/mentions';
import { statementsOf } from '../../src/memories/statements';
import { splitLines } from '../../src/project/lines';
import { snippetOf } from '../../src/search/snippet';
import { mutated, withOtherLineEnds } from '../support/saved-texts';
import { Scratch } from '../support/scratch';

const TEXTS = [
  '---\nname: Dates\ntype: feedback\ntags: [a, b]\n---\n\nCall `openStore()` in src/store.ts.\n\n- Run `npm run seed`.\n',
  '# Brief: billing - active\n\nStatus: active\n\n```sh\nmake reset\n```\n- [Dates](a.md) - UTC\n  More.\n',
];

describe("a memory's text", () => {
  const READERS: Record<string, (content: string) => unknown> = {
    'what it names': mentionsIn,
    'its statements': (content) =>
      statementsOf({ id: 'a', agent: null, title: 'A', content, scope: 'global', type: '' }),
    'its pointers': (content) => pointersIn(splitLines(content), 'Dates', () => true),
    'its snippet': (content) => snippetOf({ id: 'a', kind: 'memory', agent: null, title: 'A', content }, 'store reset'),
    'the lesson in it': (content) => ({ ...parseLesson('/', 'a.md', 'briefs', content), content: '' }),
  };
  for (const [name, read] of Object.entries(READERS)) {
    it(`gives ${name} alike with any line ends`, () => {
      fc.assert(
        fc.property(mutated(...TEXTS), (text) => {
          for (const saved of withOtherLineEnds(text)) assert.deepEqual(read(saved), read(text));
        }),
        { numRuns: 100 },
      );
    });
  }

  it('has its title and type, however it was saved', () => {
    const [scratch, [text = '']] = [Scratch.folder(), TEXTS];
    for (const saved of [...withOtherLineEnds(text), `\uFEFF${text}`, Buffer.from(`\uFEFF${text}`, 'utf16le')]) {
      const [entry] = wholeFile(scratch.write({ 'a.md': saved }).path('a.md'), 'global');
      assert.deepEqual([entry?.title, entry?.type], ['Dates', 'feedback']);
    }
  });
});
