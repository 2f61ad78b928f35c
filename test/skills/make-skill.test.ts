import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { AGENTS } from '../../src/agents/agents';
import { scanHarness } from '../../src/harness/scan';
import { readMissLog } from '../../src/misses/read-log';
import { applyPlan } from '../../src/changes/journal';
import { openIndex } from '../../src/sessions/read-sessions';
import { linkTo } from '../../src/sessions/session';
import { draftSkill } from '../../src/skills/draft-skill';
import { planSkill } from '../../src/skills/plan-skill';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

const LOG = 'docs/failure-log.md';

async function draftOf({ project }: Scratch) {
  return draftSkill(await openIndex(project), { agent: 'claude', session: 'one' }, readMissLog(project, LOG).misses);
}

/** The steps of a session that ran these scripts, in which ROOT stands for the repository. */
async function stepsAfter(...scripts: string[]): Promise<string[]> {
  const scratch = Scratch.repository();
  const transcript = new Transcript(scratch).prompt('Ship it');
  for (const script of scripts) transcript.call('Bash', { command: script.replaceAll('ROOT', scratch.root) });
  const { body } = await draftOf(scratch);
  return body.slice(6).flatMap((line) => line.replace(/^\d+\. |^ {3}/, '') || []);
}

describe('a skill made from a session', () => {
  it('has the straight way through it, its rules, and the mistakes that belong to it', async () => {
    const link = linkTo({ agent: 'claude', session: 'one', turn: 2 });
    const scratch = Scratch.repository({
      [LOG]: `| # | Request | What happened | Times | Fix direction | Seen |
|---|---|---|---|---|---|
| 1 | Add a migration for bookings | Left out the down step | 3 | Guide: write both directions | |
| 2 | Speed up the rooms page | Cached too much | 5 | | |
| 3 | | Used npm | 1 | | [2027-01-04](${link}) |
`,
    });
    const [file, bash] = [(name: string) => ({ file_path: scratch.path(name) }), (command: string) => ({ command })];
    new Transcript(scratch)
      .prompt('Hi! Could you please add a migration that gives rooms a floor? Never edit old migrations.')
      .reply("I'll look at the schema first.")
      .call('Read', file('db/schema.ts'))
      .call('Grep', { pattern: 'floor' })
      .call('TodoWrite', { todos: [] })
      .call('Bash', bash('ls db/migrations && git log --oneline | head -5'))
      .reply('Found it. Now let me add the column to the schema:')
      .call('Edit', {
        ...file('db/schema.ts'),
        old_string: 'name: text(),',
        new_string: 'name: text(),\nfloor: integer(),',
      })
      .call('Edit', { ...file('db/pool.ts'), old_string: 'max: 1', new_string: 'max: 9' })
      .call('Edit', { ...file('db/pool.ts'), old_string: 'max: 9', new_string: 'max: 1' })
      .fails('Bash', bash('npm run generate'))
      .call('Bash', bash('npm run migrate | tail'), 'npm error Missing script: "migrate"')
      .prompt("No, that's wrong. Use pnpm, not npm.")
      .call('Bash', bash(`cd "${scratch.root}" && pnpm db:generate 2>&1 | tail -20`))
      .call('Write', { ...file('probe.js'), content: '' })
      .call('Bash', bash('node probe.js; rm probe.js'))
      .call('Bash', bash('pnpm test rooms'))
      .call('Write', { ...file('test/floor.test.ts'), content: '' })
      .call('Edit', { ...file('test/floor.test.ts'), old_string: 'a', new_string: 'b' })
      .call('Bash', bash('pnpm test'))
      .prompt('yes, go ahead')
      .call('Bash', bash('pnpm test'))
      .prompt('Great. Now open a pull request')
      .call('mcp__github__list_pull_requests', {})
      .call('mcp__github__create_pull_request', { title: 'Floors' })
      .call('Bash', bash('sleep 600 && make deploy'), null)
      .prompt('[Request interrupted by user for tool use]');

    const plan = await planSkill(scratch.project, await draftOf(scratch), ['claude']);
    assert.equal(plan.edits[0]?.path, '.claude/skills/add-migration/SKILL.md');
    assert.equal(
      plan.edits[0].after,
      `---
name: add-migration
description: "Use when asked to add a migration that gives rooms a floor, or for a task of the same kind. Gives the steps that worked, with changes in db and test."
---

# Add a migration that gives rooms a floor

## Steps

These steps worked once. Adapt the names and values in them to the task at hand.

### Add a migration that gives rooms a floor

1. Add the column to the schema: \`db/schema.ts\`, with a line such as \`floor: integer(),\`.
2. Run \`pnpm db:generate\`.
3. Write \`test/floor.test.ts\`.
4. Run \`pnpm test\`.

### Open a pull request

5. Call the tool \`mcp__github__create_pull_request\`.

## Keep in mind

- Never edit old migrations.
- Use pnpm, not npm.

## Common mistakes

- Used npm. (miss #3)
- Left out the down step. Instead: write both directions. (miss #1)
`,
    );
  });

  const SCRIPTS: Record<string, [scripts: string[], steps: string[]]> = {
    'looking around': [
      [
        'git -C web status; git branch -a',
        'sed -n 1,9p a | sort',
        'node -e "1"',
        'command -v go && go version',
        'make',
      ],
      ['Run `make`.'],
    ],
    'a folder': [
      ['cd "ROOT/web" && eslint "ROOT/web/src" "ROOT/lib" || true', 'cd api', 'make'],
      ['Run `eslint "src" "../lib"` in `web`.', 'Run `make` in `api`.'],
    ],
    'files written through the shell': [
      ["mkdir -p a && cat > a/b.md <<'EOF'\nrm -rf x\nEOF\nsed -i 's/1/2/' c.txt", 'rm old.txt'],
      ['Write `a/b.md`.', 'Edit `c.txt`.', 'Delete `old.txt`.'],
    ],
    'what was taken back': [
      [
        'npm i left-pad@1',
        'echo x >> a',
        'git checkout -- a',
        'npm uninstall left-pad',
        'git stash',
        'git stash pop',
        'make',
      ],
      ['Run `make`.'],
    ],
    'work that was committed before a reset': [
      ['echo x >> a', 'git commit -am One', 'echo y >> b', 'git reset --hard'],
      ['Edit `a`.', 'Run `git commit -am One`.'],
    ],
    'probes outside the project': [['echo 1 > /tmp/p.js && node /tmp/p.js', 'make >/tmp/log 2>&1'], ['Run `make`.']],
    'what a command needs first': [
      ['source .venv/bin/activate && timeout 60 pytest -q | tail -3'],
      ['Run `source .venv/bin/activate && timeout 60 pytest -q`.'],
    ],
    "this machine's paths": [
      ['/opt/homebrew/bin/python3 gen.py /Users/sam/in.csv /mnt/d/out.csv /api/rooms', '"ROOT/run.sh" now'],
      ['Run `python3 gen.py $HOME/in.csv path/to/out.csv /api/rooms`.', 'Run `"./run.sh" now`.'],
    ],
    'one command in several forms': [
      [
        'cargo test',
        'tickets show T-1',
        'tickets close T-1',
        'git add a',
        'cargo test one',
        'tickets close T-2',
        'git add a b c d',
      ],
      ['Run `cargo test`.', 'Run `tickets close T-2`.', 'Run `git add CHANGED_FILES`.'],
    ],
    secrets: [['API_TOKEN=hunter2hunter2 make deploy'], ['Run `API_TOKEN=[secret] make deploy`.']],
    'a long message': [
      [`git commit -m "$(cat <<'EOF'\nAdd floors\n\nAt length.\nEOF\n)"`],
      ['Run `git commit -m "Add floors"`.'],
    ],
    'a document for a program': [
      ['psql <<SQL && echo done\nselect ```;\nSQL'],
      ['Run this:', '````sh', 'psql <<SQL', 'select ```;', 'SQL', '````'],
    ],
  };
  for (const [title, [scripts, steps]] of Object.entries(SCRIPTS))
    it(`reads scripts with ${title}`, async () => assert.deepEqual(await stepsAfter(...scripts), steps));

  const PROMPTS: Record<string, string> = {
    'Release v2.1.0 to npm: "quotes", #hash --- <b>x</b> \\ \u001b[1m': 'release-npm',
    'The login page is slow. Can you speed up the café query?': 'speed-up-cafe-query',
    会議室に階を追加してください: 'change-db',
    'deploy with password=hunter2hunter2 and !`touch x` @~/.ssh/id #[[file:.env]]': 'deploy-password-touch-x',
    null: 'null',
  };
  for (const [prompt, name] of Object.entries(PROMPTS)) {
    it(`is called ${name}, and every agent loads it with no problem`, async () => {
      const scratch = Scratch.repository();
      new Transcript(scratch).prompt(prompt).call('Write', { file_path: scratch.path('db/a.sql'), content: '' });
      const everyAgent = AGENTS.map(({ id }) => id);
      const plan = await planSkill(scratch.project, await draftOf(scratch), everyAgent);
      await applyPlan(scratch.project, plan);

      const items = await scanHarness(scratch.project);
      assert.deepEqual(
        items.map(({ label, problems }) => [label, problems]),
        [0, 1, 2].map(() => [name, []]),
      );
      assert.deepEqual(new Set(items.flatMap(({ agents }) => agents)), new Set(everyAgent));
      const body = plan.edits[0]?.after?.split('---').slice(2).join('---') ?? '';
      assert.match(body, /^\n\n# /);
      assert.match(body, /1\. Write `db\/a.sql`/);
      assert.doesNotMatch(body, /hunter2|\s!`|\s@~|\s#\[\[|[^\\]<b>|[^\P{Cc}\n]/u);
    });
  }

  it('goes into as few folders as reach the agents', async () => {
    const scratch = Scratch.repository();
    const draft = { name: 'ship', description: 'Ship.', body: [], misses: [] };
    const foldersFor = async (...agents: string[]) =>
      (await planSkill(scratch.project, draft, agents)).edits.map(({ path }) => path.replace(/\/skills.*/, '')).sort();

    assert.deepEqual(await foldersFor('claude', 'copilot', 'cursor'), ['.claude']);
    assert.deepEqual(await foldersFor('kiro', 'codex', 'gemini'), ['.agents', '.kiro']);
    scratch.write({ '.github/skills/other/SKILL.md': '' });
    assert.deepEqual(await foldersFor('copilot'), ['.github']);
    mkdirSync(scratch.path('.claude'));
    symlinkSync('../.github/skills', scratch.path('.claude/skills'));
    assert.deepEqual(await foldersFor('claude', 'copilot'), ['.github']);

    await assert.rejects(
      planSkill(scratch.project, { ...draft, name: 'other' }, ['kiro']),
      /already a skill in .github/,
    );
    await assert.rejects(planSkill(scratch.project, { ...draft, name: '../x' }, ['kiro']), /lowercase letters/);
  });

  it('stays out of the home where a link leads to a folder that is called ~', async () => {
    const scratch = Scratch.repository({ './~/.claude/skills/.keep': '', '.claude/.keep': '' });
    symlinkSync('../~/.claude/skills', scratch.path('.claude/skills'));
    const draft = { name: 'ship', description: 'Ship.', body: [], misses: [] };
    await applyPlan(scratch.project, await planSkill(scratch.project, draft, ['claude']));
    assert.deepEqual([scratch.has('.claude/skills/ship/SKILL.md'), scratch.has('~/.claude/skills')], [true, false]);
  });

  it('follows a shell that stays in the folder to which it went', async () => {
    const scratch = Scratch.repository();
    const transcript = new Transcript(scratch).prompt('Ship it').call('Bash', { command: 'cd web && ls' });
    transcript.cwd = scratch.path('web');
    transcript.call('Bash', { command: 'make' });
    assert.equal((await draftOf(scratch)).body.at(-1), '1. Run `make` in `web`.');
  });

  it('is refused for a session that only looked around', async () => {
    await assert.rejects(stepsAfter('ls', 'git diff'), /no steps to keep/);
  });
});
