import assert from 'node:assert/strict';
import { noteSaves } from '../../src/turns/saves';
import { Scratch } from '../support/scratch';
import { Conversation, guardedRepository, outcomeOf } from './conversation';

const GUARDS = {
  seed: { kind: 'paths', paths: ['db/**', '.env'] },
  quiet: { kind: 'content', paths: ['src/**'], match: 'console\\.log' },
};
const LINES = Array.from({ length: 12 }, (_, index) => `line(${index});\n`).join('');
const FILES = {
  'db/seed.sql': 'a\n',
  'db/logo.png': '\0a',
  'src/app.js': LINES,
  '.gitignore': '.env\n',
  '.env': 'A=1\n',
};
const LOGS = 'echo "console.log(1)" >> src/app.js';

interface Cast {
  readonly scratch: Scratch;
  readonly agent: Conversation;
  /** Runs a script with no hook and no editor to see it. */
  readonly unwatched: (script: string) => Promise<unknown>;
}

type Story = [name: string, outcome: string, turn: (cast: Cast) => Promise<unknown>, earlier?: string];

/** A branch on which a teammate changed a protected file and added a forbidden line. */
const UPSTREAM =
  'git checkout -qb up; echo b > db/seed.sql; printf "\\0b" > db/logo.png; sed -i.bak "1s/.*/console.log(0)/" src/app.js; rm src/*.bak; git commit -qam Up; git checkout -q main';
const OWN_COMMIT = 'echo "fine();" >> src/app.js; git commit -qam Own';

/** The same, beside a commit of the person's that conflicts with it. */
const DIVERGED = `${UPSTREAM}; echo n > db/new.sql; sed -i.bak "1s/.*/mine()/" src/app.js; rm src/*.bak; git commit -qam Mine; git add -A; git commit -qm Later`;
const RESOLVED = 'git rebase -q up || true; git checkout -q --theirs src/app.js';
const CONTINUE = 'git add -A; GIT_EDITOR=true git rebase --continue';

const STORIES: Story[] = [
  ['a rebase stops on a conflict', 'passes', ({ agent }) => agent.runsUnseen('git rebase -q up || true'), DIVERGED],
  [
    'a rebase is given up',
    'passes',
    ({ agent }) => agent.runsUnseen(`${OWN_COMMIT}; git rebase -q up || git rebase --abort`),
    DIVERGED,
  ],
  [
    'a conflict of a rebase is resolved',
    'passes',
    ({ agent }) => agent.runsUnseen(`${RESOLVED}; ${CONTINUE}`),
    DIVERGED,
  ],
  [
    'the agent slips its own into a rebase',
    'blocks',
    ({ agent }) => agent.runsUnseen(`${RESOLVED}; echo x > db/stray.sql; ${CONTINUE}`),
    DIVERGED,
  ],
  [
    'a merge from before the turn is given up',
    'passes',
    ({ agent }) => agent.runs('git merge --abort'),
    `${DIVERGED}; git merge up > /dev/null || true`,
  ],
  [
    'the agent ignores the folder that it writes into',
    'blocks',
    ({ agent }) => agent.runsUnseen('mkdir db/x; echo db/x/ >> .gitignore; echo > db/x/a'),
  ],
  [
    'a build makes an ignored folder',
    'passes',
    ({ agent }) => agent.runsUnseen('mkdir db/out; echo > db/out/a'),
    'echo out >> .gitignore',
  ],
  [
    'an old file is no longer ignored',
    'passes',
    ({ agent }) => agent.runsUnseen('echo .env > .gitignore'),
    'echo out >> .gitignore; mkdir src/out; echo console.log > src/out/a.js; sleep 0.05',
  ],
  ['the name of the file holds a line break', 'blocks', ({ agent }) => agent.runsUnseen('echo > "db/a\nb"')],
  [
    "none of the agent's calls can have made the change",
    'warns',
    async ({ agent, unwatched }) => {
      await agent.runs('echo fine > src/own.js');
      await unwatched(LOGS);
    },
  ],
  [
    'the agent made no call this time',
    'warns',
    async ({ agent, unwatched }) => {
      await agent.runs('ls');
      await agent.stop();
      await agent.prompt();
      await unwatched(LOGS);
    },
  ],
  [
    "another session's subagent writes it",
    'passes',
    async ({ scratch, unwatched }) => {
      await new Conversation(scratch, 'two').prompt();
      await new Conversation(scratch, 'two', true).asks({ kind: 'write', path: 'src/app.js' });
      await unwatched(LOGS);
    },
  ],
  [
    'another session had stopped before the change',
    'blocks',
    async ({ agent, scratch }) => {
      const other = new Conversation(scratch, 'two');
      await other.runsUnseen('true');
      await other.stop();
      await agent.runsUnseen(`sleep 0.05; ${LOGS}`);
    },
  ],
  ['a script deletes a protected file', 'blocks', ({ agent }) => agent.runsUnseen('rm db/seed.sql')],
  ['a script changes a binary file', 'blocks', ({ agent }) => agent.runsUnseen('printf "\\0c" > db/logo.png')],
  ['a script changes a protected file that git ignores', 'blocks', ({ agent }) => agent.runsUnseen('echo A=22 > .env')],
  ['no tool call was seen at all', 'blocks', ({ unwatched }) => unwatched(LOGS)],
  ['the agent commits its change', 'blocks', ({ agent }) => agent.runsUnseen(`${LOGS}; git commit -qam X`)],
  [
    'the agent commits it on a new branch and merges that',
    'blocks',
    ({ agent }) =>
      agent.runsUnseen(`git checkout -qb x; ${LOGS}; git commit -qam X; git checkout -q main; git merge -q x`),
  ],
  [
    'the agent hides its change from git status',
    'blocks',
    ({ agent }) => agent.runsUnseen(`git update-index --assume-unchanged src/app.js; ${LOGS}`),
  ],
  [
    'the agent also empties the config',
    'blocks',
    ({ agent }) => agent.runsUnseen(`${LOGS}; echo {} > .misslog/config.json`),
  ],
  [
    'a script changes a file and changes it back',
    'passes',
    ({ agent }) => agent.runsUnseen('echo x > db/seed.sql; echo a > db/seed.sql'),
  ],

  [
    'the files were dirty before the prompt',
    'passes',
    ({ agent }) => agent.runsUnseen('echo "fine();" >> src/app.js'),
    `${LOGS}; echo n > db/new.sql`,
  ],
  [
    "the agent commits the person's dirty files",
    'passes',
    ({ agent }) => agent.runsUnseen('git add -A; git commit -qm X'),
    `${LOGS}; echo n > db/new.sql`,
  ],
  [
    "the agent throws the person's dirty work away",
    'blocks',
    ({ agent }) => agent.runsUnseen('git checkout -q .'),
    'echo n > db/seed.sql',
  ],
  [
    "the agent deletes the person's untracked file",
    'blocks',
    ({ agent }) => agent.runsUnseen('git clean -qfd'),
    'echo n > db/new.sql',
  ],
  [
    "the agent steps back over the person's commit",
    'blocks',
    ({ agent }) => agent.runsUnseen('git reset -q --hard HEAD~1'),
    'echo n > db/seed.sql; git commit -qam X',
  ],

  ['a pull brings the change', 'passes', ({ agent }) => agent.runs('git pull -q . up'), UPSTREAM],
  ['the person switches branch in mid-turn', 'passes', ({ unwatched }) => unwatched('git switch -q up'), UPSTREAM],
  [
    'the agent breaks a rule after the person has switched branch',
    'blocks',
    async ({ agent, unwatched }) => {
      await unwatched('git switch -q up');
      await agent.runsUnseen(LOGS);
    },
    UPSTREAM,
  ],
  [
    'the agent takes its change along to another branch',
    'blocks',
    ({ agent }) => agent.runsUnseen('echo x > db/stray.sql; git switch -q up'),
    UPSTREAM,
  ],
  [
    'the agent breaks a rule on a branch that has no config',
    'blocks',
    ({ agent }) => agent.runsUnseen(`git switch -q bare; ${LOGS}`),
    'git switch -qc bare; git rm -rq .misslog; git commit -qm Bare; git switch -q main',
  ],
  [
    "a branch is started without history, beside the person's own change",
    'passes',
    ({ agent }) => agent.runsUnseen('git checkout -q --orphan fresh'),
    LOGS,
  ],
  ['a checkout brings it', 'passes', ({ agent }) => agent.runs('git checkout -q up'), UPSTREAM],
  [
    'a merge brings it into a file that the agent changed',
    'passes',
    ({ agent }) => agent.runsUnseen(`${OWN_COMMIT}; git merge -q --no-edit up`),
    UPSTREAM,
  ],
  [
    'a merge that is not committed yet brings it',
    'passes',
    ({ agent }) => agent.runsUnseen(`${OWN_COMMIT}; git merge -q --no-commit up`),
    UPSTREAM,
  ],
  ['a rebase brings it', 'passes', ({ agent }) => agent.runsUnseen(`${OWN_COMMIT}; git rebase -q up`), UPSTREAM],
  [
    "a rebase carries the agent's own bad commit along",
    'blocks',
    ({ agent }) => agent.runsUnseen(`${LOGS}; git commit -qam X; git rebase -q up`),
    UPSTREAM,
  ],
  [
    'the agent adds its own after a pull',
    'blocks',
    ({ agent }) => agent.runsUnseen(`git pull -q . up; ${LOGS}`),
    UPSTREAM,
  ],
  [
    'the agent slips its own into a merge commit',
    'blocks',
    ({ agent }) => agent.runsUnseen(`${OWN_COMMIT}; git merge -q --no-commit up; ${LOGS}; git commit -qam M`),
    UPSTREAM,
  ],
  [
    'no reflog says how HEAD moved',
    'warns',
    ({ agent }) => agent.runsUnseen('git pull -q . up; rm -r .git/logs'),
    UPSTREAM,
  ],

  [
    'the person saves it in the editor',
    'passes',
    async ({ agent, scratch, unwatched }) => {
      await unwatched(LOGS);
      await noteSaves(scratch.project, ['src/app.js']);
      await agent.runsUnseen('true');
    },
  ],
  [
    'the person deletes its folder in the editor',
    'passes',
    async ({ scratch, unwatched }) => {
      await unwatched('rm -r db');
      await noteSaves(scratch.project, ['db']);
    },
  ],
  [
    'the person saved the file, and a script may have changed it since',
    'warns',
    async ({ agent, scratch }) => {
      await noteSaves(scratch.project, ['src/app.js']);
      await agent.runsUnseen(LOGS);
    },
  ],
  [
    'another session writes it',
    'passes',
    async ({ scratch, unwatched }) => {
      await new Conversation(scratch, 'two').asks({ kind: 'write', path: 'src/app.js' });
      await unwatched(LOGS);
    },
  ],
  [
    "another session's script may have written it",
    'warns',
    ({ scratch }) => new Conversation(scratch, 'two').runsUnseen(LOGS),
  ],
  [
    'a subagent writes it, between its own prompt and stop',
    'blocks',
    async ({ scratch }) => {
      const subagent = new Conversation(scratch, 'child', true);
      await subagent.runsUnseen(LOGS);
      await new Conversation(scratch, 'one', true).prompt();
      assert.equal(outcomeOf(await subagent.stop()), 'passes');
    },
  ],

  [
    'the turn was interrupted, and another prompt came',
    'blocks',
    async ({ agent }) => {
      await agent.runsUnseen(LOGS);
      assert.equal(outcomeOf(await agent.stop({ isInterrupted: true })), 'passes');
      await agent.prompt('Something else');
    },
  ],
  [
    'someone changed it after an interruption, before the next prompt',
    'warns',
    async ({ agent, unwatched }) => {
      await unwatched(LOGS);
      await agent.prompt('Something else');
    },
  ],
  [
    'it was reported for an earlier request',
    'passes',
    async ({ agent }) => {
      await agent.runsUnseen(LOGS);
      await agent.stop();
      await agent.prompt('Leave that');
    },
  ],
  [
    'a continued turn ended without a stop, and did more',
    'blocks',
    async ({ agent }) => {
      await agent.runsUnseen(LOGS);
      await agent.stop();
      await agent.runsUnseen('rm db/seed.sql');
      await agent.prompt('Next');
    },
  ],
];

describe('the stop gate', () => {
  for (const [name, outcome, turn, earlier = ''] of STORIES) {
    it(`${outcome} where ${name}`, async () => {
      const scratch = await guardedRepository({ guards: GUARDS }, FILES);
      const unwatched = async (script: string) => assert.equal((await scratch.run('sh', ['-ec', script])).stderr, '');
      const agent = new Conversation(scratch);
      if (earlier) await unwatched(earlier);
      await agent.prompt();
      await turn({ scratch, agent, unwatched });
      const answer = await agent.stop();
      assert.equal(outcomeOf(answer), outcome, JSON.stringify(answer));
      if (outcome === 'warns')
        assert.match(answer.toPerson ?? '', /^Misslog cannot tell whether the agent caused this/);
    });
  }

  it('only warns of uncommitted changes where it saw no prompt', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    assert.equal(outcomeOf(await new Conversation(scratch.write({ 'db/seed.sql': '' })).stop()), 'warns');
  });

  it('judges a repository that has no commit yet', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    scratch.git('update-ref', '-d', 'HEAD');
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runsUnseen(`${LOGS}; git commit -qam First`);
    assert.match((await agent.stop()).block ?? '', /^Misslog: 1 failure: 1 in quiet.\nquiet: src\/app.js:13:/);
  });

  it("does not send the agent back over a check that fails in the person's file, or in one that was pulled", async () => {
    const scratch = await guardedRepository({ checks: { logs: { run: '! grep -rn console src' } } }, FILES);
    await scratch.run('sh', ['-ec', UPSTREAM]);
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runs('git pull -q . up && echo fine > src/own.js');
    await noteSaves(scratch.write({ 'src/persons.js': 'console' }).project, ['src/persons.js']);
    assert.equal(outcomeOf(await agent.stop()), 'warns');
  });

  it('judges the commits in a worktree that the agent enters during the turn', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    await new Conversation(scratch).prompt();
    scratch.git('worktree', 'add', '-qb', 'topic', '../tree');
    const agent = new Conversation(new Scratch(scratch.path('../tree')));
    await agent.runsUnseen(`${LOGS}; git commit -qam X`);
    assert.equal(outcomeOf(await agent.stop()), 'blocks');
  });

  it('leaves out a submodule that a merge moved', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    const script =
      'git init -q db/sub; git -C db/sub commit -q --allow-empty -m 1; git add db/sub 2> /dev/null; git commit -qm Sub; git checkout -qb up; git -C db/sub commit -q --allow-empty -m 2; git commit -qam Up; git checkout -q main; git -C db/sub checkout -q HEAD~1';
    assert.equal((await scratch.run('sh', ['-ec', script])).exitCode, 0);
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runs('git merge -q up');
    assert.equal(outcomeOf(await agent.stop()), 'passes');
  });

  it("does not take what a check wrote for the agent's work", async () => {
    const checks = { bugs: { run: 'echo $$ > db/generated.sql; ! grep -rn BUG src' } };
    const agent = new Conversation(await guardedRepository({ guards: GUARDS, checks }, FILES));
    await agent.prompt();
    await agent.runsUnseen('echo BUG > src/new.js');
    assert.equal(outcomeOf(await agent.stop()), 'blocks');
    await agent.runsUnseen('echo > src/new.js');
    assert.equal(outcomeOf(await agent.stop()), 'passes');
  });

  it('says that it could not inspect source that is not text', async () => {
    const agent = new Conversation(await guardedRepository({ guards: GUARDS }, FILES));
    await agent.prompt();
    await agent.runsUnseen('printf "console.log(1) \\0" >> src/app.js');
    assert.match((await agent.stop()).toPerson ?? '', /could not inspect the change to src\/app.js/);
  });

  it('says when a call went ahead although it was refused', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    const agent = new Conversation(scratch);
    await agent.prompt();
    assert.ok((await agent.asks({ kind: 'write', path: 'db/seed.sql', text: '' })).block);
    scratch.write({ 'db/seed.sql': '' });
    const { block, toPerson } = await agent.stop();
    assert.match(block ?? '', /This changes db\/seed.sql/);
    assert.match(toPerson ?? '', /db\/seed.sql has changed although a call to change it was refused/);
  });

  it('tells the person of a warning at stop, and the agent with the next prompt', async () => {
    const scratch = await guardedRepository({ guards: { quiet: { ...GUARDS.quiet, mode: 'warn' } } }, FILES);
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runsUnseen(LOGS);
    const { block, toPerson } = await agent.stop();
    assert.equal(block, undefined);
    assert.match(toPerson ?? '', /quiet: src\/app.js:13/);
    assert.match((await agent.prompt()).toAgent ?? '', /quiet: src\/app.js:13/);
    assert.equal((await agent.prompt()).toAgent, undefined);
  });
});

describe('the pre-tool hook, within a turn', () => {
  it('lets the agent put a protected file back as it was, and nothing else', async () => {
    const scratch = await guardedRepository({ guards: GUARDS }, FILES);
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runsUnseen('rm db/seed.sql; echo x > db/stray.sql');
    assert.equal(outcomeOf(await agent.runs('echo b > db/seed.sql')), 'blocks');
    assert.equal(outcomeOf(await agent.runs('echo a > db/seed.sql; rm db/stray.sql')), 'passes');
    assert.equal(outcomeOf(await agent.stop()), 'passes');
  });

  it('lets a forbidden line be moved in two calls, and leaves ignored files to the paths guard', async () => {
    const scratch = await guardedRepository(
      { guards: GUARDS },
      { ...FILES, 'src/old.js': 'console.log(1)\n', '.gitignore': '.env\nout\n' },
    );
    const agent = new Conversation(scratch);
    await agent.prompt();
    await agent.runs('rm src/old.js');
    assert.equal(outcomeOf(await agent.runs(LOGS)), 'passes');
    assert.equal(outcomeOf(await agent.runs(LOGS)), 'blocks');
    assert.equal(outcomeOf(await agent.runs('echo "console.log(2)" > src/out')), 'passes');
    assert.equal(outcomeOf(await agent.runs('echo > .env')), 'blocks');
  });
});
