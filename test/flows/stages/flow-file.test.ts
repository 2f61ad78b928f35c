import assert from 'node:assert/strict';
import { listFlows, readFlow } from '../../../src/flows/definitions/find-flows';
import { Scratch } from '../../support/scratch';

const FILE = '.misslog/flows/ship.json';
const FIRST = { id: 'plan', prompt: 'Plan.' };

describe("a flow's file", () => {
  let scratch: Scratch;
  before(() => {
    const fix = { maxIterations: 2, agent: 'codex', guardrails: ['Be brief.'], checks: [{ name: 'a', run: 'true' }] };
    scratch = Scratch.folder({ '.misslog/loops/fix.json': fix });
  });
  const read = (second: object) => {
    const step = JSON.stringify({ id: 'build', prompt: 'Build.', ...second });
    scratch.write({ [FILE]: `\uFEFF{ "steps": [\r\n${JSON.stringify(FIRST)}, // first\r\n${step}\r\n]}` });
    return readFlow(scratch.project, 'ship');
  };

  const BAD: [object, string, RegExp][] = [
    [{ reads: ['plan', 'build'] }, 'reads[1]', /no earlier step writes/],
    [{ id: 'Plan' }, 'id', /as an earlier step's is/],
    [{ writes: 'plan' }, 'writes', /an earlier step writes/],
    [{ writes: 'diff' }, 'writes', /Misslog writes/],
    [{ writes: '../../hooks' }, 'writes', /no path/],
    [{ id: 'a\\b' }, 'id', /no path/],
    [{ instructions: ['../secret'] }, 'instructions[0]', /inside the repository/],
    [{ agent: 'cluade' }, 'agent', /claude/],
    [{ loop: 'fxi' }, 'loop', /no loop called "fxi"/],
    [{ loop: 'ship' }, 'loop', /no loop called "ship"/],
    [{ loop: { maxIterations: 2 } }, 'loop.checks', /missing/],
    [{ tools: 'read-only', sendBack: { to: 'build' } }, 'sendBack.to', /no earlier step/],
    [{ checkpont: true }, 'checkpont', /no field of a step/],
    [{ prompt: undefined }, 'prompt', /missing/],
    [{ prompt: '{{nothing}}' }, 'prompt', /not set/],
    [{ drafts: 2 }, 'drafts', /read-only/],
  ];
  for (const [step, field, cause] of BAD) {
    it(`refuses ${JSON.stringify(step)} by file, line and field`, () => {
      assert.throws(
        () => read(step),
        ({ message }: Error) => message.startsWith(`${FILE}:3: "steps[1].${field}" `) && cause.test(message),
      );
    });
  }

  it('takes from a loop what the step does not say, and is listed', () => {
    const [named, own] = [read({ loop: 'fix' }).steps[1], read({ loop: 'fix', agentCommand: 'mine' }).steps[1]];
    assert.deepEqual([named?.agent, named?.guardrails, own?.agent], ['codex', ['Be brief.'], undefined]);
    const flows = listFlows(scratch.project).filter(({ kind }) => kind === 'flow');
    assert.deepEqual(
      flows.map(({ name, problems }) => [name, problems]),
      [
        ['ship', []],
        ['change', []],
      ],
    );
  });
});
