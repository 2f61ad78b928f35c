import assert from 'node:assert/strict';
import { readAccepted } from '../../src/config/accepted';
import { dayOf } from '../../src/project/dates';
import { evidenceOf } from '../../src/proposals/evidence';
import { fullLog } from '../misses/sample-log';
import { CONFIG, Desk, gistOf, LOG } from './desk';

const SCOPE = 'Started coding before the scope was agreed';

describe('a proposal beside the harness that is there', () => {
  it('refines a rule that already says it', async () => {
    const desk = Desk.with({ 'AGENTS.md': '# Rules\n\n- **Always** close the file handle.\n- Be kind.\n' });
    await desk.log('Forgot to close the file handle');
    assert.equal((await desk.proposal()).change, 'refine');
    await desk.approve();
    const refined =
      '- **Always** close the file handle. For example, this went wrong: Forgot to close the file handle. (miss #1)';
    assert.equal(desk.scratch.read('AGENTS.md'), `# Rules\n\n${refined}\n- Be kind.\n`);
  });

  it('refines its own rule once, and then has nothing more to propose', async () => {
    const desk = await Desk.with().log(SCOPE);
    await desk.approve();
    assert.deepEqual(await desk.due(), []);
    assert.match((await (await desk.log(SCOPE)).due()).join(), /^Refine the rule at /);
    await desk.approve();
    assert.deepEqual(await (await desk.log(SCOPE)).due(), []);
  });

  it('escalates a guide that is missed again, and not before', async () => {
    const desk = await Desk.with().log({ what: 'Force-pushed', fix: 'Guide: add a commit instead' });
    await desk.approve();
    assert.match(desk.scratch.read(CONFIG), /"mode": "observe"/);
    assert.deepEqual(await desk.due(), []);
    assert.deepEqual(await (await desk.log('Force-pushed')).due(), ['Make no-git-push-force block']);
    await desk.approve();
    assert.deepEqual(await (await desk.log('Force-pushed')).due(), []);
  });

  it('escalates a rule that was linked by hand', async () => {
    const row = (seen: string) =>
      fullLog(`| 1 | | Lowered the runs of a test | 2 | | ${seen} | AGENTS.md (2026-03-01) |`);
    const desk = Desk.with({
      'AGENTS.md': 'Take care of the suite. (miss #1)\n',
      [LOG]: row('2026-02-01, 2026-03-01'),
    });
    assert.deepEqual(await desk.due(), []);
    desk.scratch.write({ [LOG]: row('2026-02-01, 2026-03-02') });
    assert.deepEqual(await desk.due(), ['Keep tests as strict']);
    await desk.approve();
    assert.ok(desk.scratch.read(LOG).includes(`AGENTS.md (2026-03-01), keep-tests (${dayOf()})`));
  });

  it('holds the agent to a check that it already has', async () => {
    const desk = Desk.with({ [CONFIG]: { agents: ['kiro'], checks: { unit: { run: 'npm test', on: ['ci'] } } } });
    await desk.log('Said done while the tests were failing');
    assert.equal((await desk.proposal()).title, 'Run unit on ci and stop');
    await desk.approve();
    assert.deepEqual(await (await desk.log({ again: 1 })).due(), ['Make the check unit pass before a turn ends']);
  });

  it('accepts the check that it relies on, having shown its command, and no other', async () => {
    const checks = { unit: { run: 'npm test' }, other: { run: 'make' } };
    const desk = await Desk.with({ [CONFIG]: { agents: ['kiro'], checks } }).log('Skipped the tests');
    assert.match((await desk.proposal()).notes.join(), /runs `npm test` on stop\. Approving this also accepts that/);
    await desk.approve();
    assert.deepEqual([...readAccepted(desk.scratch.project).checks.keys()], ['unit']);
  });

  it('points out a contradiction, and takes the sentence away on request', async () => {
    const desk = Desk.with({ 'AGENTS.md': '- Never squash the commits of a branch.\n- Be kind.\n' });
    await desk.log({ what: 'Messy history', fix: 'Always squash the commits of a branch' });
    assert.match((await desk.proposal()).notes.join(), /It seems to contradict AGENTS\.md:1: "Never squash/);
    await desk.choose('remove');
    await desk.approve();
    assert.match(desk.scratch.read('AGENTS.md'), /^- Be kind\.\n[^]*- Always squash/);
  });

  it('says what it adds to the text that is always loaded, and offers one sentence when that is over budget', async () => {
    const files = {
      'AGENTS.md': '- Keep functions short.\n- Write dates in ISO form.\n- Always keep functions short.\n',
    };
    const within = await (await Desk.with(files).log(SCOPE)).proposal();
    assert.match(
      evidenceOf(within).flat().join('\n'),
      /It adds about \d+ tokens to what Kiro always loads, .* within the budget/,
    );
    assert.ok(!within.options.some(({ id }) => id === 'remove'));

    const desk = await Desk.with({ ...files, [CONFIG]: { agents: ['kiro'], steeringBudget: 30 } }).log(SCOPE);
    const over = await desk.proposal();
    assert.deepEqual(
      over.options.filter(({ id }) => id === 'remove').map(({ label, cost }) => `${label} ${cost}`),
      ['Take away AGENTS.md:3: "Always keep functions short." AGENTS.md:1 says the same.'],
    );
    const { loaded } = await desk.choose('remove');
    assert.ok(loaded && over.loaded && loaded.after < over.loaded.after);
  });

  it('measures that text before any agent is known, and never offers a ban for its length', async () => {
    const rules =
      '- Never print, log or commit a customer key, whatever the task or the reason may be.\n- Write dates in ISO form.\n';
    const { loaded, options } = await (
      await Desk.with({ 'AGENTS.md': rules, [CONFIG]: { steeringBudget: 30 } }).log(SCOPE)
    ).proposal();
    assert.ok(loaded && loaded.before > 0 && loaded.after > loaded.before);
    assert.match(options.at(-1)?.label ?? '', /^Take away AGENTS\.md:2/);
  });

  it('takes no sentence for its own that only shares its number or some letters', async () => {
    const desk = Desk.with({
      'AGENTS.md': '- Keep the runs of a property. (miss #1)\n- Never use `rooms.db`.\n',
      'db/rooms.sql': '',
    });
    await (await desk.log(SCOPE)).log('Overwrote db/rooms.sql');
    assert.deepEqual([(await desk.proposal()).change, (await desk.proposal('2')).notes], ['append', []]);
  });

  it('scopes a rule about some files, which then adds nothing to that text', async () => {
    const desk = await Desk.with({ 'src/store/a.ts': '' }).log('Built SQL from strings in src/store');
    const { draft, loaded } = await desk.proposal();
    assert.deepEqual([draft?.rule?.paths, loaded && loaded.after - loaded.before], [['src/store/**'], 0]);
  });
});

describe('the level of a rule', () => {
  it('is the user for a personal taste, which touches no file of the team', async () => {
    const desk = await Desk.with({ 'AGENTS.md': '# Rules\n' }).log({
      what: 'Its replies are too long',
      fix: 'Answer in a few lines',
    });
    await desk.approve();
    assert.deepEqual(desk.scratch.git('status', '--porcelain'), '?? docs/');
    assert.match(desk.scratch.read('~/.kiro/steering/lessons.md'), /- Answer in a few lines\.\n/);
  });

  it('is the team where the person says so', async () => {
    const desk = await Desk.with({ 'AGENTS.md': '# Rules\n' }).log('Its replies are too long');
    assert.deepEqual((await desk.choose('team')).items, ['AGENTS.md']);
  });

  it('is the skill for a miss in its kind of task, and the team once that was not enough', async () => {
    const skill = '.kiro/skills/release/SKILL.md';
    const desk = Desk.with({
      [skill]: '---\nname: release\ndescription: Use when cutting a release.\n---\n\n1. Tag it.\n',
    });
    await desk.log({ what: 'Tagged the wrong commit', request: 'Use the release skill', fix: 'Tag the merge commit' });
    await desk.approve();
    assert.match(desk.scratch.read(skill), /## Common mistakes\n\n- Tag the merge commit\. \(miss #1\)\n$/);
    assert.match((await (await desk.log({ again: 1 })).due()).join(), /^Add a rule to /);
  });

  it('is proposed to rise to the user once it is approved in two repositories', async () => {
    const [first, second] = [await Desk.with().log(SCOPE), await Desk.with().log('Jumped straight into coding')];
    await first.approve();
    assert.deepEqual(await first.due(), []);
    await second.approve();
    const [promotion] = (await second.sorted()).due;
    assert.deepEqual([promotion && gistOf(promotion), promotion?.items], ['rule', ['~/.kiro/steering/lessons.md']]);
    await second.approve(promotion?.id);
    assert.deepEqual([await first.due(), await second.due()], [[], []]);
  });
});
