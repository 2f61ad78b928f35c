import assert from 'node:assert/strict';
import { kiroHooks } from '../../src/agents/kiro/hooks';
import { acceptConfig } from '../../src/config/accept';
import { readConfig } from '../../src/config/read-config';
import type { TrackedItem } from '../../src/harness/track-record';
import { recordEvents } from '../../src/history/history';
import { readOverview } from '../../src/overview/overview';
import { CONFIG_PATH } from '../../src/project/project';
import { Scratch } from '../support/scratch';
import { lines } from './scanning';

const CONFIG = lines(
  '{',
  '  "version": 1,',
  '  "agents": ["kiro"],',
  '  "checks": { "tests": { "run": "npm test" } },',
  '  "guards": { "seed": { "kind": "paths", "paths": ["db/seed/**"] } }',
  '}',
);

async function setUp(): Promise<Scratch> {
  const hooks = { '.misslog/hook.sh': '', [kiroHooks.files.shared]: kiroHooks.install(null) };
  const scratch = Scratch.repository({ [CONFIG_PATH]: CONFIG, ...hooks });
  await acceptConfig(scratch.project, readConfig(scratch.project));
  return scratch;
}

async function itemOf(scratch: Scratch, id: string): Promise<TrackedItem> {
  const item = (await readOverview(scratch.project)).items.find((each) => each.id === id);
  assert.ok(item, `There is no item ${id}.`);
  return item;
}

describe('the overview of the harness', () => {
  for (const kind of ['repository', 'folder'] as const) {
    it(`works in a ${kind} before any set-up`, async () => {
      const { items, problems } = await readOverview(Scratch[kind]({ 'AGENTS.md': 'Be brief.' }).project);
      assert.deepEqual(
        items.map(({ id, hits, misses }) => [id, hits, misses]),
        [['AGENTS.md', null, 0]],
      );
      assert.deepEqual(problems, []);
    });
  }

  it('lists guards and checks first, at their lines, for the agents that run our hooks', async () => {
    const { items, problems } = await readOverview((await setUp()).project);
    assert.deepEqual(
      items.slice(0, 2).map(({ id, kind, line, agents }) => [id, kind, line, ...agents]),
      [
        ['seed', 'guard', 5, 'kiro'],
        ['tests', 'check', 4, 'kiro'],
      ],
    );
    assert.deepEqual(problems, []);
  });

  it('takes hits from the history and misses from the log', async () => {
    const scratch = (await setUp()).write({
      'docs/failure-log.md': lines(
        '| # | Request | What happened | Times | Fix direction | Seen | Mechanism |',
        '|---|---|---|---|---|---|---|',
        '| 1 | Tidy | Deleted the seed | 3 | Contain | 2026-01-04, 2026-01-09, 2026-01-12 | seed (2026-01-09) |',
      ),
    });
    recordEvents(scratch.project, [{ type: 'caught', item: 'seed', detail: 'rm' }]);
    const { hits, misses } = await itemOf(scratch, 'seed');
    assert.deepEqual({ hits, misses }, { hits: 1, misses: 1 });
  });

  it('notices that our hooks were dropped', async () => {
    const scratch = (await setUp()).write({ [kiroHooks.files.shared]: { version: 'v1', hooks: [] } });
    assert.deepEqual((await itemOf(scratch, 'seed')).agents, []);
    assert.deepEqual(
      (await itemOf(scratch, CONFIG_PATH)).problems.map(({ line, remedy }) => [line, remedy]),
      [[3, 'set-up']],
    );
  });

  it('marks a changed command as waiting', async () => {
    const scratch = (await setUp()).edit(CONFIG_PATH, (text) => text.replace('npm test', 'make'));
    const { waiting, problems } = await itemOf(scratch, 'tests');
    assert.deepEqual([waiting, ...problems.map(({ remedy }) => remedy)], [true, 'accept']);
  });

  it('lists a broken guard with its cause', async () => {
    const scratch = Scratch.repository({ [CONFIG_PATH]: CONFIG.replace('"paths",', '"files",') });
    const { applies, problems } = await itemOf(scratch, 'seed');
    assert.deepEqual([applies, ...problems.map(({ line }) => line)], ['never', 5]);
  });
});
