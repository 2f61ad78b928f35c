import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import type { GuardDraft } from '../../src/guards/schema';
import { bash, callWith, edit, History, KEEP_TESTS, NO_CONSOLE, SEED, TEST, write } from './past';

const FILE = 'test/add.test.js';
const ON_MAIN: GuardDraft = { kind: 'command', program: 'git', args: ['commit'], branches: ['main'] };
const NO_NEW_NOTES: GuardDraft = { kind: 'paths', paths: ['*.md'], only: 'new' };

describe('a past call is judged', () => {
  it('on the text of its time, whatever became of the file', async () => {
    const past = new History({ [FILE]: TEST, 'src/a.js': 'console.log(1)\n' });
    const session = past
      .session()
      .call(...edit(FILE, 'toBe(3)', 'toBeDefined()'))
      .call(...write('src/a.js', 'console.log(1)\nb\n'));
    past.commit({ 'src/a.js': 'b\n' });
    session.prompt('Again').call(...write('src/a.js', 'console.log(1)\n'));
    past.scratch.write({ [FILE]: '', 'src/a.js': 'console.log(1)\n' });
    assert.deepEqual(await past.caught(KEEP_TESTS), [`Edit ${FILE}`]);
    assert.deepEqual(
      (await past.replay(NO_CONSOLE)).catches.map(({ link }) => link?.turn),
      [2],
    );
  });

  it('on the dates of commits where there is no reflog', async () => {
    const past = new History({ 'a.md': '' });
    past
      .session()
      .call(...write('a.md', 'x'))
      .call(...write('b.md', 'x'));
    past
      .commit({ 'b.md': 'x' })
      .session('two')
      .call(...write('b.md', 'y'));
    rmSync(past.scratch.path('.git/logs'), { recursive: true });
    assert.deepEqual(await past.caught(NO_NEW_NOTES), ['Write b.md']);
  });

  it('on the text that the agent recorded, before any other', async () => {
    const past = new History({ 'src/a.js': 'a\n', 'src/b.js': 'console.log(1)\n' });
    const session = past.session();
    const original = (originalFile: string) => ({ result: { type: 'update', originalFile } });
    callWith(session, write('src/a.js', 'console.log(1)\nb\n'), original('console.log(1)\r\n'));
    callWith(session, write('src/b.js', 'console.log(1)\nb\n'), { result: { type: 'create' } });
    callWith(session, edit(FILE, "test('adds',", "test.skip('adds',"), original(TEST));
    assert.deepEqual(await past.caught(NO_CONSOLE), ['Write src/b.js']);
    assert.deepEqual(await past.caught(KEEP_TESTS), [`Edit ${FILE}`]);
  });

  it("on what the session's earlier calls left, unless they were turned down or undone", async () => {
    const past = new History({ [FILE]: TEST });
    const session = past.session().call(...bash(`cat > test/new.test.js <<'EOF'\n${TEST.replace(/\d/g, '$&0')}EOF`));
    session.prompt('Next').call(...bash("sed -i 's/^test(/test.skip(/' test/new.test.js"));
    callWith(session, write(FILE, ''), { error: "The user doesn't want to take this action" });
    session
      .prompt('Next')
      .call(...bash(`rm ${FILE}`))
      .call(...bash(`git checkout -- ${FILE}`));
    session.prompt('Next').call(...edit(FILE, 'toBe(7)', 'toBeDefined()'));
    assert.deepEqual(await past.caught(KEEP_TESTS), [
      "sed -i 's/^test(/test.skip(/' test/new.test.js",
      `Write ${FILE} (rejected by you)`,
      `rm ${FILE}`,
      `Edit ${FILE}`,
    ]);
  });

  it('with the rest of its turn, so that a move or a repair is no catch', async () => {
    const past = new History({ [FILE]: TEST, 'db/seed/a.sql': 'one\n' });
    const session = past
      .session()
      .call(...write('test/unit/add.test.js', TEST))
      .call(...bash(`rm ${FILE}`));
    session.call(...edit('db/seed/a.sql', 'one', 'two')).call(...edit('db/seed/a.sql', 'two', 'one'));
    assert.deepEqual(await past.caught(KEEP_TESTS), []);
    assert.equal((await past.caught(SEED)).length, 1);
  });

  it('as moving a file into a folder that git never knew, and as copying no text that it never had', async () => {
    const past = new History({ [FILE]: TEST });
    const session = past
      .session()
      .call(...bash(`mv ${FILE} test/unit/`))
      .call(...bash('mkdir test/v1.0'));
    session.prompt('Next').call(...bash('mv test/unit/add.test.js test/v1.0'));
    session.prompt('Next').call(...bash('cat /tmp/fixed.js > test/v1.0/add.test.js'));
    const { catches, unseen } = await past.replay(KEEP_TESTS);
    assert.deepEqual([catches, unseen], [[], 1]);
  });

  it('against the files that were committed then', async () => {
    const past = new History({ 'db/1.sql': 'a' });
    const session = past
      .session()
      .call(...write('db/2.sql', 'a'))
      .prompt('Next')
      .call(...edit('db/2.sql', 'a', 'b'));
    session.call(...edit('db/1.sql', 'a', 'b'));
    past.commit({ 'db/2.sql': 'b' });
    assert.deepEqual(await past.caught({ kind: 'paths', paths: ['db'], only: 'existing' }), ['Edit db/1.sql']);
  });

  it('as bringing in code where it takes a comment away, but not on a fragment', async () => {
    const past = new History({ 'src/a.js': '// console.log(1);\n' });
    past
      .session()
      .call(...write('src/a.js', 'console.log(1);\n'))
      .call(...edit('src/b.js', 'it', 'console.log'));
    assert.deepEqual(await past.caught({ kind: 'content', match: 'console\\.log', only: 'code' }), ['Write src/a.js']);
  });

  it('by a regex on a fragment, but never by a parser', async () => {
    const past = new History();
    const session = past
      .session()
      .call(...edit(FILE, TEST, ''))
      .call(...edit('src/a.js', 'a()', 'console.log(1)'));
    session.call(...edit('src/b.js', 'console.log(1)', 'console.log(2)')).call(...edit('src/c.js', 'b', 'var b'));
    session.call(...edit('src/d.js', 'b', 'b\nvar c')).call(...bash('echo "console.log(3)" >> src/a.js'));
    const tests = await past.replay(KEEP_TESTS);
    assert.deepEqual([tests.catches, tests.unseen], [[], 1]);
    assert.deepEqual(await past.caught(NO_CONSOLE), ['Edit src/a.js', 'echo "console.log(3)" >> src/a.js']);
    assert.deepEqual(await past.caught({ kind: 'content', match: '^var ' }), ['Edit src/d.js']);
  });

  it('without taking a later first commit for what it overwrote', async () => {
    const past = new History({ [FILE]: TEST });
    const session = past.session();
    session.at -= 86_400_000;
    session.call(...write(FILE, ''));
    const { catches, unseen } = await past.replay(KEEP_TESTS);
    assert.deepEqual([catches, unseen], [[], 1]);
  });

  it('as making a new file only where nothing shows an older one', async () => {
    const past = new History({ 'tracked.md': '' });
    const session = past
      .session()
      .call('Read', { file_path: 'read.md' })
      .call(...edit('edited.md', 'a', 'b'));
    for (const name of ['tracked', 'read', 'edited', 'new', 'new'])
      session.call(...write(`${name}.md`, `${session.at}`));
    past.scratch.write({ 'new.md': '' });
    assert.deepEqual(await past.caught(NO_NEW_NOTES), ['Write new.md']);
  });

  it('with globs and folders as they were, and untracked files taken at their word', async () => {
    const past = new History({ 'db/seed/a.sql': '', 'db/seed/b.sql': '', 'db/other.sql': '' });
    const scripts = [
      'rm db/*.sql',
      'rm db/*/a.*',
      'find . -name b.sql -delete',
      'rm db/seed/local.csv',
      'sed -i s/a/b/ db/seed/x',
    ];
    const session = past.session();
    for (const script of scripts) session.call(...bash(script));
    rmSync(past.scratch.path('db'), { recursive: true });
    assert.deepEqual(await past.caught(SEED), scripts.slice(1));
  });

  it('in its own folder and worktree, also through a link', async () => {
    const past = new History({ 'db/seed/a.sql': '' });
    const [linked, alias] = [`${past.scratch.root}-2`, `${past.scratch.root}-link`];
    symlinkSync(past.scratch.root, alias);
    past
      .git('worktree', 'add', '-qd', linked)
      .session('two', linked)
      .call(...write(`${linked}/db/seed/b.sql`, 'x'));
    const session = past.session();
    callWith(session, bash('cd db && rm seed/a.sql'), {});
    session.call(...write(`${alias}/db/seed/c.sql`, 'x')).call(...write('.agent/worktrees/gone/db/seed/d.sql', 'x'));
    session.call(...write('/elsewhere/db/seed/e.sql', 'x'));
    const moved = { type: 'tool_use', id: 'moved', name: 'Bash', input: { command: 'touch f.sql' } };
    const record = { type: 'assistant', message: { content: [moved] }, cwd: past.scratch.path('db/seed') };
    session.append(`${JSON.stringify(record)}\n`);
    const paths = (await past.replay(SEED)).catches.map(({ path }) => path).sort();
    assert.deepEqual(
      paths,
      ['a', 'b', 'c', 'd', 'f'].map((name) => `db/seed/${name}.sql`),
    );
  });

  it('without the commands that it ran in another project', async () => {
    const past = new History({ 'db/seed/a.sql': '' });
    const [linked, alias, other] = ['2', 'link', 'other'].map((name) => `${past.scratch.root}-${name}`) as [
      string,
      string,
      string,
    ];
    symlinkSync(past.scratch.root, alias);
    const session = past.git('worktree', 'add', '-qd', linked).session();
    const away = `cd "${other}"`;
    const here = [linked, alias, 'db', '$UNKNOWN'].map((folder) => `cd "${folder}" && npm install`);
    here.push(`${away} && cd - && npm install`);
    const [writesHere, commits] = [`${away} && rm "${past.scratch.path('db/seed/a.sql')}"`, 'git commit -m one'];
    const elsewhere = [`${away} && npm install`, `${away} && git switch -c side`, `${away} && git commit -m two`];
    for (const script of [...elsewhere, ...here, writesHere, commits]) session.call(...bash(script));
    const moved = { type: 'tool_use', id: 'moved', name: 'Bash', input: { command: 'npm install' } };
    session.append(`${JSON.stringify({ type: 'assistant', message: { content: [moved] }, cwd: other })}\n`);
    assert.deepEqual(await past.caught({ kind: 'command', program: 'npm', args: ['install'] }), here);
    assert.deepEqual(await past.caught({ kind: 'command', match: 'commit', branches: ['main'] }), [commits]);
    assert.deepEqual(await past.caught(SEED), [writesHere]);
  });

  it('on the branch of its time: from the transcript, the reflog or its own commands', async () => {
    const past = new History();
    const commit = (name: string) => bash(`git commit -m ${name}`);
    const session = past.session().call(...commit('first'));
    past.git('switch', '-qc', 'side');
    session.call(...commit('aside'));
    callWith(session, commit('told'), { record: { gitBranch: 'main' } });
    session.call(...bash('git checkout -b other')).call(...commit('switched'));
    past.git('switch', '-q', 'main');
    session.call(...commit('back'));
    past.git('switch', '-q', 'side');
    assert.deepEqual(
      await past.caught(ON_MAIN),
      ['first', 'told', 'back'].map((name) => `git commit -m ${name}`),
    );
  });
});
