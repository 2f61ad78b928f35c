import assert from 'node:assert/strict';
import { fromJSONSchema } from 'zod';
import { flowJsonSchema, loopJsonSchema } from '../../src/flows/definitions/json-schemas';
import { Staged } from '../support/flows';
import { NOBODY } from '../support/loops';
import { DEFINITIONS } from '../support/shown-runs';

describe('what loops and flows offer the editor', () => {
  it('has JSON Schemas that take a file as people write it', () => {
    const [loop, flow] = [fromJSONSchema(loopJsonSchema()), fromJSONSchema(flowJsonSchema())];
    const short = { maxIterations: '{{limits.rounds}}', checks: ['tests'], _note: 'A comment' };
    for (const file of [short, DEFINITIONS['.misslog/loops/fix.json'], DEFINITIONS['.misslog/loops/trim.json']])
      loop.parse(file);
    flow.parse(DEFINITIONS['.misslog/flows/plan.json']);
    flow.parse({
      steps: [
        { id: 'prüfen', loop: 'test-fix' },
        { id: 'build', loop: short },
      ],
    });
    assert.ok(!loop.safeParse({ kind: 'workflow', maxIterations: 2 }).success);
    assert.ok(!flow.safeParse({ steps: [{ id: 'plan', checkpoint: 'yes' }] }).success);
  });

  it('waits at an optional checkpoint for someone who answers later', async () => {
    const steps = [{ id: 'plan', tools: 'read-only', prompt: 'Plan it.', checkpoint: 'optional' }];
    const flow = new Staged({ '.misslog/flows/ship.json': { steps } }, {});
    assert.equal((await flow.start('ship', 'Add a total.', { ...NOBODY, answersLater: true })).state, 'waiting');
  });
});
