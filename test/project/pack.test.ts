import assert from 'node:assert/strict';
import { runPacked } from '../../src/project/pack';
import { Scratch } from '../support/scratch';

interface Entry {
  later(name: string): Promise<{ value: string }>;
}

function started(bodies: Record<string, string>): { entry: Entry; ran: string[] } {
  const all = { entry: 'module.exports = { later: (name) => require.later(`./${name}`) }', ...bodies };
  const chunks = Object.entries(all).map(([name, body]) => ({
    name: `./${name}`,
    script: `(function(module,require){require("log").push("${name}");\n${body}})`,
  }));
  const lengths = JSON.stringify(chunks.map(({ name, script }) => [name, script.length]));
  const scratch = Scratch.folder({ pack: [lengths, ...chunks.map(({ script }) => script)].join('\n') });
  const ran: string[] = [];
  const entry = runPacked(scratch.path('pack'), './entry', () => ran) as Entry;
  scratch.write({ pack: 'An update has replaced it.' });
  return { entry, ran };
}

describe('a pack of chunks', () => {
  it('runs a chunk once, on first use, after what it needs and outside the turn that asked', async () => {
    const { entry, ran } = started({
      shared: 'module.exports = { value: "shared" }',
      first: 'module.exports = { value: `first ${require("./shared").value}` }',
      second: 'module.exports = { value: `second ${require("./shared").value}` }',
      unused: 'this is no JavaScript',
    });
    const loading = Promise.all(['first', 'second', 'first'].map((name) => entry.later(name)));
    for (let tick = 0; tick < 20; tick++) await Promise.resolve();
    assert.deepEqual(ran, ['entry']);
    assert.deepEqual(
      (await loading).map(({ value }) => value),
      ['first shared', 'second shared', 'first shared'],
    );
    assert.deepEqual(ran, ['entry', 'shared', 'first', 'second']);
  });

  it('keeps nothing of a chunk that threw, and goes on with the others', async () => {
    const { entry } = started({ broken: 'throw new Error("Broken")', sound: 'module.exports = { value: "sound" }' });
    for (let attempt = 0; attempt < 2; attempt++) await assert.rejects(entry.later('broken'), /Broken/);
    assert.equal((await entry.later('sound')).value, 'sound');
  });
});
