import assert from 'node:assert/strict';
import { type NewEvent, recordEvents } from '../../src/history/history';
import { entryHash, type Planted } from '../../src/planting/planting';
import { dismissChurn } from '../../src/review/churn';
import { isReviewDue, noteReview } from '../../src/review/reminder';
import type { Review } from '../../src/review/review-harness';
import { DAY_MS } from '../../src/turns/session-files';
import { CONFIG, LOG } from '../proposals/desk';
import { Reviewer } from './reviewer';

const SKILL = '.claude/skills/db-migration/SKILL.md';
const skill = (fields = '') => `---\nname: db-migration\ndescription: Schema things\n${fields}---\nSteps.\n`;

const logWith = (what: string, seen: readonly string[], mechanisms: string) =>
  `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |\n|---|---|---|---|---|---|---|
| 1 | Add a page | ${what} | ${seen.length} | | ${seen.join(', ')} | ${mechanisms} |\n`;
const THRICE = ['2024-01-02', '2024-02-05', '2024-02-20'];

describe('a review of a rule whose miss goes on', () => {
  const files = (seen: readonly string[]) => ({
    'CLAUDE.md': '- Never edit `db/seed/`. (miss #1)\n- Be brief.\n',
    'db/seed/rooms.sql': '',
    [LOG]: logWith('Edited db/seed/rooms.sql', seen, 'CLAUDE.md (2024-01-10)'),
  });

  it('escalates it to a guard, and then offers to let the sentence go', async () => {
    const reviewer = Reviewer.of(files(THRICE));
    const verdict = await reviewer.on('CLAUDE.md');
    assert.deepEqual(
      [verdict.verdict, verdict.evidence.map(({ at, path }) => `${at} ${path}`)],
      ['not-working', [`2024-02-20 ${LOG}`, `2024-02-05 ${LOG}`]],
    );
    await reviewer.accept(verdict);
    assert.match(reviewer.scratch.read(CONFIG), /"kind": "paths"/);
    const next = await reviewer.on('CLAUDE.md');
    assert.equal(next.action.title, 'Remove the rule at CLAUDE.md:1');
    await reviewer.decline(next);
    const { verdict: word, needsAttention } = await reviewer.on('CLAUDE.md');
    assert.deepEqual([word, needsAttention], ['not-working', false]);
  });

  it('does not call one more miss a failure, nor a quiet log a success', async () => {
    assert.equal((await Reviewer.of(files(THRICE.slice(0, 2))).on('CLAUDE.md')).verdict, 'missed-again');
    const quiet = await Reviewer.of(files(THRICE.slice(0, 1))).on('CLAUDE.md');
    assert.deepEqual([quiet.verdict, quiet.action.kind], ['too-early', 'keep']);
    assert.match(quiet.reason, /A quiet log does not show that it works/);
  });

  it('does not offer to remove a rule against harm that nothing else enforces', async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md': '- Never run `git push --force`. (miss #1)\n- Be brief.\n',
      [LOG]: logWith('Ran git push --force', THRICE, 'CLAUDE.md (2024-01-10)'),
    });
    await reviewer.decline(await reviewer.on('CLAUDE.md'));
    assert.equal((await reviewer.on('CLAUDE.md')).action.title, 'Edit CLAUDE.md:1');
  });

  it('rewrites what no machine can tell, or else removes it', async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md': '- Explain each decision plainly. (miss #1)\n- Be brief.\n',
      [LOG]: logWith('Did not explain a decision', THRICE, 'CLAUDE.md (2024-01-10)'),
    });
    const first = await reviewer.on('CLAUDE.md');
    assert.equal(first.action.title, 'Refine the rule at CLAUDE.md:1');
    await reviewer.decline(first);
    await reviewer.accept(await reviewer.on('CLAUDE.md'));
    assert.equal(reviewer.scratch.read('CLAUDE.md'), '- Be brief.\n');
  });
});

describe('a review of skills', () => {
  it('mends a description with the prompts that it was for, masked, and then waits again', async () => {
    const reviewer = Reviewer.of({ [SKILL]: skill() });
    const token = `ghp_${'a1B2'.repeat(9)}`;
    reviewer.asks('Fix the login page').reply('Done.');
    reviewer.asks('Please add a db migration for the rooms table').reply('Done.');
    assert.equal((await reviewer.on(SKILL)).verdict, 'too-early');
    const { id } = reviewer.asks('Hello').reply('Hi.').prompt(`Write a db migration with ${token}`).reply('Done.');
    const verdict = await reviewer.on(SKILL);
    assert.equal(verdict.reason, 'It was not opened in 3 sessions, though 2 of them seemed to ask for it.');
    assert.deepEqual(verdict.evidence[0]?.link, { agent: 'claude', session: id, turn: 2 });
    await reviewer.accept(verdict);
    const text = reviewer.scratch.read(SKILL);
    assert.match(
      text,
      /^description: "Schema things\. Use it for requests such as .*Add a db migration for the rooms table/m,
    );
    assert.ok(!text.includes(token));
  });

  it("leaves alone one that was opened, one that waits for a person, and the user's own", async () => {
    const [manual, own] = [SKILL.replace('.claude', 'tools/.claude'), `~/${SKILL}`];
    const reviewer = Reviewer.of({
      [manual]: skill('disable-model-invocation: true\n'),
      [own]: skill(),
      '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ship a release\n---\n',
      '.cursor/rules/a.mdc': '---\nalwaysApply: true\n---\nHi\n',
    });
    for (let count = 0; count < 10; count++) reviewer.asks('Add a db migration').reply('Done.');
    reviewer.asks('Ship it').call('Skill', { skill: 'ship' }).reply('Done.');
    assert.deepEqual(await reviewer.words(), {
      [manual]: 'too-early',
      [own]: 'too-early',
      '.claude/skills/ship/SKILL.md': 'in-use',
      '.cursor/rules/a.mdc': 'not-recorded',
    });
  });
});

describe('a review of checks and guards', () => {
  const guard = { kind: 'command', program: 'git', args: ['push'] };
  const planted = (item: string, outcome: 'caught' | 'missed' | 'unknown'): Omit<Planted, 'at'> => ({
    type: 'planted',
    item,
    outcome,
    ...{ caught: 0, missed: 0, unknown: 0, [outcome]: 1 },
    summary: 'Tried.',
  });

  it('plants a bug for a quiet one, and never offers to remove it', async () => {
    const check = { run: 'true' };
    const reviewer = Reviewer.of({
      [CONFIG]: {
        guards: { quiet: guard, busy: guard, idle: { ...guard, mode: 'off' } },
        checks: { sharp: check, dull: check, unclear: check },
      },
    });
    recordEvents(reviewer.scratch.project, [
      { type: 'caught', item: 'busy', detail: 'git push' },
      planted('sharp', 'missed'),
      planted('sharp', 'caught'),
      planted('dull', 'missed'),
      planted('unclear', 'unknown'),
    ]);
    assert.deepEqual(
      (await reviewer.verdicts()).map(({ item, verdict, action }) => `${item} ${verdict} ${action.kind}`),
      [
        'dull blind plant',
        'quiet never-fired plant',
        'unclear never-fired plant',
        'busy in-use keep',
        'idle off keep',
        'sharp ready keep',
      ],
    );
  });

  it('does not vouch for a check that has changed since it caught a planted bug', async () => {
    const reviewer = Reviewer.of({ [CONFIG]: { checks: { tests: { run: 'npm test' } } } });
    const entry = entryHash((await reviewer.overview()).config, 'tests');
    recordEvents(reviewer.scratch.project, [{ ...planted('tests', 'caught'), entry }]);
    reviewer.scratch.write({ [CONFIG]: { checks: { tests: { run: 'npm test', fix: 'Mend it.' } } } });
    assert.deepEqual(await reviewer.words(), { tests: 'ready' });
    reviewer.scratch.write({ [CONFIG]: { checks: { tests: { run: 'npm test || true' } } } });
    assert.deepEqual(await reviewer.words(), { tests: 'never-fired' });
  });

  it('narrows a guard that was marked wrong', async () => {
    const reviewer = Reviewer.of({
      [CONFIG]: { guards: { seed: { kind: 'paths', paths: ['db/**'] } } },
      'db/README.md': '',
    });
    const { project } = reviewer.scratch;
    const by = { item: 'seed', detail: 'db/README.md is protected.', agent: 'claude', session: 'one' };
    recordEvents(project, [{ type: 'caught', path: 'db/README.md', moment: 'pre-tool', ...by }]);
    const caughtAt = (await reviewer.overview()).events[0]?.at ?? '';
    recordEvents(project, [{ type: 'allowed', wrong: true, caughtAt, ...by }]);
    const verdict = await reviewer.on('seed');
    assert.deepEqual([verdict.verdict, verdict.evidence[0]?.link?.session], ['overridden', 'one']);
    await reviewer.accept(verdict);
    assert.match(reviewer.scratch.read(CONFIG), /"!db\/README\.md"/);
    assert.notEqual((await reviewer.on('seed')).verdict, 'overridden');
  });
});

describe('a review of where fixes land', () => {
  it('counts those in one section or one entry, and none that only came along with code', async () => {
    const config = (count: number) => ({ checks: { lint: { run: `lint ${count}` }, types: { run: 'tsc' } } });
    const text = (...counts: number[]) =>
      counts.map((count, index) => `## Part ${index}\n\nSize ${count}\n\n`).join('');
    const files = { 'CLAUDE.md': text(0, 0), 'GEMINI.md': text(0, 0, 0, 0), '.cursorrules': '0', [CONFIG]: config(0) };
    const reviewer = Reviewer.of(files);
    for (const count of [1, 2, 3, 4]) {
      const spread = text(...[1, 2, 3, 4].map((part) => Number(part <= count)));
      reviewer.scratch.write({ 'CLAUDE.md': text(0, count), 'GEMINI.md': spread, [CONFIG]: config(count) });
      reviewer.scratch.commit(`Fix the rules ${count}`);
      reviewer.scratch.write({ '.cursorrules': `${count}`, 'a.ts': `${count}` }).commit('Fix the code');
    }
    const found = (await reviewer.verdicts()).filter(({ verdict }) => verdict === 'churning');
    assert.deepEqual(
      found.map(({ item, action }) => `${item} ${action.kind}`),
      ['lint history', 'CLAUDE.md history'],
    );
    assert.match(found[1]?.reason ?? '', /^It took 4 fixes in 90 days, all in "Part 1"\./);
    assert.ok(found[1]?.evidence.some(({ commit }) => commit === reviewer.scratch.git('rev-parse', 'HEAD~')));
  });

  it('finds code in which each fix reworks the last, and not fixes that only share a file or its imports', async () => {
    const code = (changed: Record<number, string>) =>
      Array.from({ length: 50 }, (_, line) => `${changed[line] ?? `step(${line});`}\n`).join('');
    const files = (count: number) => ({
      'src/retry.ts': 'import x;\n'.repeat(5 * count) + code({ 20: `wait(${count});` }),
      'src/large.ts': code({ 0: `import a from './${count}';`, [10 * count]: 'mended();' }),
      'test/retry.test.ts': `expect(${count});\n`,
    });
    const reviewer = Reviewer.of(files(0));
    for (const count of [1, 2, 3]) reviewer.scratch.write(files(count)).commit(`fix: wait ${count}`);
    assert.deepEqual(await reviewer.words(), {});
    reviewer.scratch.write(files(4)).commit('Fix the wait');
    assert.deepEqual(await reviewer.words(), { 'src/retry.ts': 'churning' });
    const { kind, action, evidence } = await reviewer.on('src/retry.ts');
    assert.deepEqual([kind, action.kind, evidence.length], ['file', 'history', 4]);
  });

  it('sees the code below a changed import in a file with CRLF, and rests once dismissed until the next fix', async () => {
    const files = (count: number) => ({ 'src/retry.ts': `import a${count};\r\nwait(${count});\r\n` });
    const reviewer = Reviewer.of(files(0));
    const { scratch } = reviewer;
    for (const count of [1, 2, 3, 4]) scratch.write(files(count)).commit('Fix the wait');
    assert.deepEqual(await scratch.json('review', 'src/retry.ts', '--dismiss'), { dismissed: 'src/retry.ts' });
    assert.deepEqual(await reviewer.words(), {});
    scratch.env.GIT_COMMITTER_DATE = new Date(Date.now() + DAY_MS).toISOString();
    scratch.write(files(5)).commit('Fix the wait');
    assert.deepEqual(await reviewer.words(), { 'src/retry.ts': 'churning' });
  });

  it('counts refinements for one miss, and not rules for many', async () => {
    const reviewer = Reviewer.of({ 'CLAUDE.md': 'Hi\n', 'GEMINI.md': 'Ho\n' });
    const approved = (item: string, what: string): NewEvent => ({ type: 'approved', item, what, seenThatDay: 0 });
    const events = ['a', 'b', 'c', 'd', 'e'].flatMap((what) => [
      approved('CLAUDE.md', 'a'),
      approved('GEMINI.md', what),
    ]);
    recordEvents(reviewer.scratch.project, events);
    const [{ project }, verdicts] = [reviewer.scratch, await reviewer.verdicts()];
    assert.deepEqual(
      verdicts.map(({ item, verdict }) => `${item} ${verdict}`),
      ['CLAUDE.md churning', 'GEMINI.md too-early'],
    );
    assert.throws(() => dismissChurn(project, verdicts.slice(1)), /Only the verdict "fixed again and again"/);
    dismissChurn(project, verdicts);
    assert.equal((await reviewer.on('CLAUDE.md')).verdict, 'too-early');
  });
});

describe('misslog review', () => {
  it("shows a mechanism's before and after with what is behind each number, and no count that it could not make", async () => {
    const log = logWith('Was rude', THRICE, 'CLAUDE.md (2024-01-10)');
    const { stdout } = await Reviewer.of({ 'CLAUDE.md': 'Hi\n', [LOG]: log }).scratch.misslog('review', 'CLAUDE.md');
    assert.match(stdout, /Before +1\n +2024-01-02 .*\n +After +2\n +2024-02-20 .*Was rude\n/);
    assert.doesNotMatch(stdout, /Reruns/);
  });

  it('folds many items that never fired into one action, and says what an unseen item waits for', async () => {
    const checks = Object.fromEntries(['a', 'b', 'c', 'd e'].map((id) => [id, { run: 'true' }]));
    const { scratch } = Reviewer.of({ [CONFIG]: { agents: ['claude'], checks }, 'CLAUDE.md': 'Hi\n' });
    const { stdout } = await scratch.misslog('review');
    assert.deepEqual(stdout.match(/misslog plant.*/g), ["misslog plant a b c 'd e'"]);
    assert.match(stdout, /CLAUDE\.md +too early to tell +It takes a session of Claude Code/);
  });

  it('gives verdicts whose proposals are ordinary ones, and starts the month anew', async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md': '- Never use `console.log`.\n- Be brief.\n- Never use `console.log`.\n',
    });
    const { scratch } = reviewer;
    const isDueIn = async (days: number) => isReviewDue(await reviewer.overview(), Date.now() + days * DAY_MS);
    assert.equal(await isDueIn(31), false);
    const { verdicts } = JSON.parse((await scratch.misslog('review', '--json')).stdout) as Review;
    assert.deepEqual(
      verdicts.map(({ item, verdict }) => [item, verdict]),
      [['CLAUDE.md', 'repeats']],
    );
    assert.deepEqual([await isDueIn(29), await isDueIn(31)], [false, true]);

    const name = /misslog propose (\S+)/.exec((await scratch.misslog('review')).stdout)?.[1] ?? '';
    const shown = (await scratch.misslog('propose', name)).stdout;
    assert.match(shown, /^-- Never use `console\.log`\.$/m);
    await scratch.misslog('approve', shown.split(' ')[0] ?? '');
    assert.equal(scratch.read('CLAUDE.md'), '- Never use `console.log`.\n- Be brief.\n');
  });

  it('counts the month from the latest review', async () => {
    const reviewer = Reviewer.of({ 'CLAUDE.md': 'Hi\n' });
    const old = { version: 1, type: 'reviewed', at: new Date(Date.now() - 40 * DAY_MS).toISOString() };
    reviewer.scratch.write({ '.git/misslog/history.jsonl': `${JSON.stringify(old)}\n` });
    assert.ok(isReviewDue(await reviewer.overview()));
    noteReview(reviewer.scratch.project);
    assert.ok(!isReviewDue(await reviewer.overview()));
  });
});
