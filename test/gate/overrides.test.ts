import assert from 'node:assert/strict';
import glob from 'fast-glob';
import { readConfig } from '../../src/config/read-config';
import { reviewUnresolved } from '../../src/gate/unresolved';
import type { Scratch } from '../support/scratch';
import { listedItem, SEED, SEED_GUARD } from '../support/set-up';
import { Conversation, guardedRepository, outcomeOf } from './conversation';

describe('the ways out for a person', () => {
  let scratch: Scratch;
  let agent: Conversation;
  const deletion = (conversation = agent) => conversation.asks({ kind: 'delete', path: SEED });
  const unresolved = async () =>
    (await reviewUnresolved(scratch.project, [...readConfig(scratch.project).guards])).map(({ path }) => path);

  beforeEach(async () => {
    scratch = await guardedRepository(
      { guards: { seed: SEED_GUARD }, checks: { never: { run: 'false', files: ['src'] } } },
      { [SEED]: 'a\n', 'db/seed/b.sql': '' },
    );
    agent = new Conversation(scratch);
    await agent.prompt();
  });

  it('allow a guard for one session, by the very command that the block gives', async () => {
    const { block, toPerson } = await deletion();
    for (const text of [block, toPerson]) assert.match(text ?? '', /: misslog allow seed --session one$/);
    await deletion(new Conversation(scratch, 'two'));
    await scratch.json('allow', 'seed', '--session', 'one');

    assert.equal(outcomeOf(await deletion(new Conversation(scratch, 'two'))), 'blocks');
    assert.equal(outcomeOf(await agent.runs(`rm ${SEED}`)), 'passes');
    assert.equal(outcomeOf(await agent.stop()), 'passes');
    const { hits, history } = await listedItem(scratch, 'seed');
    assert.deepEqual([hits, history.filter(({ type }) => type === 'allowed').length], [3, 1]);
  });

  it('allow a check that holds the agent back', async () => {
    await agent.runs('mkdir src && echo > src/a.js');
    assert.match((await agent.stop()).toPerson ?? '', /misslog allow never --session one/);
    await scratch.json('allow');
    assert.equal(outcomeOf(await agent.stop()), 'passes');
  });

  it('mark a catch as wrong, which takes back its hit', async () => {
    await deletion();
    await scratch.json('allow', '--wrong');
    const { hits, history } = await listedItem(scratch, 'seed');
    assert.equal(hits, 0);
    assert.match(history[0]?.text ?? '', /^Marked wrong: This would delete/);
  });

  it('keep what a stop finds while its turn is being judged again', async () => {
    await agent.runsUnseen(`echo b > ${SEED}`);
    await agent.stop();
    scratch.write({ [SEED]: 'a\n' });
    await agent.prompt();
    const [record = ''] = glob.sync('.git/misslog/turns/*.unresolved.json', { cwd: scratch.root });
    const earlier = scratch.read(record);
    await agent.runsUnseen(`rm ${SEED}`);
    await agent.stop();
    await agent.prompt();
    const later = scratch.read(record);

    scratch.write({ [record]: earlier });
    const judging = unresolved();
    scratch.write({ [record]: later });
    await judging;
    assert.deepEqual(await unresolved(), [SEED]);
  });

  it('pause until resumed, and say so once a session', async () => {
    await scratch.json('pause');
    assert.match((await deletion()).toPerson ?? '', /paused until you resume them/);
    await agent.runs(`rm ${SEED}; mkdir src; echo > src/a.js`);
    assert.equal(outcomeOf(await agent.stop()), 'passes');

    await scratch.json('resume');
    await agent.prompt();
    assert.equal(outcomeOf(await agent.runs('rm -r db')), 'blocks');
  });

  it('pause for a time', async () => {
    const { until } = await scratch.json<{ until: string }>('pause', '--for', '1h');
    assert.equal(Math.round((Date.parse(until) - Date.now()) / 600_000), 6);
    assert.equal((await deletion()).block, undefined);
    scratch.edit('.git/misslog/paused.json', (text) => text.replace(until, '2020-01-01T00:00:00.000Z'));
    assert.equal(outcomeOf(await deletion()), 'blocks');
  });

  it('are closed to the agent, even during a pause', async () => {
    await scratch.json('pause');
    for (const script of ['misslog allow seed', 'sh -c "npx misslog pause"', 'echo > .git/misslog/paused.json']) {
      const { block = '' } = await agent.asks({ kind: 'shell', script });
      assert.match(block, /misslog-consent/);
      assert.doesNotMatch(block, /lift this/);
    }
    assert.match((await scratch.misslog('allow', 'misslog-consent')).stderr, /cannot be lifted/);
  });

  it('keep what a turn left unresolved, through later turns and commits, until it is fixed', async () => {
    await agent.runsUnseen(`rm ${SEED}`);
    await agent.stop();
    await agent.runsUnseen('rm db/seed/b.sql');
    assert.deepEqual((await unresolved()).sort(), ['db/seed/b.sql', SEED]);

    await agent.prompt();
    await agent.stop();
    await agent.prompt();
    scratch.commit().write({ 'db/seed/b.sql': '' });
    assert.deepEqual(await unresolved(), [SEED]);
    scratch.write({ [SEED]: 'a\n' });
    assert.deepEqual(await unresolved(), []);
  });

  it('drop what is unresolved once it is allowed', async () => {
    await agent.runsUnseen(`rm ${SEED}`);
    await agent.stop();
    await scratch.json('allow');
    assert.deepEqual(await unresolved(), []);
  });
});
