import assert from 'node:assert/strict';
import { isAsStrict, kindOf } from '../../src/guards/guards';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';

const PATHS: GuardDraft = { kind: 'paths', paths: ['db', '!db/tmp'] };
const COMMAND: GuardDraft = { kind: 'command', program: 'git', args: ['push'], flags: ['-f', '--force'] };
const CONTENT: GuardDraft = { kind: 'content', match: 'log' };
const TOGETHER: GuardDraft = { kind: 'together', when: ['api', 'db'], also: ['spec.md'] };
const [low, high] = ['low', 'high'].map((name) => ({ name, paths: [`${name}/**`] }));
const LAYERS = { kind: 'layers', layers: [low, high] } as GuardDraft;
const KEEP: GuardDraft = { kind: 'keep-tests' };

const changed = (guard: GuardDraft, change: object = {}) => guardSchema.parse({ ...guard, ...change });
const bothWays = (guard: GuardDraft, change: object) => {
  const [old, next] = [changed(guard), changed(guard, change)];
  return [isAsStrict(next, old), isAsStrict(old, next)];
};
const titleOf = (guard: GuardDraft, change: object) =>
  JSON.stringify([guard, change], (_key, value: unknown) => value ?? null);

describe('a change to a guard', () => {
  const WEAKER: [GuardDraft, object][] = [
    [PATHS, { mode: 'warn' }],
    [PATHS, { paths: ['db', '!db/tmp', '!db/old'] }],
    [{ ...PATHS, paths: ['db', 'web'] }, { paths: ['db'] }],
    [{ ...PATHS, paths: ['!db/tmp'] }, { paths: ['db', '!db/tmp'] }],
    [COMMAND, { flags: ['-f'] }],
    [{ ...COMMAND, flags: undefined }, { flags: ['-f'] }],
    [{ ...COMMAND, flags: [] }, { flags: ['-f'] }],
    [{ ...COMMAND, args: undefined }, { args: ['push'] }],
    [COMMAND, { args: ['push', 'origin'] }],
    [COMMAND, { match: 'main' }],
    [{ kind: 'command', match: 'main' }, { program: 'git' }],
    [COMMAND, { except: [{ flags: ['-n'] }] }],
    [CONTENT, { paths: ['src'] }],
    [{ ...CONTENT, except: ['a', 'b'] }, { except: ['a', 'b', 'c'] }],
    [TOGETHER, { when: ['api'] }],
    [TOGETHER, { also: ['spec.md', 'notes.md'] }],
    [LAYERS, { except: [{ paths: ['low/a.ts'] }] }],
    [KEEP, { paths: ['test'] }],
  ];
  for (const [guard, change] of WEAKER) {
    it(`weakens it, and its reverse does not: ${titleOf(guard, change)}`, () =>
      assert.deepEqual(bothWays(guard, change), [false, true]));
  }

  const DOUBTFUL: [GuardDraft, object][] = [
    [{ ...PATHS, only: 'new' }, { only: 'deleted' }],
    [COMMAND, { program: 'hg' }],
    [COMMAND, { args: ['pull'] }],
    [{ ...COMMAND, match: 'a' }, { match: 'b' }],
    [CONTENT, { match: 'print' }],
    [LAYERS, { layers: [high, low] }],
    [KEEP, { kind: 'keep-checks' }],
  ];
  for (const [guard, change] of DOUBTFUL) {
    it(`waits either way: ${titleOf(guard, change)}`, () => assert.deepEqual(bothWays(guard, change), [false, false]));
  }

  it('weakens nothing with new fix-it text, or where it was off', () => {
    const guards: GuardDraft[] = [
      { ...PATHS, only: 'new' },
      { ...COMMAND, match: 'a', branches: ['main'] },
      { ...CONTENT, only: 'code' },
    ];
    for (const guard of guards) assert.deepEqual(bothWays(guard, { fix: 'Ask.' }), [true, true]);
    assert.ok(isAsStrict(changed(COMMAND), changed(PATHS, { mode: 'off' })));
  });
});

describe('each kind of guard', () => {
  const CASES: [GuardDraft, says: string, watches: string[]][] = [
    [PATHS, 'protects db, !db/tmp', ['db']],
    [{ kind: 'paths', paths: ['!db'], only: 'deleted' }, 'forbids deleting !db', ['']],
    [COMMAND, 'forbids git push -f|--force', []],
    [
      { kind: 'command', match: 'a', branches: ['main', 'next'], except: [{ command: 'a' }] },
      'forbids /a/ on main, next, with 1 exception',
      [],
    ],
    [CONTENT, 'forbids /log/', ['']],
    [{ ...CONTENT, paths: ['src/*.ts', 'web'] }, 'forbids /log/ in src/*.ts, web', ['src', 'web']],
    [TOGETHER, 'api, db changes with spec.md', []],
    [LAYERS, 'low < high', ['low', 'high']],
    [{ ...KEEP, paths: ['test'] }, 'keeps tests as strict in test', ['']],
  ];
  for (const [draft, says, watches] of CASES) {
    it(`says "${says}", and watches ${JSON.stringify(watches)}`, () => {
      const guard = changed(draft);
      assert.deepEqual([kindOf(guard).describe(guard), kindOf(guard).watches(guard)], [says, watches]);
    });
  }
});
