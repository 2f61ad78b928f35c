import assert from 'node:assert/strict';
import type { Entry } from '../../src/search/entry';
import { snippetOf } from '../../src/search/snippet';
import { TextIndex } from '../../src/search/text-index';

const TEXTS = {
  migrate: 'Run the database migrations before the tests',
  flaky: 'The checkout test is flaky under load',
  reader: 'readMissLog lives in src/misses/read-log.ts',
  module: 'It fails with ERR_MODULE_NOT_FOUND when a && b',
  cafe: 'Die Überprüfung im Café',
  tokyo: '本番データベースに接続するとテストが落ちた',
  release: 'リリースの前にＣＩを確認する',
  seoul: '배포는 금요일에 하지 않는다',
};

const entryOf = (id: string, content: string, title = ''): Entry => ({
  id,
  kind: 'memory',
  agent: null,
  title,
  content,
});
const ENTRIES = Object.entries(TEXTS).map(([id, text]) => entryOf(id, text));
const idsIn = (index: TextIndex, query: string) => index.find(query, () => true).map(({ entry }) => entry.id);

describe('search by text', () => {
  const index = new TextIndex();
  before(() => index.update(ENTRIES));

  const QUERIES: Record<string, string[]> = {
    MIGRATING: ['migrate'],
    migrati: ['migrate'],
    databse: ['migrate'],
    xheckout: ['flaky'],
    'how do I run a migration on staging?': ['migrate'],
    'flaky tests': ['flaky'],
    readmisslog: ['reader'],
    'miss log': ['reader'],
    'src/misses/write-log.ts': [],
    '&&': ['module'],
    'uberprufung cafe': ['cafe'],
    データベース: ['tokyo'],
    ベース: ['tokyo'],
    テストが落ちる: ['tokyo'],
    落ちる: ['tokyo'],
    ﾘﾘｰｽ: ['release'],
    ci: ['release'],
    ソースを削除する: [],
    배포: ['seoul'],
    'the zebra': [],
    constructor: [],
  };
  for (const [query, ids] of Object.entries(QUERIES)) {
    it(`answers "${query}"`, async () => {
      assert.deepEqual(idsIn(index, query), ids);
      const narrow = new TextIndex(query);
      await narrow.update(ENTRIES);
      assert.deepEqual(
        narrow.find(query, () => true),
        index.find(query, () => true),
      );
    });
  }

  it('puts a match in the title first', async () => {
    const own = new TextIndex();
    await own.update([entryOf('body', 'cache keys', 'Other notes'), entryOf('title', 'other notes', 'Cache keys')]);
    assert.deepEqual(idsIn(own, 'cache'), ['title', 'body']);
  });

  it('lets other work run while it indexes much', async () => {
    const many = Array.from({ length: 3000 }, (_, id) => entryOf(`${id}`, `part${id} ${TEXTS.reader} `.repeat(8)));
    const [own, order] = [new TextIndex(), [] as string[]];
    setImmediate(() => order.push('other work'));
    await own.update(many);
    assert.deepEqual([...order, ...idsIn(own, 'part2999')], ['other work', '2999']);
  });

  it('follows changes, and keeps two rows that share a number', async () => {
    const own = new TextIndex();
    void own.update(ENTRIES);
    await own.update([entryOf('flaky', 'Steady now'), { ...entryOf('flaky', 'Steady too'), line: 2 }]);
    assert.deepEqual(
      [idsIn(own, 'checkout'), idsIn(own, 'database'), idsIn(own, 'steady')],
      [[], [], ['flaky', 'flaky']],
    );
  });
});

describe('a snippet', () => {
  it('is the line with most of the words, cut around them', () => {
    const content = `---\ntags: [cache, key]\n---\n# Title\nA cache.\n${'filler '.repeat(60)}the cache key ${'more '.repeat(60)}`;
    assert.match(
      snippetOf(entryOf('a', content, 'Title'), 'cache keys'),
      /^…(?:filler )+the cache key (?:more )+m?o?r?e?…$/,
    );
  });

  it('opens the text where no word is in it, and does not repeat the title', () => {
    assert.equal(snippetOf(entryOf('a', '# Title\n\nFirst.\nSecond.', 'Title'), 'other'), 'First.');
  });
});
