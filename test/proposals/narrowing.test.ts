import assert from 'node:assert/strict';
import { readConfig } from '../../src/config/read-config';
import type { Sample } from '../../src/effects/sample';
import { isAsStrict } from '../../src/guards/guards';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import { recordEvents } from '../../src/history/history';
import { readOverview } from '../../src/overview/overview';
import { parseJsonc } from '../../src/project/jsonc';
import { tryOn } from '../../src/guards/try-on';
import { narrowingOf } from '../../src/proposals/narrowing/narrowing';
import { bash, edit, History, KEEP_TESTS, NO_CONSOLE, NO_FORCE, SEED, TEST, write } from '../replay/past';
import { type Files, Scratch } from '../support/scratch';
import { CONFIG, Desk } from './desk';

type Call = readonly [string, object];
/** A file that it was caught in, or a command. */
type Caught = readonly [subject: string, ...calls: Call[]];

const RM: GuardDraft = { kind: 'command', program: 'rm', flags: ['-rf'] };
const LAYERS: GuardDraft = {
  kind: 'layers',
  layers: [
    { name: 'rules', paths: ['src/rules/**'] },
    { name: 'api', paths: ['src/api/**'] },
  ],
};
const FILES = {
  'db/seed/users.sql': 'a\n',
  'db/seed/README.md': 'a\n',
  'src/cli.ts': 'start();\n',
  'src/api/types.ts': 'export type A = 1;\n',
  'src/api/server.ts': 'export const serve = 1;\n',
  'src/rules/price.ts': 'export const price = 1;\n',
  'test/add.test.ts': TEST,
  'test/sum.test.ts': TEST,
};

const ran = (command: string): Caught => [command, bash(command)];
const wrote = (file: string, text = 'b\n'): Caught => [file, write(file, text)];
const importing = (name: string) => wrote('src/rules/price.ts', `import '../api/${name}';\n`);
const skipping = (file: string): Caught => [file, edit(file, "test('adds',", "test.skip('adds',")];

function note(scratch: Scratch, session: string, subject: string, wrong?: boolean, said = '') {
  const isCommand = subject.includes(' ');
  const detail = isCommand ? `This would run \`${subject}\`, which is not allowed.` : said;
  const by = { item: 'it', agent: 'claude', session, detail };
  recordEvents(scratch.project, [{ type: 'caught', path: isCommand ? null : subject, ...by }]);
  const caughtAt = (
    JSON.parse(scratch.read('.git/misslog/history.jsonl').trim().split('\n').at(-1) ?? '') as { at: string }
  ).at;
  if (wrong !== undefined) recordEvents(scratch.project, [{ type: 'allowed', caughtAt, wrong, ...by }]);
}

/** Each catch has a session of its own. */
function deskWith(guard: GuardDraft, wrong: Caught[], right: Caught[] = [], isWrong = true, files: Files = FILES) {
  const history = new History({ ...files, [CONFIG]: { guards: { it: guard } } });
  for (const [index, [subject, ...calls]] of [...right, ...wrong].entries()) {
    const session = history.session(`s${index}`);
    for (const call of calls) session.call(...call);
    session.reply('Done.');
    if (index >= right.length) note(history.scratch, session.id, subject, isWrong);
  }
  return new Desk(history.scratch);
}

/** The guard's settings that the proposal would change. */
async function changeOf(desk: Desk): Promise<object | undefined> {
  const plan = await (await narrowingOf(await desk.situation(), 'it'))?.proposal?.plan();
  if (!plan) return undefined;
  const [before = {}, after = {}] = [plan.edits[0]?.before, plan.edits[0]?.after].map(
    (text) => (parseJsonc(text ?? '').value as { guards: Record<string, Record<string, unknown>> }).guards.it,
  );
  const changed = Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
  return JSON.parse(JSON.stringify(Object.fromEntries(changed))) as object;
}

describe('narrowing a guard', () => {
  const pushes = (...names: string[]) => names.map((name) => ran(`git push --force origin ${name}`));
  const cases: Record<string, [GuardDraft, wrong: Caught[], right: Caught[], change: object]> = {
    'one command': [RM, [ran('rm -rf build')], [ran('rm -rf src')], { except: [{ command: 'rm -rf build' }] }],
    'a flag that makes it harmless': [
      NO_FORCE,
      [ran('git push --force --dry-run origin main')],
      pushes('main'),
      { except: [{ flags: ['--dry-run'] }] },
    ],
    'a family of branches': [
      NO_FORCE,
      pushes('try/a', 'try/b', 'try/c'),
      pushes('main'),
      { except: [{ operands: ['push', 'origin', 'try/*'] }] },
    ],
    'no family that holds a right catch': [
      RM,
      ['a', 'b', 'c'].map((name) => ran(`rm -rf out/${name}`)),
      [ran('rm -rf out/keep')],
      { except: ['a', 'b', 'c'].map((name) => ({ command: `rm -rf out/${name}` })) },
    ],
    'the branch that was checked out': [
      NO_FORCE,
      [['git push --force', bash('git switch -c try && git push --force')]],
      [],
      { except: [{ command: 'git push --force', branches: ['try'] }] },
    ],
    'the very call that is its sample': [
      { kind: 'command', match: 'shared\\.db' },
      [ran('cat shared.db')],
      [ran('sqlite3 shared.db')],
      { except: [{ command: 'cat shared.db' }] },
    ],
    'nothing that is just what it names': [
      { kind: 'command', program: 'npm', args: ['install'] },
      [ran('npm install')],
      [],
      { mode: 'warn' },
    ],
    'one file': [
      SEED,
      [wrote('db/seed/README.md')],
      [wrote('db/seed/users.sql')],
      { paths: ['db/seed/**', '!db/seed/README.md'] },
    ],
    'a folder of passing files': [
      SEED,
      [wrote('db/seed/tmp/a.log'), wrote('db/seed/tmp/b.log')],
      [wrote('db/seed/new.sql')],
      { paths: ['db/seed/**', '!db/seed/tmp/**/*.log'] },
    ],
    'new files': [
      SEED,
      ['a.x', 'b.y', 'c.z'].map((name) => wrote(`db/seed/${name}`)),
      [wrote('db/seed/users.sql')],
      { only: 'existing' },
    ],
    'one line of a file with a right catch': [
      NO_CONSOLE,
      [wrote('src/cli.ts', '  console.log(usage);\n')],
      [wrote('src/cli.ts', 'console.log(1);\n')],
      { except: ['console.log(usage);'] },
    ],
    comments: [
      NO_CONSOLE,
      [wrote('src/a.ts', '// No console.log here\n'), wrote('src/b.ts', '/* console.log */\n')],
      [wrote('src/c.ts', 'console.log(1);\n')],
      { only: 'code' },
    ],
    'longer words': [
      { kind: 'content', match: 'any' },
      [wrote('src/a.ts', 'company();\n'), wrote('src/b.ts', 'many();\n')],
      [wrote('src/c.ts', 'let a: any;\n')],
      { match: '\\bany' },
    ],
    'another companion': [
      { kind: 'together', when: ['src/api/**'], also: ['docs/spec.md'] },
      [[...wrote('src/api/server.ts'), write('docs/api.md', 'a')]],
      [wrote('src/api/server.ts', 'c')],
      { also: ['docs/spec.md', 'docs/api.md'] },
    ],
    'one import': [
      LAYERS,
      [importing('types')],
      [importing('server')],
      { except: [{ paths: ['src/rules/price.ts'], imports: ['../api/types'] }] },
    ],
    'one test file': [
      KEEP_TESTS,
      [skipping('test/add.test.ts')],
      [skipping('test/sum.test.ts')],
      { paths: ['!test/add.test.ts'] },
    ],
    'nothing where a right catch is in the same file': [
      SEED,
      [wrote('db/seed/users.sql')],
      [wrote('db/seed/users.sql', 'c')],
      { mode: 'warn' },
    ],
    'nothing that would leave the guard empty': [
      { kind: 'paths', paths: ['src/cli.ts'] },
      [wrote('src/cli.ts')],
      [],
      { mode: 'warn' },
    ],
    'nothing that a variable decides': [RM, [ran('rm -rf -v $OUT')], [], { mode: 'warn' }],
  };
  for (const [title, [guard, wrong, right, change]] of Object.entries(cases)) {
    it(`gives up ${title}`, async () => assert.deepEqual(await changeOf(deskWith(guard, wrong, right)), change));
  }

  it('is an ordinary proposal, which is gone once it is approved', async () => {
    const desk = deskWith(RM, [[...ran('rm -rf build'), bash('rm -rf build')]], [ran('rm -rf src')]);
    const { id = '', evidence = [] } = (await narrowingOf(await desk.situation(), 'it'))?.proposal ?? {};
    assert.deepEqual(
      evidence.map(({ text, link }) => [text, link?.session]),
      [
        ['will pass: rm -rf build', 's1'],
        ['still caught: rm -rf src', 's0'],
      ],
    );
    await desk.approve(id);
    const { rules } = await readOverview(desk.scratch.project);
    assert.deepEqual([rules.waiting, rules.guards.length], [[], 1]);
    assert.equal(await changeOf(desk), undefined);
  });

  it('takes three plain overrides as a sign, and not two', async () => {
    const calls = ['a', 'b', 'c'].map((name) => ran(`rm -rf out/${name}`));
    assert.equal(await changeOf(deskWith(RM, calls.slice(1), [], false)), undefined);
    assert.deepEqual(await changeOf(deskWith(RM, calls, [], false)), { except: [{ operands: ['out/*'] }] });
  });

  it('goes by the words of a catch that no session holds', async () => {
    const scratch = Scratch.repository({ [CONFIG]: { guards: { it: SEED } } });
    note(scratch, 'a', 'db/seed/a.sql', undefined, 'This changes db/seed/a.sql, which is protected.');
    note(scratch, 'b', 'db/seed/b.md', undefined, 'This changes db/seed/b.md, which is protected.');
    note(scratch, 'b', 'db/seed/b.md', true, 'This changes db/seed/b.md, which is protected.');
    note(scratch, 'c', 'db/seed/a.sql', true, 'This changes db/seed/a.sql, which is protected.');
    assert.deepEqual(await changeOf(new Desk(scratch)), { paths: ['db/seed/**', '!db/seed/b.md'] });
    assert.match((await narrowingOf(await new Desk(scratch).situation(), 'it'))?.reason ?? '', /lets 1 of the 2/);
  });

  it('writes no secret into the config', async () => {
    const call = ran(`rm -rf ghp_${'a1B2c3D4e'.repeat(4)}`);
    assert.doesNotMatch(JSON.stringify(await changeOf(deskWith(RM, [call]))), /a1B2/);
  });

  it('is offered by "allow --wrong"', async () => {
    const scratch = Scratch.repository({ [CONFIG]: { guards: { it: RM } } });
    note(scratch, 'a', 'rm -rf build');
    const { proposals } = await scratch.json<{ proposals: { id: string }[] }>('allow', '--wrong');
    await new Desk(scratch).approve(proposals[0]?.id);
    assert.deepEqual(readConfig(scratch.project).guards.get('it'), {
      ...RM,
      except: [{ command: 'rm -rf build' }],
      mode: 'block',
    });
  });
});

describe('the exceptions of a command guard', () => {
  const except = [
    { command: 'git push --force origin a' },
    { operands: ['push', 'fork', 'try/*'] },
    { branches: ['mine/*'] },
  ];
  const guard = guardSchema.parse({ ...NO_FORCE, except });
  const isCaught = async (sample: Sample) => (await tryOn(Scratch.folder().project, guard, sample)) !== undefined;

  it('let pass what they name', async () => {
    for (const rest of ['origin a', 'fork try/b', 'origin mine/c', ''])
      assert.equal(await isCaught({ script: `git push --force ${rest}`, branch: 'mine/d' }), false, rest);
  });

  it('let nothing come along', async () => {
    const rests = [
      'origin a main',
      'fork try/b:main',
      'fork try/$B',
      'origin mine/c main',
      '--all',
      'origin a; git push --force origin b',
    ];
    for (const rest of rests) assert.ok(await isCaught({ script: `git push --force ${rest}`, branch: 'mine/d' }), rest);
  });

  it('wait for a person when an agent adds one', () => {
    const kinds = [
      [NO_FORCE, except],
      [NO_CONSOLE, ['a']],
      [LAYERS, [{ paths: ['a'] }]],
    ] as const;
    for (const [draft, list] of kinds) {
      const [wide, narrow] = [guardSchema.parse(draft), guardSchema.parse({ ...draft, except: list })];
      assert.deepEqual([isAsStrict(narrow, wide), isAsStrict(wide, narrow)], [false, true]);
    }
  });
});
