import assert from 'node:assert/strict';
import { Scratch } from '../support/scratch';

interface Listing {
  suggestions: { id: string; agent: string; session: string; text: string; score: number; group: string }[];
  groups: { id: string; suggestions: string[] }[];
}

const WORDS = 'I told you to use pnpm, not npm';

function withSessions(...ids: string[]): Scratch {
  const scratch = Scratch.repository();
  for (const sessionId of ids) {
    const messages = [
      { role: 'user', content: 'Add dates' },
      { role: 'assistant', content: [{ type: 'text', text: 'Done.' }] },
      { role: 'user', content: WORDS },
    ];
    const common = { sessionId, cwd: scratch.root, timestamp: new Date(2027, 0, 2, 12).toISOString() };
    const lines = messages.map((message, index) =>
      JSON.stringify({ type: message.role, uuid: `${sessionId}${index}`, message, ...common }),
    );
    scratch.write({
      [`~/.claude/projects/${scratch.root.replace(/[^a-z\d]/gi, '-')}/${sessionId}.jsonl`]: `${lines.join('\n')}\n`,
    });
  }
  return scratch;
}

describe('misslog inbox', () => {
  it('needs no set-up and no repository', async () => {
    assert.deepEqual(await Scratch.folder().json('inbox'), { suggestions: [], groups: [] });
  });

  it('lists every suggestion, and logs a group', async () => {
    const scratch = withSessions('a', 'b');
    const { suggestions, groups } = await scratch.json<Listing>('inbox');
    const id = groups[0]?.id ?? '';
    assert.deepEqual(suggestions.map(({ agent, session, text, group }) => [agent, session, text, group]).sort(), [
      ['claude', 'a', WORDS, id],
      ['claude', 'b', WORDS, id],
    ]);

    await scratch.json('inbox', '--log', id);
    const { misses } = await scratch.json<{ misses: { seen: string[] }[] }>('misses');
    assert.deepEqual(misses[0]?.seen, ['2027-01-02', '2027-01-02']);
    assert.deepEqual((await scratch.json<Listing>('inbox')).suggestions, []);
  });

  it('dismisses one suggestion of a group', async () => {
    const scratch = withSessions('a', 'b');
    const ids = async () => (await scratch.json<Listing>('inbox')).suggestions.map(({ id }) => id);
    const [first = '', second] = await ids();
    await scratch.json('inbox', '--dismiss', first);
    assert.deepEqual(await ids(), [second]);
  });

  it('lists a reverted commit, which has no session', async () => {
    const scratch = Scratch.repository().write({ 'rooms.ts': 'cache();\n' }).commit('Cache the room list');
    scratch.git('revert', '--no-edit', 'HEAD');
    const { suggestions } = await scratch.json<Listing>('inbox');
    assert.deepEqual(
      suggestions.map(({ agent, session }) => [agent, session]),
      [[null, null]],
    );
  });

  it('refuses an id that it does not have', async () => {
    const { exitCode, stderr } = await Scratch.repository().misslog('inbox', '--log', 'nothing');
    assert.equal(exitCode, 2);
    assert.match(stderr, /no group or suggestion "nothing"/);
  });
});
