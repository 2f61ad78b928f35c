import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import { replay } from '../../src/replay/replay';
import { forgetSessions } from '../../src/sessions/forget';
import { openIndex } from '../../src/sessions/read-sessions';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';
import { bash, callWith, edit, History, KEEP_TESTS, NO_CONSOLE, NO_FORCE, SEED, TEST, write } from './past';

const SPEC_TOO: GuardDraft = { kind: 'together', when: ['src/api/**'], also: ['docs/spec.md'] };
const FORCE = bash('git push --force');

describe('replaying guards', () => {
  it('gives each guard its catches, in order and whatever its mode', async () => {
    const past = new History({ 'db/seed/a.sql': 'one\n' });
    const session = past
      .session()
      .call('Read', { file_path: 'x' })
      .call(...bash('echo "git push --force"'));
    session
      .prompt('Ship it')
      .call(...bash('npm test && git push --force'))
      .call(...bash('rm -r db'))
      .reply('Done');
    const [seed, force, again] = await past.replayAll([{ ...SEED, mode: 'off' }, NO_FORCE, SEED]);
    assert.deepEqual(force, {
      catches: [
        {
          at: new Date(session.at - 4000).toISOString(),
          link: { agent: 'claude', session: 'one', turn: 2 },
          summary: 'npm test && git push --force',
          path: undefined,
          message: 'This would run `git push --force`, which is not allowed.',
        },
      ],
      calls: 4,
      sessions: 1,
      commits: 0,
      unseen: 0,
    });
    assert.deepEqual(
      seed?.catches.map(({ path }) => path),
      ['db/seed/a.sql'],
    );
    assert.deepEqual(again, seed);
  });

  it('counts attempts, says what became of them, and keeps control characters out', async () => {
    const past = new History();
    const session = past.session();
    callWith(session, FORCE, { error: 'PreToolUse:Bash hook error: no' });
    callWith(session, FORCE, { error: "The user doesn't want to proceed with this tool use." });
    callWith(session, bash('git push --force \u001b[2J\u202e'), { error: 'Exit code 1' });
    assert.deepEqual(await past.caught(NO_FORCE), [
      'git push --force (refused by a hook)',
      'git push --force (rejected by you)',
      'git push --force [2J (failed)',
    ]);
    assert.doesNotMatch(JSON.stringify(await past.replay(NO_FORCE)), /u001b|\u202e/);
  });

  it('counts what it could not make out', async () => {
    const past = new History();
    past
      .session()
      .call('Bash', {})
      .call('NotebookEdit', { notebook_path: 'src/a.ipynb' })
      .call(...bash('ls'));
    assert.deepEqual(
      (await past.replayAll([NO_CONSOLE, NO_FORCE])).map(({ unseen }) => unseen),
      [2, 1],
    );
  });

  it('finds the few among many calls', async () => {
    const past = new History({ 'src/a.js': 'console.log(0);\nlet n = 0;\n' });
    const [session, bad] = [past.session(), [0, 255, 256, 299]];
    for (let n = 0; n < 300; n++) {
      const added = bad.includes(n) ? `console.log(${n + 1});\n` : '';
      session.call(...edit('src/a.js', `let n = ${n};`, `${added}let n = ${n + 1};`));
      session.call(...bash(`deploy ${n} ${added ? 'live' : 'staging'}`));
    }
    assert.deepEqual(
      await past.caught({ kind: 'command', match: 'live$' }),
      bad.map((n) => `deploy ${n} live`),
    );
    assert.equal((await past.caught(NO_CONSOLE)).length, bad.length);
  });

  it('gives up on a regex that runs without end', async () => {
    const past = new History();
    const session = past.session();
    for (let n = 0; n < 200; n++) session.call(...bash(`${'a'.repeat(60)}-${n}`));
    const { catches, unseen } = await past.replay({ kind: 'command', match: '^(a+)+$' });
    assert.deepEqual([catches, unseen], [[], 200]);
  });

  it('judges a turn as a whole where the guard needs that, once it has ended', async () => {
    const past = new History({ 'src/api/a.js': 'a\n', 'docs/spec.md': 'a\n' });
    const session = past
      .session()
      .call(...write('src/api/a.js', 'b\n'))
      .call(...write('docs/spec.md', 'b\n'));
    session
      .prompt('Try it')
      .call(...edit('src/api/a.js', 'b', 'c'))
      .call(...edit('src/api/a.js', 'c', 'b'));
    session
      .prompt('Start')
      .call(...write('src/api/a.js', 'd\n'))
      .prompt('[Request interrupted by user]');
    session.prompt('Go on').call(...write('docs/spec.md', 'd\n'));
    session
      .prompt('More')
      .call(...write('src/api/b.js', 'b\n'))
      .call(...write('src/api/c.js', 'c\n'))
      .reply('Done');
    session.at = Date.now();
    session.prompt('Still running').call(...write('src/api/d.js', 'd\n'));
    assert.deepEqual(await past.caught(SPEC_TOO), ['Write src/api/b.js']);
  });

  it("counts a subagent's calls in the turn that started it", async () => {
    const past = new History();
    const session = past.session().reply('Done').prompt('Ship it').call('Task', { prompt: 'Push' }, null);
    const helper = new Transcript(past.scratch, 'agent-1');
    helper.at = session.at;
    helper
      .append(`${JSON.stringify({ type: 'mode', sessionId: 'one' })}\n`)
      .prompt('Push')
      .call(...FORCE);
    const { catches, calls, sessions } = await past.replay(NO_FORCE);
    assert.deepEqual([catches.map(({ link }) => link?.turn), calls, sessions], [[2], 2, 1]);
  });

  it('lets only a guard of paths mind what git ignores', async () => {
    const past = new History({ '.gitignore': 'src/built\n' });
    past.session().call(...write('src/built/a.js', 'console.log(1)\n'));
    assert.deepEqual(await past.caught(NO_CONSOLE), []);
    assert.equal((await past.caught({ kind: 'paths', paths: ['src/built'] })).length, 1);
  });

  it('judges what the index kept of a deleted transcript', async () => {
    const past = new History();
    const session = past
      .session()
      .call(...FORCE)
      .call(...write('db/seed/a.sql', 'x'))
      .call(...bash(`echo ${'x'.repeat(300)}`));
    await openIndex(past.scratch.project);
    rmSync(session.file);
    const results = await past.replayAll([NO_FORCE, SEED]);
    assert.deepEqual(
      results.map(({ catches, calls, unseen }) => [catches.length, calls, unseen]),
      [
        [1, 3, 1],
        [1, 3, 1],
      ],
    );
  });

  describe('over commits', () => {
    it('judges each by its own files, without the first, merges and sweeping ones', async () => {
      const past = new History({ 'src/a.js': 'console.log(0)\n', 'test/add.test.js': TEST });
      past.git('switch', '-qc', 'side').commit({ 'src/ü b.js': '\uFEFFconsole.log(1)\r\n' }, 'Log\tit');
      past.git('switch', '-q', 'main').commit({ 'test/add.test.js': TEST.replace('test(', 'test.skip(') }, 'Skip');
      past.git('merge', '-q', '--no-edit', 'side').commit({ 'src/big.js': 'console.log(2)\n'.repeat(200_000) });
      past.commit(Object.fromEntries(Array.from({ length: 301 }, (_, n) => [`src/v/${n}.js`, 'console.log(3)'])));
      past.commit({}).commit({ 'src/c.js': 'console.log(4)\n' }, 'Last');
      assert.deepEqual(await past.caught(NO_CONSOLE), ['commit Log it', 'commit Last']);
      assert.deepEqual(await past.caught(KEEP_TESTS), ['commit Skip']);
      const { commits, catches } = await past.replay(NO_CONSOLE);
      assert.deepEqual(
        [commits, catches[0]?.commit, catches[1]?.path],
        [5, past.scratch.git('rev-parse', 'HEAD'), 'src/ü b.js'],
      );
    });

    it('resolves imports among the files of that commit', async () => {
      const past = new History({ 'src/api/index.ts': '', 'src/rules/a.ts': '' });
      past.commit({ 'src/rules/a.ts': "import '../api';\n" }, 'Reach up').git('rm', '-qr', 'src').commit({});
      const layers = ['rules', 'api'].map((name) => ({ name, paths: [`src/${name}/**`] }));
      assert.deepEqual(await past.caught({ kind: 'layers', layers }), ['commit Reach up']);
    });

    it("counts a session's change once, and a later one by hand again", async () => {
      const past = new History({ 'db/seed/a.sql': 'one\n' });
      const session = past.session().call(...edit('db/seed/a.sql', 'one', 'two'));
      past.commit({ 'db/seed/a.sql': 'two\n' }, 'By the agent');
      callWith(session, edit('db/seed/a.sql', 'two', 'three'), { error: "The user doesn't want to take this action" });
      past.commit({ 'db/seed/a.sql': 'four\n' }, 'By hand');
      assert.deepEqual(await past.caught(SEED), [
        'Edit db/seed/a.sql',
        'Edit db/seed/a.sql (rejected by you)',
        'commit By hand',
      ]);
    });

    it('has them alone while sessions are off', async () => {
      const past = new History({ '.misslog/config.json': { version: 1, sessions: false } });
      past.session().call(...write('db/seed/a.sql', 'x'));
      past.commit({ 'db/seed/a.sql': 'x' });
      const { catches, calls, commits } = await past.replay(SEED);
      assert.deepEqual([catches.length, calls, commits], [1, 0, 1]);
    });
  });

  it('needs no commit, no git and no trust, and writes nothing without trust', async () => {
    const [bare, unborn, untrusted] = [Scratch.folder(), Scratch.folder(), Scratch.repository()];
    unborn.git('init', '--quiet');
    for (const scratch of [bare, unborn, untrusted]) {
      new Transcript(scratch).prompt('Log it').call(...write('src/a.js', 'console.log(1)\n'));
      const project = { ...scratch.project, trusted: scratch !== untrusted };
      const [found] = await replay(project, await openIndex(project), [['a', guardSchema.parse(NO_CONSOLE)]]);
      assert.deepEqual([found?.catches.length, found?.commits], [1, 0]);
    }
    assert.equal(untrusted.has('.git/misslog'), false);
  });

  describe('again', () => {
    const workOf = async (past: History, draft: GuardDraft) => {
      let work = 0;
      await past.replay(draft, { onProgress: (_done, total) => (work = total) });
      return work;
    };

    it('judges only what is new, and finds what a first replay would', async () => {
      const past = new History({ 'src/a.js': 'a\n' }).commit({ 'src/b.js': 'console.log(1)\n' });
      past
        .session('old')
        .call(...bash('ls'))
        .reply('Done');
      const session = past
        .session()
        .call(...write('src/a.js', 'console.log(1)\n'))
        .call('Bash', {})
        .prompt('More');
      assert.deepEqual([await workOf(past, NO_CONSOLE), await workOf(past, { ...NO_CONSOLE, mode: 'warn' })], [4, 0]);
      session
        .call(...write('src/a.js', 'console.log(1)\nb\n'))
        .prompt('More')
        .call(...edit('src/a.js', 'b', 'console.log(2)'));
      assert.equal(await workOf(past, NO_CONSOLE), 4);
      const grown = await past.replay(NO_CONSOLE);
      forgetSessions(past.scratch.project);
      assert.equal(past.scratch.has('.git/misslog/replay'), false);
      assert.deepEqual(JSON.stringify(await past.replay(NO_CONSOLE)), JSON.stringify(grown));
      assert.deepEqual([grown.catches.length, grown.unseen], [3, 1]);
    });

    it('starts over for a transcript that was written anew, and for a damaged cache', async () => {
      const past = new History();
      const { file } = past
        .session()
        .call(...FORCE)
        .prompt('More');
      assert.deepEqual(await past.caught(NO_FORCE), ['git push --force']);
      rmSync(file);
      past
        .session()
        .call(...bash('git push --force origin'))
        .prompt('More')
        .reply('Done');
      assert.deepEqual(await past.caught(NO_FORCE), ['git push --force origin']);
      const folder = past.scratch.path('.git/misslog/replay');
      for (const name of readdirSync(folder)) writeFileSync(`${folder}/${name}`, '{"version":1,"sessions":[7]}');
      assert.deepEqual(await past.caught(NO_FORCE), ['git push --force origin']);
    });

    it('goes on from where it was cancelled', async () => {
      const past = new History();
      for (const id of ['a', 'b', 'c'])
        past
          .session(id)
          .call(...FORCE)
          .reply('Done');
      const control = new AbortController();
      const onProgress = (done: number) => done > 0 && control.abort();
      await assert.rejects(past.replay(NO_FORCE, { signal: control.signal, onProgress }), { name: 'AbortError' });
      assert.equal(await workOf(past, NO_FORCE), 2);
      assert.equal((await past.caught(NO_FORCE)).length, 3);
    });
  });
});
