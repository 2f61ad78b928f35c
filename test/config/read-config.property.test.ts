import assert from 'node:assert/strict';
import fc from 'fast-check';
import { logToWrite, parseConfig } from '../../src/config/read-config';
import { logMiss } from '../../src/misses/log-miss';
import { MisslogError } from '../../src/project/errors';
import { Scratch } from '../support/scratch';

const CONFIG = `{
  "version": 1, // Ours
  "agents": ["kiro"],
  "log": "notes/misses.md",
  "checks": { "types": { "run": "tsc", "on": ["save"], "cwd": "web", "timeout": 5 } },
  "guards": { "seed": { "kind": "paths", "paths": ["db/**"] }, "push": { "kind": "command", "match": "a+" } },
  "drift": { "size": { "run": "wc -l" } }
}`;
const piece = fc.constantFrom(
  ...'{ } [ ] " , : // /* \\ ( null 1e999 __proto__ "__proto__":{}, ../'.split(' '),
  '',
  '\n',
);
const damaged = fc
  .array(fc.tuple(fc.nat(CONFIG.length), fc.nat(6), piece), { maxLength: 3 })
  .map((cuts) => cuts.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CONFIG));

describe('any config', () => {
  it('is read without throwing, and the same with CRLF and a byte order mark', () => {
    const read = (text: string) => ({ ...parseConfig(text), lineOf: undefined });
    const property = fc.property(fc.oneof(damaged, fc.json()), (text) => {
      const config = read(text);
      assert.deepEqual(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`), config);
      assert.ok(config.readable || config.problems.length > 0);
      for (const { line } of config.problems) assert.ok(line >= 1 && line <= text.split('\n').length);
    });
    fc.assert(property, { numRuns: 500 });
  });

  it('is refused past a depth that would overflow the stack', () => {
    for (const level of ['[', '{"a":', '[},'])
      assert.match(parseConfig(level.repeat(50_000)).problems[0]?.message ?? '', /nested more than 200 levels/);
  });

  for (const log of ['../a.md', 'docs/../../a.md', '..\\a.md', '/a.md', '~/a.md', 'C:a.md', 'a\n!b.md', '.git/a.md']) {
    it(`cannot put the log at ${JSON.stringify(log)}`, async () => {
      const logging = async () =>
        logMiss(Scratch.folder().project, logToWrite(parseConfig(JSON.stringify({ log }))), { what: 'A' });
      await assert.rejects(logging, { constructor: MisslogError, message: /inside the repository|git's own/ });
    });
  }

  it("spells the log's path as git does, and never as the home", () => {
    assert.deepEqual(
      ['./docs//a.md', 'docs\\a.md', './~/a.md'].map((log) => parseConfig(JSON.stringify({ log })).log),
      ['docs/a.md', 'docs/a.md', './~/a.md'],
    );
  });
});
