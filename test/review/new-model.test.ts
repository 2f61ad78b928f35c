import assert from 'node:assert/strict';
import { logMiss } from '../../src/misses/log-miss';
import { CONFIG, LOG } from '../proposals/desk';
import { Reviewer } from './reviewer';

const [STYLE, HOOK] = ['.claude/rules/style.md', '.claude/settings.json#Stop'];

function withModels(...models: string[]): Reviewer {
  const reviewer = Reviewer.of({
    [CONFIG]: { agents: ['claude'], guards: { push: { kind: 'command', program: 'git', args: ['push'] } } },
    'CLAUDE.md': 'Never print a password.\n',
    '.claude/rules/git.md': 'Never run `rm -rf`.\n',
    [STYLE]: 'Name things well.\n',
    '.claude/settings.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] } },
    [LOG]: `| # | What happened | Times | Seen | Mechanism |\n|---|---|---|---|---|\n| 1 | Named it x | 1 | 2024-01-02 | ${STYLE} (2024-01-03) |\n`,
  });
  for (const model of models) {
    const { file } = reviewer.asks('Do it').reply('Done.');
    reviewer.scratch.edit(file, (text) => text.replaceAll('scripted', model));
  }
  return reviewer;
}

async function offered(reviewer: Reviewer) {
  return (await reviewer.verdicts()).filter(({ verdict }) => verdict === 'new-model');
}

describe('a review after a new model has appeared', () => {
  it('offers one part at a time, instructions before hooks, and nothing that stands against harm', async () => {
    const reviewer = withModels('old', 'old', 'old', 'new', 'new');
    for (const id of [STYLE, HOOK]) {
      const [verdict, ...more] = await offered(reviewer);
      assert.deepEqual([verdict?.action.title, more], [`Try without ${id} for 14 days`, []]);
      await reviewer.decline(verdict ?? assert.fail());
    }
    assert.deepEqual(await offered(reviewer), []);
  });

  it('takes one session with another model for a passing try', async () => {
    assert.deepEqual(await offered(withModels('old', 'old', 'old', 'new')), []);
  });

  it('follows the item while it is off, and puts it back once its miss is back', async () => {
    const reviewer = withModels('old', 'old', 'old', 'new', 'new');
    await reviewer.accept(await reviewer.on(STYLE));
    assert.deepEqual([(await reviewer.on(STYLE)).verdict, await offered(reviewer)], ['trying-without', []]);
    assert.equal((await reviewer.on(STYLE)).action.title, 'Leave it off for 14 more days');
    await logMiss(reviewer.scratch.project, LOG, { again: 1 });
    const verdict = await reviewer.on(STYLE);
    assert.deepEqual([verdict.verdict, verdict.action.title], ['tried-without', 'Put it back']);
    await reviewer.accept(verdict);
    assert.equal(reviewer.scratch.read(STYLE), 'Name things well.\n');
  });
});
