import assert from 'node:assert/strict';
import { inForce } from '../../src/config/in-force';
import { parseConfig } from '../../src/config/read-config';

const GOOD = '"good": { "kind": "paths", "paths": ["a"] }';
const parse = (config: object) => parseConfig(JSON.stringify(config));

describe('reading the config', () => {
  it('takes comments, trailing commas, CRLF and a byte order mark', () => {
    const config = parseConfig(`\uFEFF{\r\n // why\r\n "guards": { ${GOOD}, },\r\n}`);
    assert.deepEqual([[...config.guards.keys()], config.problems], [['good'], []]);
  });

  const FLAWS: [entry: string, message: RegExp][] = [
    ['"guards": { "x": { "kind": "paths", "paths": "a" }', /Guard "x": "paths" must be a list, but it is "a"/],
    ['"guards": { "x": { "kind": "command", "match": "(" }', /Guard "x": "match" cannot be used.*Unterminated group/],
    ['"guards": { "x": { "kind": "command" }', /needs a "program" or a "match"/],
    ['"guards": { "x": { "kind": "paths", "paths": ["a"], "mod": "warn" }', /no setting called "mod"/],
    [
      '"checks": { "x": { "run": "a", "on": ["push"] } }, "guards": { "y": { "kind": "paths", "paths": ["b"] }',
      /"on" must be "save", .* but it is "push"/,
    ],
    [
      '"checks": { "x": { "run": "a", "cwd": "../b" } }, "guards": { "y": { "kind": "paths", "paths": ["b"] }',
      /"cwd" must be a path inside the repository/,
    ],
  ];
  for (const [entry, message] of FLAWS) {
    it(`names the line and the cause, and keeps the rest: ${message.source}`, () => {
      const { problems, guards } = parseConfig(`{\n${entry},\n${GOOD} } }`);
      assert.deepEqual(
        problems.map(({ line }) => line),
        [2],
      );
      assert.match(problems[0]?.message ?? '', message);
      assert.ok(guards.has('good'));
    });
  }

  it("still knows the log's path after a syntax error", () => {
    const { log, problems } = parseConfig('{\n"log": "MISSES.md"\n"agents": [] }');
    assert.deepEqual([log, problems[0]?.line], ['MISSES.md', 3]);
  });

  it('refuses a newer version', () => assert.match(parse({ version: 2 }).problems[0]?.message ?? '', /newer Misslog/));
});

describe('a change to the accepted config', () => {
  const paths = { kind: 'paths', paths: ['a', '!a/x'], mode: 'warn' };
  const command = { kind: 'command', program: 'git', args: ['push'], flags: ['-f'] };
  const check = { run: 'a', on: ['stop'] };
  const accepted = { guards: { paths, command }, checks: { check } };
  const withGuard = (guard: object) => ({ ...accepted, guards: { ...accepted.guards, ...guard } });
  const withCheck = (changed: object) => ({ ...accepted, checks: changed });

  const CASES: [name: string, config: object, waiting: string[]][] = [
    ['a new guard', withGuard({ other: paths }), []],
    ['more paths', withGuard({ paths: { ...paths, paths: ['a', 'b'] } }), []],
    ['a stricter mode', withGuard({ paths: { ...paths, mode: 'block' } }), []],
    ['more flags', withGuard({ command: { ...command, flags: ['-f', '--force'] } }), []],
    ['new fix-it text', withCheck({ check: { ...check, fix: 'Mend it.' } }), []],
    ['a new exception', withGuard({ paths: { ...paths, paths: ['a', '!a/x', '!a/y'] } }), ['paths']],
    ['a weaker mode', withGuard({ paths: { ...paths, mode: 'off' } }), ['paths']],
    ['a narrower command', withGuard({ command: { ...command, args: ['push', 'origin'] } }), ['command']],
    ['a removed guard', withGuard({ command: undefined }), ['command']],
    ['a new check', withCheck({ check, other: check }), ['other']],
    ['a changed command', withCheck({ check: { ...check, run: 'true' } }), ['check']],
    ['a check that no longer runs', withCheck({ check: { ...check, on: [] } }), ['check']],
    ['a removed check', withCheck({}), ['check']],
  ];
  for (const [name, config, waiting] of CASES) {
    it(`${waiting.length > 0 ? 'waits' : 'applies at once'} with ${name}`, () => {
      const rules = inForce(parse(config), parse(accepted));
      assert.deepEqual(
        rules.waiting.map(({ id }) => id),
        waiting,
      );
      assert.deepEqual(
        [...rules.checks.values()].map(({ run, on }) => ({ run, on })),
        [check],
      );
    });
  }
});
