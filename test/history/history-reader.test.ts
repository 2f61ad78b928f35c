import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { historyFile, type NewEvent, recordEvents } from '../../src/history/history';
import { HistoryReader } from '../../src/history/history-reader';
import { Scratch } from '../support/scratch';

const caught = (item: string): NewEvent => ({ type: 'caught', item, detail: 'one\ntwo' });
const lineOf = (item: string, changes = {}) =>
  `${JSON.stringify({ version: 1, at: '2027-01-04T10:00:00.000Z', ...caught(item), ...changes })}\n`;

function startHistory() {
  const { project } = Scratch.folder();
  const reader = new HistoryReader(project);
  return {
    file: historyFile(project),
    record: (...items: string[]) => recordEvents(project, items.map(caught)),
    items: async () => (await reader.read()).map((event) => (event.type === 'caught' ? event.item : event.type)),
  };
}

describe('reading the history', () => {
  it('starts empty, and follows what is appended', async () => {
    const { record, items } = startHistory();
    assert.deepEqual(await items(), []);
    record('a', 'b');
    assert.deepEqual(await items(), ['a', 'b']);
    record('c');
    assert.deepEqual(await items(), ['a', 'b', 'c']);
  });

  const PASSED_OVER = {
    'a line that a crash tore': lineOf('torn').slice(0, 60),
    'zeros left by a power cut': '\0\0\0\0',
    'megabytes without a line end': 'x'.repeat(6 * 2 ** 20),
    'a newer version': lineOf('newer', { version: 2 }),
    'an unknown type': lineOf('unknown', { type: 'novel' }),
    'an event without a time': lineOf('timeless', { at: 'today' }),
  };
  for (const [kind, text] of Object.entries(PASSED_OVER)) {
    it(`passes over ${kind}`, async () => {
      const { file, record, items } = startHistory();
      record('a');
      appendFileSync(file, text);
      record('b');
      assert.deepEqual(await items(), ['a', 'b']);
    });
  }

  it('passes over the same lines in a long history', async () => {
    const { file, record, items } = startHistory();
    const many = Array.from({ length: 10_000 }, (_, index) => `item-${index}`);
    record('first');
    appendFileSync(file, Object.values(PASSED_OVER).join('\n'));
    record(...many);
    assert.deepEqual(await items(), ['first', ...many]);
  });

  it('waits for the rest of a line, even within a character', async () => {
    const { file, record, items } = startHistory();
    const bytes = Buffer.from(lineOf('検査'));
    const middle = bytes.indexOf('検') + 1;
    record('a');
    appendFileSync(file, bytes.subarray(0, middle));
    assert.deepEqual(await items(), ['a']);
    appendFileSync(file, bytes.subarray(middle));
    assert.deepEqual(await items(), ['a', '検査']);
  });

  it('takes a folder in its place as none', async () => {
    const { file, items } = startHistory();
    mkdirSync(file, { recursive: true });
    assert.deepEqual(await items(), []);
  });

  it('counts each event once when reads overlap', async () => {
    const { record, items } = startHistory();
    record('a');
    assert.deepEqual(await Promise.all([items(), items(), items()]), [['a'], ['a'], ['a']]);
  });

  it('reads a history of several megabytes, and starts over when it is deleted', async () => {
    const { file, record, items } = startHistory();
    const many = Array.from({ length: 3000 }, (_, index) => `${index}${'語'.repeat(300)}`);
    record(...many);
    assert.deepEqual(await items(), many);
    rmSync(file);
    record('a');
    assert.deepEqual(await items(), ['a']);
  });
});
