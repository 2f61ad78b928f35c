import assert from 'node:assert/strict';
import { CLI, Scratch } from '../support/scratch';

const ESCAPES = '\u001B]0;title\u0007\u009B2J\u202E';
const HOSTILE = `<b>|"$(touch ran)"${ESCAPES}`;

describe("a repository's text in the terminal", () => {
  let scratch: Scratch;
  before(() => {
    const loud = {
      kind: 'content',
      paths: ['**/*.js'],
      match: 'loud',
      fix: `${HOSTILE}\n::stop-commands::x ##[error]y`,
    };
    scratch = Scratch.repository({
      '.misslog/config.json': { version: 1, guards: { loud }, [HOSTILE]: 1 },
      '.misslog/memory/lessons/a.md': `# ${HOSTILE}\n`,
      [`.kiro/steering/${HOSTILE}.md`]: `${HOSTILE}\n`,
      'docs/failure-log.md': `| # | What happened | Times |\n|-|-|-|\n| 1 | Deleted ${HOSTILE.replace('|', '')} | 2 |\n`,
    }).write({ [`${HOSTILE}.js`]: 'loud\n' });
  });

  for (const command of ['list', 'misses', 'propose', 'check', 'review', 'memory list', `--${ESCAPES}`]) {
    it(`brings no escape into the output of ${command.startsWith('-') ? 'an error' : command}`, async () => {
      const { stdout, stderr } = await scratch.misslog(...command.split(' '));
      assert.match(stdout + stderr, /\uFFFD2J/);
      assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n\t]|\u202E/u);
      assert.ok(!scratch.has('ran'));
    });
  }

  it('is whole in JSON, with its controls escaped', async () => {
    const { stdout } = await scratch.misslog('list', '--json');
    assert.doesNotMatch(stdout, /[^\P{Cc}\n]/u);
    const { items } = JSON.parse(stdout) as { items: { id: string }[] };
    assert.ok(items.some(({ id }) => id === `.kiro/steering/${HOSTILE}.md`));
  });

  it('cannot command a GitHub runner', async () => {
    const { stdout } = await scratch.run(process.execPath, [CLI, 'check'], { env: { GITHUB_ACTIONS: 'true' } });
    assert.match(stdout, /stop-commands/);
    assert.deepEqual(stdout.match(/^\s*::\S*|##\[/gm), ['::error']);
  });
});
