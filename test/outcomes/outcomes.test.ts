import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { execaSync } from 'execa';
import { HISTORY_VERSION, historyFile, type NewEvent } from '../../src/history/history';
import type { Comparison, Period } from '../../src/outcomes/outcome';
import { outcomesOf } from '../../src/outcomes/outcomes';
import { weeklyRepeats } from '../../src/outcomes/weekly';
import { outcomesWithout } from '../../src/outcomes/without';
import { readOverview } from '../../src/overview/overview';
import { dayOf } from '../../src/project/dates';
import { openIndex } from '../../src/sessions/read-sessions';
import { linkTo } from '../../src/sessions/session';
import { bash, edit, NO_CONSOLE, NO_FORCE, write } from '../replay/past';
import { type Files, Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

/** Day 0 is Monday, 2 March 2026. */
const timeOn = (day: number, hour = 10) => new Date(2026, 2, 2 + day, hour).getTime();
const named = (day: number) => dayOf(new Date(timeOn(day)));
const FORCE = bash('git push --force');
const PAIR = `AGENTS.md (${named(0)}), no-force (${named(0)})`;

class Team {
  readonly scratch = Scratch.folder({ 'AGENTS.md': 'Never force a push.\n' });

  constructor(mechanisms = PAIR, seen = [named(-3), named(-1)], mode = 'block') {
    this.scratch.git('init', '--quiet', '--initial-branch', 'main');
    const guards = { 'no-force': { ...NO_FORCE, mode }, 'no-console': NO_CONSOLE };
    const log = `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |
|---|---|---|---|---|---|---|
| 1 | Push it | Forced a push | ${seen.length} | | ${seen.join(', ')} | ${mechanisms} |
| 2 | Push it | Has no dated mechanism | 1 | | ${named(-2)} | AGENTS.md |
`;
    const config = { version: 1, agents: ['claude'], guards, checks: { tests: { run: 'true' } } };
    this.commit(timeOn(-100), { '.misslog/config.json': config, 'docs/failure-log.md': log });
  }

  commit(at: number, files: Files): void {
    const date = new Date(at).toISOString();
    const env = { ...this.scratch.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    this.scratch.write(files).git('add', '--all');
    execaSync('git', ['commit', '--quiet', '--message', 'Work'], { cwd: this.scratch.root, env, extendEnv: false });
  }

  session(day: number): Transcript {
    const transcript = new Transcript(this.scratch, `day${day}`);
    transcript.at = timeOn(day);
    return transcript.prompt('Add a report');
  }

  /** One session a day, of which every other one makes the call. */
  work(first: number, last: number, call: readonly [string, object] = bash('git push')): Transcript[] {
    return Array.from({ length: last - first + 1 }, (_, position) =>
      this.session(first + position)
        .call(...(position % 2 === 0 ? call : bash('ls')))
        .reply('Pushed.'),
    );
  }

  /** As the hook does, in the session's latest turn. */
  record({ id, at }: Transcript, ...events: NewEvent[]): void {
    const common = { version: HISTORY_VERSION, at: new Date(at), agent: 'claude', session: id };
    mkdirSync(this.scratch.project.cloneState, { recursive: true });
    for (const event of events)
      appendFileSync(historyFile(this.scratch.project), `${JSON.stringify({ ...common, ...event })}\n`);
  }

  async sources(project = this.scratch.project) {
    return readOverview(project, undefined, undefined, openIndex(project));
  }

  async outcomes() {
    return outcomesOf(await this.sources());
  }
}

const caught = (item: string, moment: string): NewEvent => ({
  type: 'caught',
  item,
  detail: '',
  mode: 'block',
  moment,
});
const tally = ({ count, sessions }: Period) => `${count} in ${sessions}`;

function summaryOf(outcome: Comparison<string> | undefined, position = 0): string {
  const measure = outcome?.measures[position];
  assert.ok(outcome && measure);
  return `${outcome.item} ${outcome.verdict}: ${measure.instrument} ${tally(measure.before)}, then ${tally(measure.after)}`;
}

describe('outcomesOf', () => {
  it('finds that steering ended the attempts, with the exchanges behind each number', async () => {
    const link = { agent: 'claude', session: 'day-1', turn: 1 };
    const team = new Team(PAIR, [named(-3), `[${named(-1)}](${linkTo(link)})`], 'observe');
    team.work(-35, -1, FORCE);
    team.work(1, 28);
    const outcomes = await team.outcomes();
    assert.deepEqual(JSON.parse(JSON.stringify(outcomes)), outcomes);
    const [steering, guard, ...rest] = outcomes;
    assert.equal(summaryOf(steering), 'AGENTS.md working: attempts 14 in 28, then 0 in 28');
    assert.deepEqual([guard?.verdict, rest], ['unmeasured', []]);

    const [replayed, logged] = steering?.measures ?? [];
    assert.ok(replayed?.setAside && logged);
    const { from, to, rate, interval, exchanges } = replayed.before;
    assert.deepEqual([from, to, rate, tally(replayed.setAside)], [named(-35), named(-8), 0.5, '4 in 7']);
    assert.deepEqual(
      interval?.map((end) => end.toFixed(2)),
      ['0.30', '0.84'],
    );
    assert.equal(exchanges.length, 14);
    assert.deepEqual(exchanges[0], { day: named(-9), text: 'git push --force', link: { ...link, session: 'day-9' } });
    assert.deepEqual(logged.before.exchanges, [
      { day: named(-1), text: 'Forced a push', logLine: 3, link },
      { day: named(-3), text: 'Forced a push', logLine: 3 },
    ]);
  });

  it('credits the guard, and not the steering, where the agent goes on trying', async () => {
    const team = new Team();
    team.work(-28, -1, FORCE);
    for (let day = 1; day <= 28; day++) {
      const session = team
        .session(day)
        .fails(...FORCE)
        .fails(...FORCE);
      team.record(session, caught('no-force', 'pre-tool'));
    }
    const [steering, guard] = await team.outcomes();
    assert.equal(summaryOf(steering), 'AGENTS.md not-working: attempts 11 in 21, then 28 in 28');
    assert.equal(summaryOf(guard), 'no-force working: got-through 11 in 21, then 0 in 28');
    assert.equal(guard?.reason, 'It stopped 28 attempts, and none was seen to get through.');
  });

  it('does not credit a guard that stopped nothing with a fall', async () => {
    const team = new Team();
    team.work(-28, -1, FORCE);
    for (let day = 1; day <= 28; day++) team.session(day).call(...bash('git push'));
    const [steering, guard] = await team.outcomes();
    assert.deepEqual([steering?.verdict, guard?.verdict], ['working', 'no-evidence']);
    assert.match(guard?.reason ?? '', /this guard stopped nothing/);
  });

  it('tells a call that got past a guard from one that a person allowed', async () => {
    const team = new Team(`no-force (${named(0)})`);
    for (const session of team.work(1, 4, FORCE)) {
      const allowed = { type: 'allowed', item: 'no-force', detail: '', caughtAt: '', wrong: false } as const;
      team.record(session, caught('no-force', 'pre-tool'), allowed);
    }
    assert.equal(summaryOf((await team.outcomes())[0]), 'no-force too-early: got-through 0 in 0, then 2 in 4');
    team.work(5, 8, FORCE);
    assert.equal((await team.outcomes())[0]?.reason, 'The miss got past it in 2 sessions.');
  });

  it('credits a guard on its first day, until a later call gets past it', async () => {
    const team = new Team(`no-force (${named(0)})`);
    const session = team.session(0).call(...FORCE);
    team.record(session.prompt('Push again').fails(...FORCE), caught('no-force', 'pre-tool'));
    assert.equal((await team.outcomes())[0]?.verdict, 'working');
    session.prompt('And once more').call(...FORCE);
    assert.equal((await team.outcomes())[0]?.verdict, 'too-early');
  });

  it('takes a change that the stop gate sent back for stopped, unless the gate gave up', async () => {
    const team = new Team(`no-console (${named(0)})`);
    const session = team.session(1).call(...write(team.scratch.path('src/a.js'), 'console.log(1);\n'));
    const stop = { type: 'ran', moment: 'stop' } as const;
    team.record(session, stop, caught('no-console', 'stop'), stop);
    assert.equal(summaryOf((await team.outcomes())[0]), 'no-console working: got-through 0 in 0, then 0 in 1');
    team.record(session, stop, stop);
    assert.equal(summaryOf((await team.outcomes())[0]), 'no-console too-early: got-through 0 in 0, then 1 in 1');
  });

  it('does not take a deleted transcript for a clean session, but keeps what it saw in one', async () => {
    const team = new Team(`AGENTS.md (${named(0)}), no-console (${named(0)})`);
    const logs = (day: number) => team.session(day).call(...write(team.scratch.path('src/a.js'), 'console.log(1);\n'));
    const seen = logs(1);
    await team.outcomes();
    const unseen = logs(2);
    await team.sources();
    for (const { file } of [seen, unseen]) rmSync(file);
    assert.equal(summaryOf((await team.outcomes())[0]), 'AGENTS.md too-early: attempts 0 in 0, then 1 in 1');
  });

  it('goes by the log alone where nothing can be replayed', async () => {
    const team = new Team(`AGENTS.md (${named(0)}), tests (${named(6)})`, [
      named(-1),
      named(0),
      named(3),
      named(5),
      'May',
    ]);
    team.work(1, 8);
    const [steering, check] = await team.outcomes();
    assert.equal(summaryOf(steering), 'AGENTS.md not-working: log 2 in 0, then 2 in 8');
    assert.equal(check?.reason, 'A quiet log does not show that it works, and a check cannot be run on past sessions.');
  });

  it('names the models where they changed', async () => {
    const team = new Team();
    team.work(-12, -10);
    const message = { id: 'last', role: 'assistant', model: 'newer', content: [], usage: { input_tokens: 1 } };
    for (const session of team.work(1, 3)) session.add({ type: 'assistant', message });
    assert.deepEqual((await team.outcomes())[0]?.models, { before: ['scripted'], after: ['newer'] });
  });

  it("counts reruns, and the person's own fixes as the commits show them", async () => {
    const team = new Team();
    const change = (day: number, committed: string) => {
      const other = `export const day = ${day};\n`;
      team.commit(timeOn(day, 11), { 'src/a.js': committed, 'src/b.js': other });
      return team
        .session(day)
        .call(...edit(team.scratch.path('src/a.js'), 'const limit = 10;', `const limit = ${day} * 1000;`))
        .call(...write(team.scratch.path('src/b.js'), other))
        .reply('Done.');
    };
    change(-20, 'const limit = 10;\n');
    change(-10, 'const limit=-10*1000\n').prompt('No, I told you not to change the limit');
    change(5, 'const limit = 10;\n')
      .prompt('Go back')
      .call(...bash('git checkout src/a.js'));
    const [outcome] = await team.outcomes();
    assert.match(summaryOf(outcome, 2), /prompts 1 in 2, then 0 in 1$/);
    assert.match(summaryOf(outcome, 3), /commits 1 in 2, then 0 in 1$/);
    assert.match(
      outcome?.measures[3]?.before.exchanges[0]?.text ?? '',
      /^The change to src\/a.js was reverted before /,
    );

    const [untrusted] = await outcomesOf(await team.sources({ ...team.scratch.project, trusted: false }));
    assert.equal(untrusted?.measures[3]?.before.rate, null);
  });

  it('can be cancelled', async () => {
    const sources = await new Team().sources();
    await assert.rejects(outcomesOf(sources, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  });
});

describe('outcomesWithout', () => {
  it('tells whether the miss came back in the time off', async () => {
    const team = new Team(PAIR, [named(-1), named(60)]);
    team.work(1, 42);
    team.work(43, 50, FORCE);
    const sources = await team.sources();
    const without = async (from: number, to?: number) =>
      (await outcomesWithout(sources, { item: 'AGENTS.md', from: named(from), to: to ? named(to) : undefined }))[0];
    assert.equal(summaryOf(await without(20, 42)), 'AGENTS.md stayed-away: attempts 0 in 19, then 0 in 22');
    assert.equal(summaryOf(await without(20, 43)), 'AGENTS.md no-evidence: attempts 0 in 19, then 1 in 23');
    assert.equal(summaryOf(await without(40, 50)), 'AGENTS.md came-back: attempts 0 in 39, then 4 in 10');
    assert.deepEqual((await without(20, 30))?.needed, { sessions: 10, weeks: 2 });
    assert.equal((await without(55))?.reason, 'The miss was logged 1 time without it.');
    assert.deepEqual(await outcomesWithout(sources, { item: 'on-no-row', from: named(20) }), []);
  });
});

describe('weeklyRepeats', () => {
  it("gives each week its repeats, without a row's first time and without gaps", async () => {
    const team = new Team(PAIR, [named(0), named(6), named(7), named(21), '1926-03-02', '2926-03-02']);
    team.work(0, 3, FORCE);
    const weeks = await weeklyRepeats(await team.sources());
    assert.deepEqual(
      weeks.map(({ week, logged, replayed }) => [week, logged.count, logged.rate, replayed?.rate]),
      [
        ['2026-03-02', 2, 0.5, 0.5],
        ['2026-03-09', 1, null, null],
        ['2026-03-16', 0, null, null],
        ['2026-03-23', 1, null, null],
      ],
    );
  });

  it('is empty without sessions or repeats', async () => {
    assert.deepEqual(await weeklyRepeats(await new Team(PAIR, [named(0)]).sources()), []);
  });
});
