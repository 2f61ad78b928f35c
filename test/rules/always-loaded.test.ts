import assert from 'node:assert/strict';
import { readConfig } from '../../src/config/read-config';
import { alwaysLoaded } from '../../src/rules/always-loaded';
import { placeRule } from '../../src/rules/place-rule';
import { link, withFields } from '../harness/scanning';
import { Scratch } from '../support/scratch';
import { harnessOf, RULE } from './placing';

const ofTokens = (count: number, start = '') => start.padEnd(count * 4, 'x');

describe('the always-loaded text', () => {
  it('is that of the agent in use that loads most, with imports and its own home, each file once', async () => {
    const scratch = Scratch.repository({
      'CLAUDE.md': ofTokens(10, '@docs/a.md '),
      'docs/a.md': ofTokens(100, '@../CLAUDE.md '),
      '~/.claude/CLAUDE.md': ofTokens(20),
      '.claude/rules/api.md': ofTokens(900, withFields('paths: api/**')),
      'web/CLAUDE.md': ofTokens(900),
      'AGENTS.md': ofTokens(50),
      'GEMINI.md': ofTokens(900),
    });
    link(scratch, { '.claude/rules/same.md': '../../docs/a.md' });
    assert.deepEqual(await alwaysLoaded(await harnessOf(scratch, 'codex claude'), []), {
      agent: 'claude',
      before: 130,
      after: 130,
      budget: 4000,
      files: ['docs/a.md', '~/.claude/CLAUDE.md', 'CLAUDE.md'],
    });
  });

  it('grows by a new always-loaded file, and not by a scoped one', async () => {
    const harness = await harnessOf(Scratch.repository(), 'kiro');
    const measure = async (paths: string[]) =>
      alwaysLoaded(harness, (await placeRule(harness, { ...RULE, paths })).edits());
    const [always, scoped] = [await measure([]), await measure(['src/**'])];
    assert.deepEqual(
      [always.before, always.after, always.files, scoped.after],
      [0, 20, ['.kiro/steering/lessons.md'], 0],
    );
  });

  it('shrinks by what a removed import brought', async () => {
    const scratch = Scratch.repository({ 'GEMINI.md': '@a.md\r\n', 'a.md': '規'.repeat(40) });
    const edits = [{ path: 'GEMINI.md', before: '@a.md\r\n', after: 'None' }];
    const { before, after } = await alwaysLoaded(await harnessOf(scratch, 'gemini'), edits);
    assert.deepEqual([before, after], [32, 1]);
  });

  it('takes its budget from the config, and reports one that is no count', async () => {
    const scratch = Scratch.repository({ '.misslog/config.json': { steeringBudget: 900 } });
    assert.deepEqual(await alwaysLoaded(await harnessOf(scratch, ''), []), {
      agent: 'kiro',
      before: 0,
      after: 0,
      budget: 900,
      files: [],
    });
    const { problems, steeringBudget } = readConfig(
      scratch.write({ '.misslog/config.json': { steeringBudget: '2k' } }).project,
    );
    assert.equal(steeringBudget, 4000);
    assert.match(problems[0]?.message ?? '', /"steeringBudget" must be a number/);
  });
});
