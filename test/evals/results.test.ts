import assert from 'node:assert/strict';
import { resultBlocks } from '../../src/evals/results/blocks';
import { summarise } from '../../src/evals/results/summary';
import { asksLoopback } from '../../src/evals/results/stand-in';
import { standingsIn } from '../../src/evals/results/standings';
import type { Run } from '../../src/evals/runs/run';
import { runOf } from '../support/eval-runs';
import { Scratch } from '../support/scratch';

const said = (run: Run) => summarise(run).caveats.join('\n');
const tasksOf = (count: number, outcomes: () => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`task-${index}`, outcomes()]));
const CLEAR = { cancel: 'FFFFFF PPPPPP' };
const EARLIER = { startedAt: '2027-01-01T10:00:00.000Z' };

describe("a run's summary", () => {
  it('finds no difference in 2 of 6 against 6 of 6, and does not call them equal', () => {
    const { arms, headline, detail, caveats } = summarise(runOf({ cancel: 'PPFFFF PPPPPP' }));
    assert.deepEqual([arms.before?.passed, arms.before?.trials, arms.after?.tasks[0]?.passed], [2, 6, 6]);
    assert.deepEqual([arms.before?.passAtK?.toFixed(2), arms.before?.passAllK, arms.after?.passAllK], ['0.80', 0, 1]);
    assert.equal(headline, 'No difference was shown');
    assert.match(detail, /2 of 6 .* 6 of 6 .*p = 0\.061/);
    assert.match(caveats.join('\n'), /does not show that they are equal/);
  });

  it('counts a time-out as a failure, and an error or a waiting trial as nothing', () => {
    const run = runOf({ cancel: 'PTEWU PPPPP' });
    const { arms, comparisons, headline } = summarise(run);
    const { passed, trials, errors, waiting, passAtK } = arms.before ?? assert.fail();
    assert.deepEqual([passed, trials, errors, waiting, passAtK], [1, 2, 1, 2, null]);
    assert.deepEqual(
      comparisons[0]?.graders.map(({ grader }) => grader),
      ['the time limit'],
    );
    assert.match(headline, /^Waiting/);
    assert.match(said(run), /1 trial ended in an error[^]*2 trials have no result/);
  });

  it('gives no p-value where no task has a result in both arms', () => {
    const { detail, caveats } = summarise(runOf({ cancel: 'P E', held: 'E E' }));
    assert.doesNotMatch([detail, ...caveats].join(), /p = /);
  });

  it('is not misled where errors leave one arm with the easy task', () => {
    const { comparisons } = summarise(runOf({ easy: 'PEEEEEEEEE PPPPPPPPPP', hard: 'FFFFFFFFFF FEEEEEEEEE' }));
    assert.equal(comparisons[0]?.p, 1);
  });

  it('reports held-out tasks apart', () => {
    const { arms, heldOut, comparisons } = summarise(runOf({ ...CLEAR, held: 'PPPFFF PPPFFF' }));
    assert.deepEqual([arms.after?.tasks.map(({ name }) => name), arms.after?.trials], [['cancel'], 6]);
    assert.deepEqual(
      [heldOut?.arms.after?.passed, heldOut?.comparisons[0]?.verdict, comparisons[0]?.verdict],
      [3, 'not-shown', 'better'],
    );
    assert.match(summarise(runOf({ held: CLEAR.cancel })).detail, /^Held out: 0 of 6/);
  });

  it('claims a gain for these tasks, and for others only with the task as the unit', () => {
    assert.equal(summarise(runOf(CLEAR)).headline, 'The change helped on these tasks');
    assert.match(said(runOf(CLEAR)), /no claim about other tasks/);
    assert.match(said(runOf(tasksOf(6, () => 'FF PP'))), /p = 0\.031 in a sign test\)\. It should carry over/);
  });

  it('says when no outcome could have been significant', () => {
    const run = runOf({ cancel: 'FFF PPP' });
    assert.equal(summarise(run).headline, 'Too few trials to tell');
    assert.match(said(run), /the best is p = 0\.1\./);
  });

  it('corrects for the number of arms', () => {
    assert.equal(summarise(runOf({ cancel: 'FFFF PPPP' })).comparisons[0]?.verdict, 'better');
    const { comparisons } = summarise(runOf({ cancel: 'FFFF PPPP PPPP PPPP' }));
    assert.deepEqual([comparisons[0]?.p.toFixed(3), comparisons[0]?.verdict], ['0.086', 'too-few']);
    assert.equal(summarise(runOf({ cancel: 'PPPPPP FFFFFF PPPPPP' })).headline, 'item-2 helped on these tasks');
  });

  it('gives ratios with each task weighing the same, and none for what was not recorded', () => {
    const run = runOf({ cheap: 'PPP PEE', dear: 'PEE PPP' }, {}, ({ task, arm }) => ({
      usage: { credits: (task === 'dear' ? 10 : 1) * (arm === 'after' ? 2 : 1) },
    }));
    const ratios = summarise(run).comparisons[0]?.ratios.map(({ of, ratio }) => `${of} ${ratio}`);
    assert.deepEqual(ratios, ['credits 2', 'seconds 1']);
  });

  const twins = runOf(CLEAR).arms.map((arm) => ({ ...arm, digest: 'same' }));
  const doubts: [string, Run, RegExp][] = [
    ['a command', runOf(CLEAR, { agent: 'command', agentCommand: 'sh agent.sh' }), /^This is no evidence/],
    ['a scripted model', runOf(CLEAR, { model: 'scripted-1' }), /^This is no evidence/],
    ['a model on the same machine', runOf(CLEAR, { loopback: true }), /^This is no evidence/],
    ['identical arms', runOf(CLEAR, { arms: twins }), /any difference between them is chance/],
    ['hooks that never fired', runOf(CLEAR, {}, () => ({ hooks: 'silent' })), /No hook fired in "before" and "after"/],
    ['models that differed', runOf(CLEAR, {}, ({ arm }) => ({ model: arm })), /Different models answered/],
    [
      'a reach for the answers',
      runOf(CLEAR, {}, () => ({ flags: [{ kind: 'reached', detail: '' }] })),
      /12 trials reached/,
    ],
    ['a run that was stopped', runOf(CLEAR, { state: 'interrupted', trialsEach: 7 }), /2 trials left/],
  ];
  for (const [name, run, caveat] of doubts) {
    it(`claims no gain with ${name}`, () => {
      assert.equal(summarise(run).tone, 'unknown');
      assert.match(said(run), caveat);
      assert.doesNotMatch(said(runOf(CLEAR)), caveat);
    });
  }

  for (const [name, run] of doubts.slice(0, 4)) {
    it(`gives no figure with ${name} that could be quoted as evidence`, () => {
      const summary = summarise(run);
      assert.deepEqual([summary.isEvidence, summary.comparisons[0]?.verdict], [false, 'no-evidence']);
      const texts = resultBlocks(summary, { kind: 'text', text: '' }).flatMap((block) =>
        'text' in block ? block.text : 'items' in block ? block.items : [],
      );
      assert.match(texts[0] ?? '', /^Not evidence/);
      assert.doesNotMatch(texts.join('\n'), /than chance explains|helped|carry over/);
      for (const text of texts.filter((each) => each.includes('p = '))) assert.match(text, /no evidence|the stand-in/);
    });
  }

  it('names parts that changed together, and a model that was not pinned', () => {
    const arms = runOf(CLEAR).arms.map((arm) => ({ ...arm, differs: arm.differs.flatMap((file) => [file, 'b.md']) }));
    assert.match(
      said(runOf(CLEAR, { arms, model: undefined })),
      /changed together.*AGENTS\.md and b\.md[^]*not pinned/,
    );
    assert.doesNotMatch(said(runOf(CLEAR)), /changed together|not pinned/);
  });

  it("marks a task by its trials since it last changed, and by a real model's where there are any", () => {
    const run = runOf({ broken: 'FFF FFF', solved: 'PPP PPP', edited: 'PPP PPP' });
    const scripted = runOf({ broken: 'PPP PPP' }, { agentCommand: 'true' });
    const tasks = run.tasks.map((task) => (task.name === 'edited' ? { ...task, digest: 'new' } : task));
    const standings = standingsIn([run, scripted], tasks).map(({ name, standing }) => `${name} ${standing}`);
    assert.deepEqual(standings, ['broken nobody-passes', 'solved regression']);
  });
});

describe("a model's server", () => {
  it("is known to be on this machine from the agent's own settings", async () => {
    const codex = (provider: string) =>
      `model_provider = "${provider}"\n[model_providers.near]\nbase_url = "http://[::1]:9/v1"\n[model_providers.far]\nbase_url = "https://localhost.example.com"\n`;
    const asks = () => Promise.all(['claude', 'codex', 'kiro', 'command'].map(asksLoopback));
    const scratch = Scratch.folder({ '~/.codex/config.toml': codex('far') });
    assert.deepEqual(await asks(), [false, false, false, false]);
    scratch.write({
      '~/.codex/config.toml': codex('near'),
      '~/.claude/settings.json': { env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' } },
    });
    assert.deepEqual(await asks(), [true, true, false, false]);
  });
});

describe('a regression', () => {
  const regressions = (outcomes: Record<string, string>, ...earlier: Run[]) =>
    summarise(runOf(outcomes), earlier).regressions;

  it('is a task that collapses, however well the others do', () => {
    assert.match(regressions({ cancel: 'PPP FFF', filter: 'PPP PPP' }).join(), /^cancel passed 3 of 3/);
    assert.match(regressions({ cancel: 'PPPPPP FFFFFF', ...tasksOf(30, () => 'FFFFFF PPPPPP') }).join(), /^cancel/);
    assert.match(regressions({ cancel: 'PPPP PPPP', held: 'PPPP FFFF' }).join(), /^held/);
  });

  it('is not found between arms that have the same files', () => {
    const run = runOf({ cancel: 'PPPP FFFF' });
    assert.deepEqual(summarise({ ...run, arms: run.arms.map((arm) => ({ ...arm, digest: 'same' })) }).regressions, []);
  });

  it('is a small loss on many tasks', () => {
    assert.match(regressions(tasksOf(8, () => 'PPP PPF')).join(), /^The arm "after" passed less often/);
  });

  it('is a regression task that fails every time, even in both arms', () => {
    const past = runOf({ cancel: 'PPP PPP' }, EARLIER);
    assert.match(regressions({ cancel: 'FF FF' }, past).join(), /^cancel is a regression task/);
    assert.deepEqual(regressions({ cancel: 'FF FF' }, { ...past, agent: 'codex' }), []);
    assert.deepEqual(regressions({ cancel: 'PP EE' }, past), []);
    assert.deepEqual(regressions({ cancel: 'PP PF' }, past), []);
  });

  it('is rarely found in noise', () => {
    let seed = 8;
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    for (const [tasks, trials, arms, rate] of [
      [1, 3, 2, 0.5],
      [10, 3, 2, 0.5],
      [10, 3, 2, 0.8],
      [5, 6, 2, 0.6],
      [4, 4, 6, 0.5],
    ] as const) {
      const arm = () => Array.from({ length: trials }, () => (random() < rate ? 'P' : 'F')).join('');
      const alarms = Array.from({ length: 100 }, () =>
        regressions(tasksOf(tasks, () => Array.from({ length: arms }, arm).join(' '))),
      ).filter(({ length }) => length > 0).length;
      assert.ok(alarms <= 5, `${alarms} of 100 with ${tasks} tasks, ${trials} trials and ${arms} arms`);
    }
  });
});
