import assert from 'node:assert/strict';
import { readJournal } from '../../src/changes/journal';
import { HistoryReader } from '../../src/history/history-reader';
import { logMiss } from '../../src/misses/log-miss';
import { readOverview } from '../../src/overview/overview';
import { approve } from '../../src/proposals/decide';
import { findProposal } from '../../src/proposals/proposals';
import { RUNNING } from '../evals/running';
import { LOG, missesIn, shortLog } from '../misses/sample-log';
import { kiroCommand } from '../support/hooks';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

describe('many processes at once', () => {
  it('lose no event, miss or approval', async () => {
    const rows = ['| 1 | | The agent deleted fixtures/rooms.json | 2 | |', '| 2 | | It guessed | 1 | |'];
    const files = { [LOG]: shortLog(...rows), 'fixtures/rooms.json': '[]' };
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } }, files);
    const { project } = scratch;
    const sessions = Array.from({ length: 8 }, (_, index) => `session-${index}`);
    // From a file, as this process is too busy to feed a pipe before a hook gives up on it.
    const hookOf = (session_id: string) => {
      const call = { tool_name: 'execute_bash', tool_input: { command: `rm ${SEED}` } };
      scratch.write({
        [`../${session_id}`]: { session_id, hook_event_name: 'PreToolUse', cwd: scratch.root, ...call },
      });
      return scratch.run('/bin/sh', ['-c', `exec < ../${session_id}; ${kiroCommand(scratch, 'pre-tool')}`]);
    };
    const windowLogs = async () => {
      for (const what of ['A', 'B', 'C', 'It guessed']) await logMiss(project, LOG, { what });
    };

    const [hooks, commands] = await Promise.all([
      Promise.all(sessions.map(hookOf)),
      Promise.all([...['A', 'B', 'C', 'It guessed'].map((what) => scratch.misslog('log', what))]),
      windowLogs(),
      windowLogs(),
      approve(project, RUNNING.host, async () => findProposal(await readOverview(project), '1')),
    ]);

    assert.deepEqual(
      hooks.filter(({ exitCode }) => exitCode !== 2).map(({ stdout, stderr }) => stdout + stderr),
      [],
    );
    assert.deepEqual(new Set(commands.map(({ exitCode, stderr }) => `${exitCode}${stderr}`)), new Set(['0']));
    const caught = (await new HistoryReader(project).read()).flatMap((event) =>
      event.type === 'caught' ? [event.session] : [],
    );
    assert.deepEqual(caught.sort(), sessions);
    const misses = missesIn(scratch.read(LOG));
    assert.deepEqual(
      misses.map(({ id }) => id),
      [1, 2, 3, 4, 5],
    );
    assert.deepEqual(misses.map(({ what, times }) => `${what} ${times}`).sort(), [
      ...['A 3', 'B 3', 'C 3', 'It guessed 4'],
      'The agent deleted fixtures/rooms.json 2',
    ]);
    assert.ok(misses[0]?.mechanisms.length);
    assert.equal(readJournal(project).filter(({ isApproval }) => isApproval).length, 1);
  });
});
