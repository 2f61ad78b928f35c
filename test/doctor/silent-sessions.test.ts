// The transcripts of the four agents that can be run are read in test/live.
import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { healthOf } from '../support/doctor';
import { callHook, dialectOf } from '../support/payloads';
import type { Files, Scratch } from '../support/scratch';
import { setUpRepository } from '../support/set-up';

const INSTALLED = new Date('2020-01-02T00:00:00Z');

function kiroSession(
  id: string,
  folder: string,
  { type = 'tool_call', timestamp = '2020-01-03T00:00:00Z' } = {},
): Files {
  return {
    [`~/.kiro/sessions/0a1b/${id}/session.json`]: { id, workspacePaths: [folder] },
    [`~/.kiro/sessions/0a1b/${id}/messages.jsonl`]: `${JSON.stringify({ timestamp, payload: { type } })}\n{"torn`,
  };
}

describe('a session with tool calls and no hook events', () => {
  let scratch: Scratch;
  beforeEach(async () => {
    scratch = await setUpRepository({ agents: ['kiro', 'cursor'] });
    for (const agent of ['kiro', 'cursor'] as const) {
      utimesSync(scratch.path(dialectOf(agent).files.shared), INSTALLED, INSTALLED);
    }
  });

  it('is a fault until hooks run again, and then a note', async () => {
    const before = await healthOf(scratch.write(kiroSession('sess_a', scratch.root)), 'kiro');
    assert.deepEqual([before.firing, before.silentSessions], ['no', ['sess_a']]);
    assert.match(before.faults[0]?.message ?? '', /1 session used tools here and ran none of our hooks/);

    await callHook(scratch, 'kiro', 'session-start', { session_id: 'sess_b' });
    const after = await healthOf(scratch, 'kiro');
    assert.deepEqual([after.firing, after.silentSessions, after.faults], ['yes', ['sess_a'], []]);
  });

  it('is put down to the subfolder that it was started in', async () => {
    const { faults } = await healthOf(scratch.write(kiroSession('sess_a', scratch.path('db'))), 'kiro');
    assert.match(faults[0]?.mend ?? '', /started in db/);
  });

  it('is none that ran hooks, used no tool, began before set-up or belongs to another repository', async () => {
    scratch.git('init', '--quiet', 'inner');
    scratch.write({
      ...kiroSession('sess_heard', scratch.root),
      ...kiroSession('sess_chat', scratch.root, { type: 'assistant' }),
      ...kiroSession('sess_old', scratch.root, { timestamp: '2020-01-01T00:00:00Z' }),
      ...kiroSession('sess_inner', scratch.path('inner')),
      ...kiroSession('sess_gone', `${scratch.root}2`),
    });
    await callHook(scratch, 'kiro', 'session-start', { session_id: 'sess_heard' });
    assert.deepEqual((await healthOf(scratch, 'kiro')).silentSessions, []);
  });

  it("is found in the store of Kiro's older engine, and in Cursor's", async () => {
    const slug = scratch.root.slice(1).replace(/[/ ]/g, '-');
    scratch.write({
      '~/.kiro/sessions/cli/old.json': { cwd: scratch.root },
      '~/.kiro/sessions/cli/old.jsonl': '{"kind":"AssistantMessage","data":{"content":[{"kind":"toolUse"}]}}\n',
      [`~/.cursor/projects/${slug}/agent-transcripts/c1/c1.jsonl`]:
        '{"role":"assistant","message":{"content":[{"type":"tool_use","name":"Shell"}]}}\n',
    });
    assert.deepEqual((await healthOf(scratch, 'kiro')).silentSessions, ['old']);
    assert.deepEqual((await healthOf(scratch, 'cursor')).silentSessions, ['c1']);
  });
});
