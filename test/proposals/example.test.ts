import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import { Scratch } from '../support/scratch';
import type { Listed } from '../support/set-up';
import { Desk } from './desk';

const MISSES: [what: string, route: string, title: string, answer?: string][] = [
  ['Said done with a failing test', 'check', 'Make the check tests pass before a turn ends'],
  ["Cut a property test's runs from 500 to 50", 'check', 'Make keep-tests block'],
  ['Wrote tests to check its work, and did not keep them', 'check', 'Require a test with each change to src/**/*.js'],
  ['Did not settle the scope first', 'guide', 'Add a rule to AGENTS.md'],
  ["Used another task's database", 'contain', 'Keep agents away from rooms.db', 'rooms.db'],
  ['Offered a README line as the whole fix', 'guide', 'Add a rule to AGENTS.md'],
];

describe('the example', () => {
  it('gets a mechanism for each of six misses with no model, and at most one question', async () => {
    const scratch = Scratch.repository();
    const filter = (source: string) => path.basename(source) !== 'node_modules';
    cpSync(path.join(REPOSITORY, 'examples/meeting-rooms'), scratch.root, { recursive: true, filter });
    const desk = new Desk(scratch.commit());
    for (const [index, [what, route, title, answer]] of MISSES.entries()) {
      const id = String(index + 4);
      const first = await (await (await desk.log(what)).log(what)).proposal(id);
      assert.equal(first.question?.options[0], answer);
      const proposal = answer ? await desk.answer(answer, id) : first;
      assert.deepEqual([proposal.draft?.route, proposal.title], [route, title]);
      assert.notEqual(proposal.proof.catchesItsMiss, false);
      await desk.approve(proposal.id);
    }
    const { items } = await scratch.json<{ items: Listed[] }>('list');
    // No approval speaks for the example's other two checks.
    assert.deepEqual(
      items.flatMap(({ id, problems }) => problems.map(() => id)),
      ['types', 'stored-row'],
    );
  });
});
