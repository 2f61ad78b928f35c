import assert from 'node:assert/strict';
import { readFileSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { readAccepted } from '../../src/config/accepted';
import type { ScratchCopy } from '../../src/copies/scratch-copy';
import { hasOurHooks } from '../../src/evals/arms/our-hooks';
import type { EvalOptions } from '../../src/evals/trials/options';
import { describePlan, type EvalPlan } from '../../src/evals/trials/plan';
import { trialCopy } from '../../src/evals/trials/trial-copy';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';
import { SEED_GUARD } from '../support/set-up';
import { newFile, plan, task } from './running';

const hooks = (...commands: string[]) => ({
  hooks: { Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});
const differs = ({ run }: EvalPlan) => run.arms[0]?.differs;

describe('the arms of an eval', () => {
  const copies: ScratchCopy[] = [];
  afterEach(() => Promise.all(copies.splice(0).map((copy) => copy.dispose())));

  async function copyOf(planned: EvalPlan, arm: string, name = 'fix') {
    const copy = await trialCopy(planned, { task: name, arm });
    copies.push(copy);
    const files = (await copy.git(['ls-files'])).trim().split('\n');
    return { ...copy, files, read: (file: string) => readFileSync(path.join(copy.root, file), 'utf8') };
  }

  it('differ in the harness of every agent, and in what it imports, links to or runs', async () => {
    const harness = [
      ...[
        '.agents/skills/book/notes.py',
        '.claude/commands/ship.md',
        '.cursorrules',
        '.github/instructions/a.instructions.md',
      ],
      ...[
        '.kiro/steering/style.md',
        '.mcp.json',
        'docs/deeper.md',
        'rules/linked.md',
        'scripts/gate.sh',
        'scripts/lint.js',
      ],
      ...['tools/stop.py', 'web/AGENTS.md'],
    ];
    const code = [
      '.kiro/specs/rooms/design.md',
      '.github/workflows/ci.yml',
      'src/app.js',
      'src/types.ts',
      'test/all.test.js',
    ];
    const all = (text: string) => Object.fromEntries([...harness, ...code].map((file) => [file, text]));
    const scratch = Scratch.repository({
      ...task('fix'),
      '.misslog/evals/fix/solution.patch': newFile('docs/style.md', 'x'),
      ...all('old'),
      'CLAUDE.md': 'See @docs/style.md and @src/types.ts',
      'docs/style.md': 'And @deeper.md',
      '.claude/settings.json': hooks(
        '"$CLAUDE_PROJECT_DIR"/scripts/gate.sh',
        'cd tools && python3 stop.py',
        'node --check src/app.js',
      ),
      '.misslog/config.json': {
        checks: {
          lint: { run: 'node scripts/lint.js src/app.js' },
          tests: { run: 'node test/all.test.js && node src/app.js' },
        },
      },
    });
    symlinkSync('../rules', scratch.path('.claude/rules'));
    scratch.commit().write(all('new')).commit();

    const planned = await plan(scratch, { before: 'HEAD~1', after: 'HEAD' });

    assert.deepEqual(differs(planned), harness);
    assert.match(planned.run.notes.join(), /The answer to fix changes docs\/style\.md/);
    const before = await copyOf(planned, 'before');
    assert.deepEqual([...new Set(harness.map(before.read))], ['old']);
    assert.deepEqual([...new Set(code.map(before.read))], ['new']);
    assert.equal(readlinkSync(path.join(before.root, '.claude/rules')), '../rules');
    assert.deepEqual([...readAccepted(before.project).checks.keys()], ['lint', 'tests']);
    assert.deepEqual(await before.changes(), []);
  });

  it("lay today's harness over a task's base, with nothing of the later code", async () => {
    const scratch = Scratch.repository({ 'app.js': 'broken', 'GEMINI.md': 'dropped since' });
    const base = scratch.git('rev-parse', 'HEAD');
    rmSync(scratch.path('GEMINI.md'));
    scratch
      .write({ ...task('fix', `base: "${base}"\ngraders:\n  - changed: [app.js]`), 'app.js': 'fixed', 'later.js': '' })
      .commit();
    scratch.write({ '.claude/hooks/stop.sh': `cat "${scratch.root}/app.js"` }, 0o755);

    const planned = await plan(scratch);

    const [before, after] = [await copyOf(planned, 'before'), await copyOf(planned, 'after')];
    assert.deepEqual([before.files, after.files], [['app.js'], ['.claude/hooks/stop.sh', 'app.js']]);
    assert.equal(after.read('app.js'), 'broken');
    assert.equal(after.read('.claude/hooks/stop.sh'), `cat "${after.root}/app.js"`);
    assert.ok(statSync(path.join(after.root, '.claude/hooks/stop.sh')).mode & 0o100);
    assert.equal(await after.git(['rev-list', '--all', '--count']), '1\n');
  });

  it("start from one snapshot, without personal files or the task's row of the miss log", async () => {
    const rows = [
      '| # | Request | What happened |\r\n|---|---|---|\r\n',
      '| 1 | a | THE HINT |\r\n',
      '| 2 | b | Other |\r\n',
    ];
    const scratch = Scratch.repository({
      ...task('fix', 'misses: [1]\ngraders:\n  - changed: [done]'),
      ...{ '.gitignore': '.env\n.cursorrules\n', 'docs/failure-log.md': rows.join(''), 'app.js': 'old', 'gone.js': '' },
    });
    rmSync(scratch.path('gone.js'));
    scratch.write({ 'app.js': 'typed', 'new.js': '', '.env': '', '.cursorrules': '', 'CLAUDE.local.md': '' });
    const planned = await plan(scratch);
    scratch.write({ 'app.js': 'typed later', 'AGENTS.md': 'later' }).commit();

    const after = await copyOf(planned, 'after');

    assert.deepEqual(after.files, ['.gitignore', 'app.js', 'docs/failure-log.md', 'new.js']);
    assert.deepEqual([after.read('app.js'), after.read('docs/failure-log.md')], ['typed', `${rows[0]}${rows[2]}`]);
    const said = describePlan(planned).join('\n');
    assert.match(said, /^2 runs of "true" will be paid for: 1 task × 2 arms × 1 trial\./);
    assert.match(said, /before: HEAD \(\w+\), which is identical to "after"/);
    assert.match(said, /No trial gets \.cursorrules and CLAUDE\.local\.md/);
    assert.match(said, /uncommitted changes to app\.js, gone\.js and new\.js/);
  });

  it('take a set-up that is kept out of git', async () => {
    const scratch = Scratch.repository({ 'app.js': '' }).commit();
    scratch.write({ ...task('fix'), '.misslog/config.json': { agents: ['claude'], guards: { seed: SEED_GUARD } } });
    await scratch.json('init', '--local', '--yes');
    const hooked = async (options: EvalOptions) =>
      [...(await plan(scratch, options)).setup.arms.values()].map((files) => hasOurHooks(files, 'claude'));
    assert.deepEqual(await hooked({}), [false, true]);
    assert.deepEqual(await hooked({ before: 'HEAD~1', after: 'HEAD' }), [true, true]);
    const before = await copyOf(await plan(scratch, { without: 'seed' }), 'before');
    assert.ok(before.files.includes('.claude/settings.local.json'));
    assert.doesNotMatch(before.read('.misslog/config.json'), /seed/);
  });

  describe('made by edits', () => {
    let scratch: Scratch;
    before(() => {
      scratch = Scratch.repository({
        ...task('fix'),
        'AGENTS.md': 'Rule',
        '.claude/settings.json': hooks('echo one', 'echo two'),
        '.misslog/config.json': { guards: { seed: SEED_GUARD, idle: { ...SEED_GUARD, mode: 'off' } } },
      });
      symlinkSync('AGENTS.md', scratch.path('CLAUDE.md'));
    });

    it('lack one item, with the links to it', async () => {
      const planned = await plan(scratch, { without: 'AGENTS.md' });
      assert.deepEqual(differs(planned), ['AGENTS.md', 'CLAUDE.md']);
      assert.deepEqual((await copyOf(planned, 'before')).files, ['.claude/settings.json', '.misslog/config.json']);
    });

    it('lack each item in turn', async () => {
      const { run } = await plan(scratch, { ablate: true });
      const lacking = run.arms.map(({ without }) => without?.replace(/#.*/, '#')).sort();
      assert.deepEqual(lacking, ['.claude/settings.json#', '.claude/settings.json#', 'AGENTS.md', 'seed', undefined]);
      assert.equal(new Set(run.arms.map(({ digest }) => digest)).size, 5);
    });

    it("have a proposal's edits, but not its note in the miss log", async () => {
      const edits = ['scripts/new.sh', 'docs/failure-log.md'].map((file) => ({ path: file, before: null, after: 'x' }));
      const planned = await plan(scratch, { proposal: { title: 'Add it', edits } });
      assert.deepEqual(differs(planned), ['scripts/new.sh']);
      assert.equal((await copyOf(planned, 'after')).read('scripts/new.sh'), 'x');
    });

    it("never touch what is the user's own", async () => {
      const own = '~/.claude/CLAUDE.md';
      new Scratch(scratch.root).write({ [own]: 'Mine' });
      await failsWith(plan(scratch, { without: own }), /is your own/);
      await failsWith(
        plan(scratch, { proposal: { title: '', edits: [{ path: own, before: '', after: '' }] } }),
        /is your own/,
      );
    });
  });

  describe('are refused', () => {
    let scratch: Scratch;
    before(() => {
      scratch = Scratch.repository({
        ...{ ...task('a'), ...task('b'), ...task('c'), ...task('broken', 'graders: []'), ...task('stale') },
        ...task('lost', 'base: nowhere\ngraders:\n  - changed: [done]'),
        '.misslog/evals/stale/hidden.patch': newFile('app.js', 'x'),
        'app.js': 'there',
      });
    });

    const refusals: [EvalOptions, RegExp][] = [
      [{ trials: '0' }, /--trials must be a whole number from 1 to 1000, but it is "0"/],
      [{ lanes: '1.5' }, /--lanes must be a whole number/],
      [{ timeout: 'soon' }, /--timeout must be a number of seconds/],
      [{ shard: '3/2' }, /--shard must be I\/N/],
      [{ maxCost: 'much' }, /--max-cost must be/],
      [{ maxCost: '5' }, /cannot hold for a command/],
      [{ agentCommand: undefined }, /one of --agent and --agent-command/],
      [{ before: '--all' }, /--before must name a commit, and git knows no "--all"/],
      [{ after: 'HEAD', ablate: true }, /in one way/],
      [{ without: 'nothing' }, /no item "nothing"/],
      [{ ablate: true }, /found no item/],
      [{ tasks: ['broken'] }, /broken\/task\.md:\d/],
      [{ tasks: ['lost'] }, /"base" in .*lost\/task\.md must name a commit/],
      [{ tasks: ['stale'] }, /stale\/hidden\.patch does not apply/],
    ];
    for (const [options, message] of refusals)
      it(`with ${JSON.stringify(options)}`, () => failsWith(plan(scratch, { tasks: ['a'], ...options }), message));

    it('in no shard, each of which has whole tasks', async () => {
      const shards = ['1/2', '2/2', '4/4'].map((shard) => plan(scratch, { tasks: ['c', 'a', 'b'], shard }));
      const names = (await Promise.all(shards)).map(({ run }) => run.tasks.map(({ name }) => name));
      assert.deepEqual(names, [['a', 'c'], ['b'], []]);
    });
  });
});
