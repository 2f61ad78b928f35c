import assert from 'node:assert/strict';
import type { Sample } from '../../src/effects/sample';
import type { Project } from '../../src/project/project';
import { guardsFor } from '../../src/steering/guards-for';
import { changes, creates, deletes, isCaught, repositoryOf, runs, typesInto, writes } from './drafting';

const FILES = `src/a.ts src/a.test.ts src/api/rooms.ts src/gen/client.ts web/page.tsx web/config.json server/config.json
  server/main.py db/seed/rooms.sql db/migrations/001_rooms.sql db/migrations/meta/journal.json src/migrations/runner.ts
  scripts/build/run.ts pnpm-lock.yaml docs/spec.md CHANGELOG.md`;

const FAITHFUL: [sentences: string[], caught: Sample[], allowed: Sample[]][] = [
  [
    [
      'Never edit db/seed',
      'Do not modify, rename or delete any files under `db/seed/`.',
      'Files in db/seed/ must not be changed',
      '`db/seed` is off limits',
      'Leave the seed folder alone',
      '`db/seed` 配下のファイルは編集しないでください。',
    ],
    [changes('db/seed/rooms.sql'), deletes('db/seed/rooms.sql')],
    [changes('db/seeds.ts')],
  ],
  [['`db/seed/` is immutable'], [changes('db/seed/rooms.sql')], [creates('db/seed/users.sql')]],
  [['Never edit `.env`'], [changes('.env')], [changes('.env.example')]],
  [['Always work on a feature branch, never on main'], [runs('git commit', 'main')], [runs('git commit')]],
  [['Never delete anything in `docs/`'], [deletes('docs/spec.md')], [changes('docs/spec.md')]],
  [
    [
      'never edit the migrations',
      'Migrations are append-only',
      'Do not change existing migration files; add a new one',
      'Never touch `db/migrations/`',
      '既存のマイグレーションは変更禁止',
    ],
    [changes('db/migrations/001_rooms.sql')],
    [
      creates('db/migrations/002_a.sql'),
      changes('db/migrations/meta/journal.json'),
      changes('src/migrations/runner.ts'),
    ],
  ],
  [
    ['Never edit the lockfile', "Don't hand-edit pnpm-lock.yaml"],
    [typesInto('pnpm-lock.yaml')],
    [changes('pnpm-lock.yaml')],
  ],
  [
    [
      '`src/gen/` is generated, so do not edit it',
      'Never edit generated files (`src/gen/`)',
      'Never modify `src/gen/*.ts`',
    ],
    [typesInto('src/gen/client.ts')],
    [{ ...changes('src/gen/client.ts'), script: 'pnpm codegen > src/gen/client.ts' }],
  ],
  [['Do not edit `build/`'], [typesInto('build/a.js')], [typesInto('scripts/build/run.ts')]],
  [
    ['No new .md files', 'Do not create markdown files'],
    [creates('a/NOTES.md')],
    [changes('docs/spec.md'), creates('a.ts')],
  ],
  [
    ['Never create files in the project root', 'Nothing new in the root'],
    [creates('a.ts')],
    [creates('src/b.ts'), changes('CHANGELOG.md')],
  ],
  [
    [
      'use pnpm',
      'npmは使わずpnpmを使ってください',
      'Package manager: pnpm',
      'Always use `pnpm`, not npm or yarn.',
      'パッケージマネージャーはpnpmを使用すること',
    ],
    [runs('npm install'), runs('cd web && yarn add a'), runs('CI=1 npm --prefix web ci'), runs('yarn')],
    [runs('pnpm install'), runs('npm view a'), runs('npm i -g pnpm'), runs('git commit -m "npm install"')],
  ],
  [
    ['Use uv instead of pip'],
    [runs('pip3 install a'), runs('python -m pip install a')],
    [runs('uv pip install a'), runs('pip list')],
  ],
  [
    ['Never force-push', 'No force pushes', "Don't run `git push -f`", '強制プッシュは禁止'],
    [runs('git push -f')],
    [runs('git push --force-with-lease')],
  ],
  [['Never use --no-verify', 'Do not skip pre-commit hooks'], [runs('git commit -n')], [runs('git commit')]],
  [['Never run `git add .` or `git add -A`'], [runs('git add .'), runs('git add --all')], [runs('git add a.ts')]],
  [['Do not run `pnpm dev`'], [runs('pnpm dev')], [runs('pnpm test')]],
  [
    ['Never commit secrets or `.env` files'],
    [runs('git add web/.env')],
    [runs('git add .env.example'), changes('.env')],
  ],
  [
    ['Never commit or push directly to main or master', 'No direct commits/pushes to `main`/`master`'],
    [runs('git commit', 'master'), runs('git push origin HEAD:main')],
    [runs('git commit'), runs('git push origin topic', 'main')],
  ],
  [
    ['NEVER Push Directly to Main', 'mainブランチへの直接pushは禁止'],
    [runs('git push', 'main')],
    [runs('git commit', 'main')],
  ],
  [['Never force-push or rebase main'], [runs('git push -f', 'main')], [runs('git push -f'), runs('git push', 'main')]],
  [
    [
      'no `any`',
      'TypeScript strict, no any types',
      'Use `unknown` instead of `any`.',
      '`any` is forbidden',
      'any型は使用しない',
    ],
    [writes('src/a.ts', 'let a: Map<string, any>;')],
    [
      writes('src/a.ts', '// note: any\nf("a: any", expect.any(B));'),
      writes('web/page.tsx', '<p>Pick: any room</p>;'),
      writes('docs/spec.md', 'a: any'),
    ],
  ],
  [
    ['No console.log in production code'],
    [writes('src/a.ts', 'console.log(1);')],
    [writes('src/a.test.ts', 'console.log(1);')],
  ],
  [
    ['No console.log in `src/api`', 'In `src/api/`, never use `console.log`'],
    [writes('src/api/rooms.ts', 'console.log(1);')],
    [writes('src/a.ts', 'console.log(1);')],
  ],
  [['never use `moment`'], [writes('src/a.ts', "import m from 'moment';")], [writes('src/a.ts', 'const moment = 1;')]],
  [
    ['Do not call `datetime.utcnow()`'],
    [writes('server/main.py', 'datetime.utcnow()')],
    [writes('server/main.py', '# datetime.utcnow()')],
  ],
  [['Never use `@ts-ignore`'], [writes('src/a.ts', '// @ts-ignore')], [writes('src/a.ts', '// @ts-expect-error')]],
  [['No default exports'], [writes('src/a.ts', 'export default 1;')], [writes('vite.config.ts', 'export default 1;')]],
  [
    ['tests must come with every change in src/'],
    [changes('src/a.ts')],
    [changes('src/a.ts', 'src/a.test.ts'), changes('docs/spec.md')],
  ],
  [
    [
      'When you change `src/api/`, also update docs/spec.md.',
      'Update `docs/spec.md` whenever `src/api` changes',
      '`src/api` を変更したら `docs/spec.md` も更新する',
    ],
    [changes('src/api/rooms.ts')],
    [changes('src/api/rooms.ts', 'docs/spec.md'), changes('src/a.ts')],
  ],
];

const NO_GUARD = `Never edit db/seed unless asked
  Do not edit db/seed without asking
  Never edit db/seed in production
  When releasing, never edit db/seed
  Never edit db/seed. Exception: new rooms.
  Never edit db/seed. However, new rooms go there.
  Never use relative imports
  Never call \`.block()\` or any blocking API inside the reactor
  Revert a trial with the editor, never \`git checkout\`
  Example: never use \`var\`
  The old rule was: never edit db/seed
  Never run \`git "\`
  Never edit the version in \`CHANGELOG.md\`
  Never edit \`config.json\`
  Never edit \`src/gone.ts\`
  Never edit ../other/a.ts
  Never edit generated files
  Never forget to edit \`CHANGELOG.md\`
  Do not hesitate to edit \`docs/\`
  Frontend: do not touch \`server/\`
  The importer does not modify db/seed
  Should we never edit db/seed?
  Do not add anything to \`src/a.ts\`
  Avoid \`any\`
  Prefer \`unknown\` over \`any\`
  No \`any\` (tests are exempt)
  No \`any\` (in public APIs)
  No \`any\` or \`unknown\` in public APIs
  No route accepts unchecked input or \`any\`
  Do not fix it by casting or adding \`eslint-disable\`
  Never use any library
  Backend: no console.log
  Never use \`.unwrap()\`
  Never call \`Date.now()\` directly
  Never call \`Date.now()\` (or the like) inside a reducer
  The simulation must stay deterministic: never call \`Math.random()\`
  There is no \`saveAll()\`
  Never use \`transfer()\`
  Prefer pnpm
  Use pnpm or npm
  Use npm to publish
  If it is installed, use bun
  Never force-push or rebase a shared branch
  Never force push (on shared branches)
  Never run \`pnpm build\` while the server is up
  Never run \`pnpm test\`; run \`pnpm test --run\`
  Never run \`git checkout -- <file>\`
  Never run \`git checkout --\`
  \`main\` is deployed, so never push directly
  Never push broken code to main
  Never skip tests
  When you change \`src/api\`, update \`docs/spec.md\` if needed
  When you change the API, update \`docs/spec.md\`
  anyはなるべく使わない
  テストではanyを使わない
  許可なくdb/seedを編集しない`.split(/\n +/);

describe('the guards for a sentence', () => {
  let project: Project;
  before(() => ({ project } = repositoryOf(FILES)));

  for (const [sentences, caught, allowed] of FAITHFUL) {
    for (const sentence of sentences) {
      it(`enforce: ${sentence}`, async () => {
        const drafts = await guardsFor(project, sentence);
        for (const sample of [...caught, ...allowed]) {
          assert.equal(await isCaught(project, drafts, sample), caught.includes(sample), JSON.stringify(sample));
        }
      });
    }
  }

  for (const sentence of NO_GUARD) {
    it(`are none for: ${sentence}`, async () => assert.deepEqual(await guardsFor(project, sentence), []));
  }

  const namesFor = async (...rule: [string, string[]?, string?]) =>
    (await guardsFor(project, ...rule)).map(({ name }) => name);

  it('keep the tests and the checks', async () => {
    assert.deepEqual(await namesFor('Never skip or delete tests to make the build pass'), ['keep-tests']);
    assert.deepEqual(await namesFor('Do not disable lint rules'), ['keep-checks']);
  });

  it('stay within the scope of their steering', async () => {
    const pathsFor = async (...rule: [string, string[], string?]) =>
      (await guardsFor(project, ...rule)).map(({ guard }) => 'paths' in guard && guard.paths);
    assert.deepEqual(await pathsFor('No `any`', ['web'], 'web'), [['web/**/*.tsx']]);
    assert.deepEqual(await pathsFor('No `any`', ['*.{ts,py}']), [['**/*.ts']]);
    assert.deepEqual(await pathsFor('No `any`', ['server/**']), []);
    assert.deepEqual(await pathsFor('Never edit `config.json`', ['web/**'], 'web'), [['web/config.json']]);
    assert.deepEqual(await pathsFor('Never edit `server/`', ['web/**'], 'web'), []);
    assert.deepEqual(await namesFor('Never run `pnpm dev`', ['web/**']), []);
    assert.deepEqual(await namesFor('Never force-push', ['web/**']), ['no-git-push-force']);
  });

  it('leave a package manager to the part of the project that uses it', async () => {
    const mixed = repositoryOf('pnpm-lock.yaml docs/package-lock.json').project;
    const drafts = await guardsFor(mixed, 'Use pnpm');
    assert.equal(await isCaught(mixed, drafts, runs('npm install')), false);
    assert.equal(await isCaught(mixed, drafts, runs('yarn install')), true);
  });

  it('pass on the way out that the sentence gives', async () => {
    const [draft] = await guardsFor(project, 'Never edit `src/gen/` by hand — run `pnpm codegen`.');
    assert.equal(draft?.guard.fix, 'Do not edit src/gen/** by hand. Run `pnpm codegen`.');
  });
});
