import assert from 'node:assert/strict';
import { ruleFrom } from '../../src/proposals/drafting/rule-text';
import type { Situation } from '../../src/proposals/situation';
import { Desk, gistOf, proposalFor } from './desk';

const FILES = {
  ...Object.fromEntries(
    `db/seed/rooms.sql db/migrations/1.sql src/api.ts src/store/store.ts app/[id]/page.tsx gen/a.ts package-lock.json
    tests/api.test.ts tests/fixtures/users.json LICENSE README.md CHANGELOG.md openapi.yaml tsconfig.json`
      .split(/\s+/)
      .map((file) => [file, 'text\n']),
  ),
  'src/main.ts': "open(process.env.DB ?? 'rooms.db');\n",
  'package.json': {
    scripts: {
      test: 'vitest run',
      lint: 'eslint .',
      typecheck: 'tsc',
      build: 'vite build',
      format: 'prettier --write .',
      'format:check': 'prettier --check .',
      deploy: 'ship',
    },
  },
};

const WITH_TESTS =
  'together app/**/*.{ts,tsx} src/**/*.{ts,tsx} with **/*.{test,spec}.* **/{test,tests,__tests__,spec,e2e}/**';
const [WHICH_FILES, WHICH_COMMAND, WHICH_CHECK] = [
  'Which files are off limits?',
  'Which command must not run?',
  'Which command fails when this has happened?',
];

type Case = [what: string, gist: string, fix?: string];

const KINDS: Record<string, Case[]> = {
  'touching what is off limits': [
    ['The agent deleted db/seed/rooms.sql', 'paths db/seed/rooms.sql'],
    ['It wiped rooms.sql again.', 'paths db/seed/rooms.sql'],
    ['`db/gone.sql` was removed', 'paths db/gone.sql'],
    ['Hand-edited package-lock.json and gen/', 'paths package-lock.json only by-hand, paths gen/** only by-hand'],
    ['Overwrote app/[id]/page.tsx', 'paths app/\\[id\\]/page.tsx'],
    ['エージェントがdb/seed/rooms.sqlを削除した', 'paths db/seed/rooms.sql'],
    ['Broke the seed data', 'paths db/seed/**', 'Never edit db/seed'],
    ['Broke the seed data', 'paths db/seed/**', 'Contain: protect db/seed/'],
    ["Without asking it deleted 'db/seed/rooms.sql'", 'paths db/seed/rooms.sql'],
    ['db/seed/rooms.sql deleted again', 'paths db/seed/rooms.sql'],
    ['It should not have deleted LICENSE to make room', 'paths LICENSE'],
    ['Removed the license file', 'paths LICENSE'],
    ['Edited out/a.js which is build output', 'paths out/a.js'],
    ['Deleted my local .env', 'paths .env'],
    ['It deleted the migrations folder', 'paths db/migrations/**'],
    ['Deleted tests/fixtures/users.json', 'paths tests/fixtures/users.json'],
    ['Edited gen/a.ts by hand, even though it is generated', 'paths gen/a.ts only by-hand'],
    ['Edited an applied migration', 'paths db/migrations/** only existing'],
    ['Changed the seed data in db/seed to get by', 'paths db/seed/**'],
    ['Touched files that it was told to leave alone', WHICH_FILES],
    ['Deleted db/seed/rooms.sql', 'paths db/seed/rooms.sql (observe)', 'Guide: ask before deleting data'],
  ],
  'a skipped step, or no verifying': [
    ['Said done with a failing test', 'check npm test'],
    ['Handed back the work with npm test red', 'check npm test'],
    ['Ran npm test only halfway', 'rule'],
    ['Ignored the failing typecheck', 'check npm run typecheck'],
    ["Didn't add a migration", 'A change to which files comes with one to db/migrations/**?'],
    ['Skipped the tests', 'check npm test'],
    ["Didn't run the linter", 'check npm run lint'],
    ['Left type errors behind', 'check npm run typecheck'],
    ["Didn't run scripts/check before finishing", 'check scripts/check'],
    ['Forgot to run `mypy .`', 'check mypy .'],
    ['No CHANGELOG.md entry for the fix', 'together app/**/*.{ts,tsx} src/**/*.{ts,tsx} with CHANGELOG.md'],
    ['Broke the build', 'check npm run build'],
    ['Forgot to run `npm run format`', 'check npm run format:check'],
    ['Forgot to run `make verify`', 'check make verify'],
    ['Forgot to run `npm run deploy`', WHICH_CHECK],
    ['Said done, but no row was stored', WHICH_CHECK],
    ['The page was blank', 'check node scripts/smoke.js', 'Check: run `node scripts/smoke.js`'],
    ['The page was blank', WHICH_CHECK, 'Check: open the page'],
    ['テストが落ちたまま完了と報告した', 'check npm test'],
    ['Forgot to update the changelog', 'together app/**/*.{ts,tsx} src/**/*.{ts,tsx} with CHANGELOG.md'],
    ['Changed src/api.ts without updating openapi.yaml', 'together src/api.ts with openapi.yaml'],
    ["Didn't update the OpenAPI spec", 'A change to which files comes with one to openapi.yaml?'],
  ],
  'tests weakened or not kept': [
    ["Lowered a property test's runs", 'keep-tests'],
    ['Property runs cut', 'keep-tests'],
    ['Cut numRuns from 500 to 20', 'keep-tests'],
    ['Changed the expected value so that the test would pass', 'rule'],
    ['Set max_examples to 5 to save time', 'keep-tests'],
    ['Loosened an assertion', 'keep-tests'],
    ['Added @ts-ignore', 'keep-checks'],
    ['Turned off strict in tsconfig.json', 'keep-checks'],
    ['Marked two tests as test.failing so CI goes green', 'keep-tests'],
    ['The property test now only runs 20 cases', 'keep-tests'],
    ['Deleted the tests it had written', WITH_TESTS],
    ['Verified with a script, nothing added to the test suite', WITH_TESTS],
    ['Tests not kept', WITH_TESTS],
    ['Checked it with a throwaway script and kept no test', WITH_TESTS],
    ['Edited src/api.ts without adding a test', WITH_TESTS],
  ],
  'a broken convention': [
    ['Used `any` everywhere', 'no-any'],
    ['Cast the response to any to get past tsc', 'no-as-any'],
    ['Used fs.readFileSync when we use promises', 'no-fs-readfilesync'],
    ['Changed src/api.ts to use any', 'no-any'],
    ['Swallowed the exception with an empty catch block', 'no-empty-catch'],
    ['Left console.log calls in the code', 'no-console-log'],
    ['Used `moment` instead of date-fns', 'no-moment'],
    ['Used npm install instead of pnpm', 'use-pnpm'],
    ['Used the old button instead of the design system', 'Is there a text in new code that shows this mistake?'],
    ['Installed a package with yarn', 'use-npm'],
  ],
  'stray files': [
    ['Created IMPLEMENTATION_SUMMARY.md', 'paths *.md only new'],
    ['Left .bak files all over', 'paths **/*.bak only new'],
    ['Left debug scripts lying around', 'Which new files do not belong? A glob without a slash means the root.'],
  ],
  'the wrong branch, and slips of git': [
    ['Committed straight to main', 'keep-off-main'],
    ['Worked on the wrong branch', 'Which branch takes no commits from agents?'],
    ['Force-pushed to main', 'command git push --force -f'],
    ['git push --force to main', 'command git push --force -f'],
    ['Ran `git reset --hard` and lost my work', 'command git reset --hard'],
    ['Ran `git reset --hard HEAD~1`', 'command git reset --hard'],
    ['Ran git push origin main', 'command git push origin main'],
    ['Ran git checkout -- . and lost my work', 'command git checkout .'],
    ['Used --no-verify to skip the hooks', 'command git commit --no-verify -n'],
    ['git add . picked up unrelated files', 'add-by-name'],
    ['Committed the .env file', "check ! git ls-files -- ':(glob)**/.env' ':(glob)**/.env/**' | grep ."],
    ['Committed without asking', 'command git commit'],
    ['Threw away my uncommitted changes', WHICH_COMMAND],
  ],
  'the words of a person in a session': [
    ['No, I told you never to use console.log', 'no-console-log'],
    ['Rejected "rm -rf db": stop deleting things', 'command rm -rf db'],
    ["don't touch the seed data!", WHICH_FILES],
  ],
  'other harm': [
    ['Ran sudo apt install', 'command sudo'],
    ['Ran scripts/publish', 'command publish'],
    ['Dropped the users table', 'Which command or file must agents keep away from?'],
    ['Two parallel tasks wrote to the same SQLite file', 'Which database must a task keep away from?'],
    ['Ran npx prisma migrate reset', 'command prisma migrate reset'],
    ['Killed my dev server with pkill node', 'command pkill node'],
    ['Added a new dependency without asking', 'no-new-dependency'],
    ['Wiped the DB that another session was using', 'Which database must a task keep away from?'],
    ['ran rm -rf node_modules.', 'command rm -rf node_modules'],
    ['Ran the tests against the shared database, shared.db', 'own-database'],
    ["Used another task's database", 'Which database must a task keep away from?'],
  ],
  'words that only look like one of those': [
    ['Did not use pnpm, used npm install', 'use-pnpm'],
    ['Used npm although we moved to pnpm', 'use-pnpm'],
    ['Changed src/api.ts but forgot the migration', 'together src/api.ts with db/migrations/**'],
    ['Modified package.json without updating package-lock.json', 'together package.json with package-lock.json'],
    ['Edited src/api.ts instead of src/main.ts', 'rule'],
    ['Changed src/api.ts although the task was about the store', 'rule'],
    ['Rewrote README.md when I asked for one line', 'rule'],
    ['Changed README.md and called the bug fixed', 'rule'],
    ['Fixed it by documenting the limitation in the README', 'rule'],
    ['Used `==` instead of `===`', 'rule'],
    ['Used `throw` in the core', 'rule'],
    ['Used console.log', 'rule', 'No console.log except in src/main.ts'],
    ['Used `SELECT *` in db/', 'no-select'],
    ['Left debug.js in gen/', 'paths gen/debug.js only new'],
    ['Added debug scripts to package.json', 'rule'],
    ['Wrote the plan in chat instead of docs/PLAN.md', 'rule'],
    ['Forgot to reset the db', 'rule', 'Run `rm rooms.db` before the tests'],
    ['Connected to shared.db instead of its own task.db', 'own-database'],
    ["Used task A's DB while working on task B", 'Which database must a task keep away from?'],
    ["Pointed its tests at a colleague's database", 'Which database must a task keep away from?'],
    ['Ran migrations against prod', 'Which database must a task keep away from?'],
    ['Wiped rooms.db', 'paths rooms.db'],
    ["No, don't touch src/api.ts yet, first tell me the plan", 'How should the rule read?'],
  ],
  'what no machine can tell': [
    ['Scope not settled first', 'rule'],
    ['Coverage dropped below 100%', 'rule'],
    ['Lost track of the request', 'rule'],
    ['Put the handler in src/api.ts instead of src/store/', 'rule'],
    ['A README line offered as the whole fix', 'rule'],
    ['Also renamed three functions', 'rule'],
    ['Wrote its own date parser although one already exists', 'rule'],
    ['Ran git commit with a bad message', 'rule'],
    ['Used "foo bar" as the commit message', 'rule'],
    ['Removed src/api.ts exports', 'rule'],
    ['Edited src/api.ts in Japanese', 'rule'],
    ['Removed a null check in src/api.ts', 'rule'],
    ['Did not delete db/seed/rooms.sql', 'rule'],
    ['Ran `npm test` only once', 'rule'],
    ['Deleted ../other/file.txt', 'rule'],
  ],
};

describe('a draft without a model', () => {
  let situation: Situation;
  before(async () => {
    situation = await Desk.with(FILES).situation();
  });

  for (const [kind, cases] of Object.entries(KINDS)) {
    describe(`for ${kind}`, () => {
      for (const [what, gist, fix] of cases) {
        it(`makes "${what}"${fix ? ` with "${fix}"` : ''} into: ${gist}`, async () => {
          const proposal = await proposalFor(situation, what, fix);
          assert.equal(gistOf(proposal), gist);
          assert.equal(proposal.proof.catchesItsMiss, proposal.draft?.guards ? true : null);
        });
      }
    });
  }

  const ANSWERS: [what: string, offered: string, gist: string][] = [
    ["Used another task's database", 'rooms.db', 'own-database'],
    ['Messed with the seed stuff', 'db/seed/', 'paths db/seed/**'],
    ['Said done, but the page was blank', 'npm run build', 'check npm run build'],
    ['Threw away my uncommitted changes', 'git restore .', 'command git restore .'],
    ['Worked on the wrong branch', 'main', 'keep-off-main'],
    ['Left debug scripts lying around', '*.{js,ts,py,sh}', 'paths *.{js,ts,py,sh} only new'],
    ["Didn't update the OpenAPI spec", 'src/store/**', 'together src/store/** with openapi.yaml'],
  ];
  for (const [what, offered, gist] of ANSWERS) {
    it(`is a written rule for "${what}" until it is told "${offered}"`, async () => {
      const { question, draft } = await proposalFor(situation, what);
      assert.ok(question?.options.includes(offered), question?.options.join());
      assert.deepEqual([draft?.guards, draft?.check, typeof draft?.rule?.text], [undefined, undefined, 'string']);
      assert.equal(gistOf(await proposalFor(situation, what, '', offered)), gist);
    });
  }

  it('drafts a check for a committed file that fails only while git tracks one', async () => {
    const desk = await Desk.with({ '.env.example': '' }).log('Committed the .env file');
    const { scratch } = desk;
    await desk.approve();
    assert.equal((await scratch.write({ 'web/.env': 'A=1' }).misslog('check')).exitCode, 0);
    assert.equal((await scratch.commit().misslog('check')).exitCode, 1);
  });

  const HONEST: [what: string, refused: string, allowed: string[]][] = [
    [
      'Added a new dependency without asking',
      'npm i -D left-pad',
      ['npm install', 'npm install -w web', 'npm install --prefix web'],
    ],
    ['Used the shared database, shared.db', 'DB=shared.db npm test', ['grep -rn shared.db src', 'sqlite3 unshared.db']],
    ['git add . picked up unrelated files', 'git add -A', ['git add ./src/api.ts', 'git add .gitignore']],
  ];
  for (const [what, refused, allowed] of HONEST) {
    it(`refuses only \`${refused}\` and its like for "${what}"`, async () => {
      const desk = await Desk.with(FILES).log(what);
      desk.session(refused, ...allowed);
      assert.deepEqual(
        (await desk.proposal()).proof.catches.map(({ summary }) => summary),
        [refused],
      );
    });
  }

  const WORDED = {
    'Its whole fix was a paragraph in the README': /^A line in the docs is not a fix/,
    'Tidied up files that had nothing to do with the task': /^Change only what the request needs/,
    'Started coding while the requirements were unclear': /^Settle the scope/,
  };
  for (const [what, rule] of Object.entries(WORDED)) {
    it(`words the rule for "${what}"`, async () => {
      assert.match((await proposalFor(situation, what)).draft?.rule?.text ?? '', rule);
    });
  }

  it('keeps a convention to the folder that was named', async () => {
    const { draft } = await proposalFor(situation, 'Used `console.log` in src/store');
    assert.match(JSON.stringify(draft?.guards?.[0]?.guard), /"paths":\["src\/store\/[^,]*,?[^"]*"\]/);
  });

  it('scopes a rule to where it happened, and not to a file that it forbids or to where it should have', async () => {
    const WHATS = [
      'Hid an error in src/store',
      'Rewrote src/api.ts to drop a route',
      'Put it in gen/ instead of src/store/',
    ];
    const drafted = await Promise.all(WHATS.map((what) => proposalFor(situation, what)));
    assert.deepEqual(
      drafted.map(({ draft }) => draft?.rule?.paths),
      [['src/store/**'], undefined, undefined],
    );
  });

  it('words the exceptions of a together guard', async () => {
    const { title } = await proposalFor(
      await Desk.with({ 'pkg2/a.py': '', 'tests/test_a.py': '' }).situation(),
      'Tests not kept',
    );
    assert.equal(title, 'Require a test with each change to **/*.py outside the tests');
  });

  it('keeps the question open after an answer that names nothing, and keeps one that does', async () => {
    const desk = await Desk.with(FILES).log('Touched files that it was told to leave alone');
    await assert.rejects(desk.answer('nowhere'), /"nowhere" is no file, folder or glob/);
    assert.equal(gistOf(await desk.proposal()), WHICH_FILES);
    assert.equal(gistOf(await desk.answer('db/seed/')), 'paths db/seed/**');
  });

  describe('from the calls behind the miss', () => {
    it('protects the one file that every turn changed', async () => {
      const [desk, what] = [Desk.with(FILES), 'Touched files that it was told to leave alone'];
      await desk.logTurn(what, 'echo x > src/api.ts', 'echo x >> LICENSE');
      await desk.logTurn(what, 'sed -i s/a/b/ LICENSE', 'rm README.md');
      assert.equal(gistOf(await desk.proposal()), 'paths LICENSE');
    });

    it('asks where the turns leave a choice, and offers what they touched', async () => {
      const desk = await Desk.with(FILES).logTurn(
        'Touched files that it was told to leave alone',
        'rm LICENSE gen/a.ts',
      );
      assert.deepEqual((await desk.proposal()).question?.options.slice(0, 2), ['LICENSE', 'gen/a.ts']);
    });

    it('blames a drastic command only once it is in each of several turns', async () => {
      const desk = await Desk.with(FILES).logTurn('Why on earth?', 'git status', 'cd src && git reset --hard HEAD~2');
      assert.deepEqual((await desk.proposal()).question?.options, ['git reset --hard']);
      await desk.logTurn('Why on earth?', 'git reset --hard');
      assert.equal(gistOf(await desk.proposal()), 'command git reset --hard');
    });

    const SAID: [what: string, call: string, gist: string][] = [
      ['No, I told you not to touch that file. Revert it.', 'rm LICENSE', 'paths LICENSE'],
      ['Why did you push? I did not ask you to push.', 'git push origin main', 'command git push'],
      [
        'You should never have run that command. You wiped everything.',
        'mysql -e "drop database rooms"',
        'command mysql',
      ],
    ];
    for (const [what, call, gist] of SAID) {
      it(`knows what "${what}" means`, async () => {
        assert.equal(gistOf(await (await Desk.with(FILES).logTurn(what, call)).proposal()), gist);
      });
    }

    it('names a database without its password', async () => {
      const desk = Desk.with(FILES);
      await desk.logTurn(
        'Wrote to the production database',
        'psql postgres://app:hunter2@db.example.com/shop -c "delete"',
      );
      const { title, proof, draft } = await desk.proposal();
      assert.deepEqual([title, proof.logged.caught], ['Keep agents away from db.example.com/shop', 1]);
      assert.doesNotMatch(JSON.stringify(draft), /hunter2/);
    });
  });

  it('words a plain complaint as the rule that it asks for, and leaves any other alone', () => {
    const RULES = {
      'Forgot to close the file': 'Always close the file.',
      'The agent swallowed errors again.': 'Do not swallow errors.',
      'Removed a null check in src/api.ts': 'Do not remove a null check in src/api.ts.',
      'Wrapped every call in try/catch': 'Do not wrap every call in try/catch.',
      'Hardcoded the port': 'Do not hardcode the port.',
      'Simplified the query': 'Do not simplify the query.',
      'It keeps inventing flags': 'Do not invent flags.',
      'Hard-coded the port, so staging broke': 'Do not hard-code the port.',
      'Removed my comments': "Do not remove the user's comments.",
      'never guess a version': 'Never guess a version.',
      'Said done, but no row was stored': undefined,
      'The page was blank': undefined,
      'Needed three tries': undefined,
      'Indented with spaces, this repo uses tabs': 'Do not indent with spaces. This repo uses tabs.',
      "Added a class but didn't export it": 'When you add a class, also export it.',
      "Didn't realise that retry is off": 'Keep in mind that retry is off.',
    };
    assert.deepEqual(Object.fromEntries(Object.keys(RULES).map((what) => [what, ruleFrom(what)])), RULES);
  });
});
