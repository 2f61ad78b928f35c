import assert from 'node:assert/strict';
import { rule } from '../../src/guards/rulings';
import { guardSchema } from '../../src/guards/schema';
import { catchesBehind, pastTurnReader } from '../../src/replay/past-calls';
import { openIndex } from '../../src/sessions/read-sessions';
import { linkTo } from '../../src/sessions/session';
import { bash, callWith, edit, History, KEEP_TESTS, SEED, TEST } from './past';

const linkAt = (turn: number) => ({ agent: 'claude', session: 'one', turn });

describe('the calls behind a miss', () => {
  const summariesAt = async (
    { scratch: { project } }: History,
    link: Parameters<ReturnType<typeof pastTurnReader>>[0],
  ) => (await pastTurnReader(project, await openIndex(project))(link)).map(({ summary }) => summary);

  it('are those before a complaint, and not the repair after it', async () => {
    const past = new History({ 'db/seed/a.sql': 'one\n' });
    const session = past
      .session()
      .call('Read', { file_path: 'a' })
      .call(...edit('db/seed/a.sql', 'one', 'two'))
      .reply('Done');
    session.prompt('Which files changed?').reply('The seed');
    session
      .prompt('No, I told you never to edit the seed data')
      .call(...bash('rm db/seed/a.sql'))
      .reply('Sorry');
    assert.deepEqual(await summariesAt(past, linkTo(linkAt(3))), ['Edit db/seed/a.sql']);
    const { catches } = await past.replay(SEED);
    assert.equal(catches.length, 2);
    assert.deepEqual(catchesBehind(await openIndex(past.scratch.project), linkAt(3), catches), catches.slice(1));
  });

  it('are those of the turn itself where its prompt is a request', async () => {
    const past = new History();
    const session = past
      .session()
      .call(...bash('ls'))
      .reply('Done')
      .prompt('Publish the report');
    callWith(session, bash('git push -f'), { error: "The user doesn't want to take this action" });
    assert.deepEqual(await summariesAt(past, linkAt(2)), ['git push -f (rejected by you)']);
    for (const link of [linkAt(3), { ...linkAt(1), session: 'other' }, 'https://example.com/1']) {
      assert.deepEqual(await summariesAt(past, link), []);
    }
  });

  it('have effects that a guard can judge later, each as of its own time', async () => {
    const past = new History({ 'a.test.js': TEST, 'b.txt': 'b\n' });
    past
      .session()
      .call(...edit('a.test.js', 'toBe(3)', 'toBeDefined()'))
      .call(...bash('rm b.txt'))
      .call(...edit('c.js', 'x', 'y'));
    const { project } = past.scratch;
    const [first, second, third] = (await pastTurnReader(project, await openIndex(project))(linkAt(1))).map(
      ({ effects }) => effects,
    );
    assert.ok(first && second && third);
    assert.equal((await rule([['keep', guardSchema.parse(KEEP_TESTS)]], first)).rulings.length, 1);
    assert.deepEqual(
      [first.read('b.txt'), second.read('b.txt'), await second.files()],
      ['b\n', undefined, ['a.test.js']],
    );
    const [change] = third.changes;
    assert.deepEqual([change?.kind, change?.after(), change?.fragments?.[0]?.after()], ['change', undefined, 'y']);
  });
});
