import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { kiroRuns } from '../support/hooks';
import { closeServers, Served } from '../support/mcp-client';
import { Scratch } from '../support/scratch';
import { BUG_CHECK, listedItem, SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

interface Judged {
  blocked: boolean;
  findings: { source: string; mode?: string; path: string; line: number; fix: string; stale?: boolean }[];
  checks: { id: string; status: string; stale?: boolean }[];
  unchecked: string[];
}

const GUARDS = {
  seed: SEED_GUARD,
  force: { kind: 'command', program: 'git', args: ['push'], flags: ['--force', '-f'] },
  console: { kind: 'content', paths: ['src/**'], match: String.raw`console\.log`, mode: 'warn' },
};

const sourcesIn = ({ findings }: Judged) => findings.map(({ source }) => source);

describe('would-block', () => {
  let shared: { scratch: Scratch; served: Served };
  before(async () => {
    const scratch = await setUpRepository({ guards: GUARDS });
    shared = { scratch, served: await Served.in(scratch) };
  });
  after(closeServers);

  it('agrees with the hook on each command, and neither runs nor counts it', async () => {
    const { scratch, served } = shared;
    const commands = [
      'git push -f',
      'git push',
      'cd db && rm -r seed',
      `sed -i s/1/2/ ${SEED}`,
      'misslog pause',
      'touch ran',
    ];
    const verdicts: boolean[] = [];
    for (const command of commands) verdicts.push((await served.json<Judged>('would-block', { command })).blocked);

    assert.deepEqual(verdicts, [true, false, true, true, true, false]);
    assert.equal(scratch.git('status', '--porcelain'), '');
    assert.equal((await listedItem(scratch, 'seed')).hits, 0);
    for (const [index, command] of commands.entries())
      assert.equal((await kiroRuns(scratch, command)).exitCode === 2, verdicts[index], command);
  });

  it("judges a file's new text or its deletion, with the fix", async () => {
    const { served } = shared;
    const deleted = await served.json<Judged>('would-block', { path: 'db', delete: true });
    assert.deepEqual([deleted.blocked, deleted.findings[0]?.fix], [true, SEED_GUARD.fix]);
    assert.ok((await served.json<Judged>('would-block', { path: SEED, content: '' })).blocked);
    assert.ok((await served.json<Judged>('would-block', { command: 'rm -r seed', cwd: 'db' })).blocked);
    const warned = await served.json<Judged>('would-block', { path: 'src/new.js', content: '\nconsole.log(1);\n' });
    assert.deepEqual([warned.blocked, warned.findings[0]?.mode, warned.findings[0]?.line], [false, 'warn', 2]);
    for (const change of [{}, { path: SEED }, { command: 'ls', path: SEED }, { path: SEED, content: '', delete: true }])
      assert.match(await served.error('would-block', change), /Give one of these/);
  });

  it('goes by the config in force, as it changes, and by a pause', async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    const served = await Served.in(scratch);
    const judge = () => served.json<Judged>('would-block', { command: `git push -f; rm ${SEED}` });
    scratch.write({ '.misslog/config.json': { version: 1, guards: { force: GUARDS.force } } });
    assert.deepEqual(sourcesIn(await judge()), ['force', 'seed']);
    await scratch.json('accept');
    assert.deepEqual(sourcesIn(await judge()), ['force']);
    await scratch.json('pause');
    const paused = await judge();
    assert.deepEqual([paused.blocked, paused.unchecked[0]], [false, 'guards are paused until you resume them']);
  });
});

describe('current-findings', () => {
  afterEach(closeServers);

  it("gives the guards' findings and the stored results, and runs no check", async () => {
    const bugs = { ...BUG_CHECK, run: `echo ran >> ../runs; ${BUG_CHECK.run}` };
    const scratch = await setUpRepository({ guards: GUARDS, checks: { bugs } });
    const served = await Served.in(scratch);
    scratch.write({ [SEED]: 'changed\n', 'src/app.js': '// BUG\n' });
    const first = await served.json<Judged>('current-findings');
    assert.deepEqual([sourcesIn(first), first.checks], [['seed'], [{ id: 'bugs', status: 'not run' }]]);

    await scratch.misslog('check');
    const { findings } = await served.json<Judged>('current-findings');
    assert.deepEqual(
      findings.map(({ source, path, stale }) => [source, path, stale]),
      [
        ['seed', SEED, undefined],
        ['bugs', 'src/app.js', false],
      ],
    );
    scratch.write({ 'src/app.js': '// mended\n' });
    assert.equal((await served.json<Judged>('current-findings')).checks[0]?.stale, true);
    assert.equal(scratch.read('../runs'), 'ran\n');
  });

  it("lets git run none of the programs that a repository's or a submodule's config names", async () => {
    const files = { '.gitattributes': 'a filter=plain\nb filter=odd=name\n', a: '1', b: '1' };
    const scratch = await setUpRepository({ guards: { a: { kind: 'paths', paths: ['a'] } } }, files);
    const inner = new Scratch(scratch.path('inner')).write({ '.gitattributes': 'c filter=inner\n', c: '1' });
    inner.git('init', '--quiet');
    inner.commit();
    scratch.commit().write({ a: '2', b: '2', 'inner/c': '2' });
    const spy = (name: string) => `echo ${name} >> "$HOME/ran"; cat`;
    scratch.git('config', 'core.fsmonitor', 'echo monitor >> "$HOME/ran"; false');
    scratch.git('config', 'filter.plain.clean', spy('plain'));
    scratch.git('config', 'filter.plain.required', 'true');
    scratch.git('config', 'filter.odd=name.clean', spy('odd'));
    inner.git('config', 'filter.inner.clean', spy('inner'));

    const served = await Served.in(scratch);
    for (const name of ['graph-status', 'harness-report', 'memory-list']) await served.text(name);
    await served.text('rules-for-path', { path: 'a' });
    await served.text('would-block', { path: 'a', delete: true });
    assert.deepEqual(sourcesIn(await served.json<Judged>('current-findings')), ['a']);
    assert.ok(!scratch.has('~/ran'));
    scratch.git('status');
    assert.deepEqual(new Set(scratch.read('~/ran').trim().split('\n')), new Set(['monitor', 'plain', 'odd', 'inner']));
  });
});

describe('rules-for-path', () => {
  afterEach(closeServers);

  type Rules = Record<'guards' | 'checks' | 'misses' | 'lessons' | 'steering', Record<string, unknown>[]>;

  const LOG = `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |
|---|---|---|---|---|---|---|
| 1 | Add a room | Edited the data by hand | 2 | Contain | 2027-01-02 | seed (2027-01-02) |
| 2 | Tidy up | Broke \`src/app.js\` | 1 | Check | 2027-01-02 | |
| 3 | Be quick | Was wordy | 3 | Guide | 2027-01-02 | AGENTS.md (2027-01-02) |
`;

  it('gives what applies to a file, to one that is yet to be, and to a folder', async () => {
    const scratch = await setUpRepository(
      { guards: GUARDS, checks: { bugs: { ...BUG_CHECK, files: ['src/**'] } } },
      {
        'AGENTS.md': 'Be brief.\n',
        'db/AGENTS.md': 'Use migrations.\n',
        '.kiro/steering/js.md': '---\ninclusion: fileMatch\nfileMatchPattern: "src/**/*.{js,ts}"\n---\nNo classes.\n',
        '.kiro/steering/release.md': '---\ninclusion: manual\n---\nTag it.\n',
        '.misslog/memory/lessons/start.md': '# src/app.js starts twice\n',
        '.misslog/memory/quarantine/guess.md': '# src/app.js may go\n',
        'docs/failure-log.md': LOG,
      },
    );
    const served = await Served.in(scratch);
    const namesFor = async (path: string) => {
      const { guards, checks, misses, lessons, steering } = await served.json<Rules>('rules-for-path', { path });
      return [guards, checks, misses, lessons, steering].flat().map((each) => each.id ?? each.name ?? each.text);
    };
    assert.deepEqual(await namesFor('src/app.js'), ['console', 'bugs', 2, 'start', 'No classes.', 'Be brief.']);
    assert.deepEqual(await namesFor(scratch.path('db/seed/new.sql')), ['seed', 1, 'Use migrations.', 'Be brief.']);
    assert.deepEqual(await namesFor('db'), ['seed', 1, 'Use migrations.', 'Be brief.']);
    assert.deepEqual(await namesFor('README.md'), ['Be brief.']);
  });

  it('lists a check as waiting until it is accepted', async () => {
    const checks = { bugs: { run: 'npm test', files: ['src/**'] }, docs: { run: 'vale', files: ['docs/**'] } };
    const scratch = Scratch.repository({ '.misslog/config.json': { version: 1, checks } });
    const served = await Served.in(scratch);
    const ids = async () => {
      const rules = await served.json<Partial<Record<string, { id: string }[]>>>('rules-for-path', {
        path: 'src/a.js',
      });
      return [rules.checks, rules.checksWaitingForAcceptance].map((list) => list?.map(({ id }) => id));
    };
    assert.deepEqual(await ids(), [[], ['bugs']]);
    await scratch.json('accept');
    assert.deepEqual(await ids(), [['bugs'], undefined]);
  });

  it('serves no text that steering brings in from outside or from quarantine', async () => {
    const scratch = Scratch.repository({
      'CLAUDE.md': 'See @../private.md and @.misslog/memory/quarantine/guess.md\n',
      '../private.md': 'WITHHELD\n',
      '.misslog/memory/quarantine/guess.md': 'WITHHELD\n',
    });
    symlinkSync('../private.md', scratch.path('AGENTS.md'));
    const text = await (await Served.in(scratch)).text('rules-for-path', { path: 'a.js' });
    assert.match(text, /private\.md","applies":"always"/);
    assert.doesNotMatch(text, /WITHHELD/);
  });
});
