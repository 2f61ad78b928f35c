import assert from 'node:assert/strict';
import { applyPlan } from '../../../src/changes/journal';
import { undo, undoable } from '../../../src/changes/undo';
import { planExample } from '../../../src/flows/scopes/example';
import { planRollback, undoLearned } from '../../../src/flows/scopes/learned';
import { acceptedAmong, correctionsPerRun } from '../../../src/flows/scopes/outcomes';
import type { Decision } from '../../../src/flows/stages/decide';
import { readReactions } from '../../../src/flows/stages/reactions';
import { dayOf } from '../../../src/project/dates';
import type { Plan } from '../../../src/project/plan';
import { reject } from '../../../src/proposals/decide';
import { optionCalled } from '../../../src/proposals/options';
import { Staged } from '../../support/flows';
import { Scratch } from '../../support/scratch';
import { CONFIG, Desk, LOG } from '../desk';

const step = (id: string) => ({ id, prompt: `Write the ${id}.`, tools: 'read-only', checkpoint: true });
const FLOW = { steps: [step('plan'), step('review')] };
const PLAN_SCOPE = '.misslog/scopes/ship/plan.md';
const say = (comment: string): Decision => ({ action: 'comment', comment });
const APPROVE = { action: 'approve' } as const;

class Team extends Staged {
  readonly desk = new Desk(this.scratch);
  private runs = 0;

  constructor() {
    super({ [CONFIG]: { agents: ['claude'] }, '.misslog/flows/ship.json': FLOW, '.misslog/flows/mend.json': FLOW });
    this.scratch.git('config', 'user.name', 'A <b> --> Reviewer');
  }

  /** One run, with these decisions in turn. It is left waiting. */
  async react(flow: string, ...decisions: Decision[]): Promise<string> {
    await this.start(flow, `Task ${++this.runs}`);
    for (const decision of decisions)
      await (['approve', 'retry', 'send-back'].includes(decision.action)
        ? this.resume(decision)
        : this.decide(decision));
    return this.id;
  }

  async only() {
    const [proposal, ...more] = (await this.desk.sorted()).due;
    assert.deepEqual(more, []);
    return proposal ?? assert.fail('There is no proposal.');
  }
}

describe('feedback in flows', () => {
  it("becomes a step's rule, is attributed, and is rolled back in another clone", async () => {
    const team = new Team();
    const { scratch, desk } = team;
    const edit = (text: string): Decision => ({ action: 'edit', text: `${text}\n\n## Rollback\n` });
    const runs = [await team.react('ship', edit('plan number 1'))];
    assert.deepEqual(await desk.due(), []);
    runs.push(await team.react('ship', edit('plan number 2')));
    const { name, id, title, reason, evidence, options } = await team.only();
    assert.equal(title, 'Include a section "Rollback". For the step "plan" of "ship"');
    assert.equal(reason, 'The same edit was made in 2 runs, always at this one step.');
    assert.deepEqual(
      evidence?.map(({ text }) => text),
      runs.map((run) => `ship/plan, run ${run}: added the section "Rollback"`),
    );
    assert.deepEqual(
      options.map((option) => option.id),
      ['step:ship/plan', 'flow:ship', 'team', 'user'],
    );

    await desk.approve(id);
    await undo(scratch.project);
    assert.equal(scratch.has(PLAN_SCOPE), false);
    await desk.approve(id);
    const mark = `<!-- ${name}: approved by A b Reviewer on ${dayOf()}, from the runs ${runs.join(', ')} -->`;
    assert.ok(scratch.read(PLAN_SCOPE).endsWith(`- Include a section "Rollback". ${mark}\n`));
    assert.deepEqual(await desk.due(), []);

    scratch.edit(
      PLAN_SCOPE,
      (text) => `Be brief.\r\n\r\n${text.replace('Include', 'Always have').replaceAll('\n', '\r\n')}`,
    );
    const clone = Scratch.folder();
    clone.git('clone', '--quiet', scratch.commit().root, '.');
    assert.equal((await clone.json<{ undone: string }>('undo', name)).undone, `Roll back ${name}`);
    assert.equal(clone.read(PLAN_SCOPE), 'Be brief.\r\n');
    await assert.rejects(undoLearned(clone.project, name), /No scope holds/);
    await undoLearned(scratch.project, name, undoable(scratch.project)[0]?.id);
    assert.equal(scratch.read(PLAN_SCOPE), 'Be brief.\r\n');
    assert.deepEqual(await desk.due(), []);
  });

  it('widens with its evidence, waits once rejected, and goes where the person chooses', async () => {
    const team = new Team();
    const { scratch, desk } = team;
    await team.react('ship', say('Check the migrations first.'));
    await team.react('ship', APPROVE, say('Look at the migrations before you start.'));
    const forFlow = await team.only();
    assert.equal(forFlow.title, 'Check the migrations first. For every step of "ship"');
    reject(scratch.project, forFlow);
    assert.deepEqual(await desk.due(), []);

    await team.react('mend', say('Check migrations.'));
    const forTeam = await team.only();
    assert.deepEqual([forTeam.name, forTeam.title], [forFlow.name, 'Check the migrations first. For the team']);
    assert.deepEqual((await desk.choose('step:mend/review', forTeam.name)).items, ['.misslog/scopes/mend/review.md']);
    const [file = ''] = (await desk.choose('team', forTeam.name)).items;
    await desk.approve(forTeam.name);
    assert.match(scratch.read(file), /^- Check the migrations first\. <!-- learned-/m);
    assert.deepEqual(await desk.due(), []);
    await undoLearned(scratch.project, forTeam.name);
    assert.equal(scratch.has(file), false);
  });

  it("is the user's where it is personal, and is not proposed where a person has written it down", async () => {
    const team = new Team();
    for (const flow of ['ship', 'mend']) await team.react(flow, say('I prefer numbered steps.'));
    const { title, items } = await team.only();
    assert.deepEqual([title, items[0]?.slice(0, 10)], ['I prefer numbered steps. For you', '~/.claude/']);
    team.scratch.write({ 'CLAUDE.md': 'Always use numbered steps.\n' });
    assert.deepEqual(await team.desk.due(), []);
  });

  it('is not proposed again in part, where one rule joins several instructions', async () => {
    const team = new Team();
    team.scratch.write({ '../say/plan': 'Status: draft' });
    for (const text of ['Owner: QA\nAll dates in UTC', 'Owner: QA\nAll dates are in UTC.'])
      await team.react('ship', { action: 'edit', text });
    await team.desk.approve((await team.only()).id);
    assert.match(
      team.scratch.read(PLAN_SCOPE),
      /Leave out this: "Status: draft\." Include this: "Owner: QA\." Include this: "All/,
    );
    assert.deepEqual(await team.desk.due(), []);
  });

  it('gives a step that is often rerun an example, and counts the corrections of each run', async () => {
    const team = new Team();
    const { scratch, desk } = team;
    await team.react('ship', { action: 'stop' });
    await team.react('ship', { action: 'retry' }, { action: 'edit', text: 'Sign in with token=abcd1234.' }, APPROVE);
    const { name, title } = await team.only();
    assert.equal(title, 'Give the step "plan" of "ship" an example');
    await desk.approve(name);
    const example = '.misslog/scopes/ship/plan.example.md';
    assert.match(scratch.read(example), /^<!-- learned-.* -->\nSign in with token=\[secret\]\.\n$/);
    assert.deepEqual(await desk.due(), []);
    await undoLearned(scratch.project, name);
    assert.equal(scratch.has(example), false);
    await scratch.json('example', 'ship', 'plan', '--yes');
    assert.match(scratch.read(example), /Sign in with/);

    assert.deepEqual(
      correctionsPerRun(scratch.project).map(({ corrections, edits, reruns, isAbandoned }) => [
        corrections,
        edits,
        reruns,
        isAbandoned,
      ]),
      [
        [0, 0, 0, true],
        [2, 1, 1, false],
      ],
    );
  });

  it('rolls an example back to the one that it replaced', async () => {
    const team = new Team();
    const { project } = team.scratch;
    const examples: Plan[] = [];
    for (const text of ['The first.', 'The second.']) {
      const run = await team.react('ship', { action: 'edit', text }, APPROVE);
      const accepted = acceptedAmong(readReactions(project)).find((each) => each.run === run) ?? assert.fail();
      const plan = await planExample(project, accepted);
      await applyPlan(project, plan);
      examples.unshift(plan);
    }
    for (const { names = [], edits } of examples) {
      const rollback = await planRollback(project, names[0] ?? '');
      assert.equal(rollback.edits[0]?.after, edits[0]?.before);
      await applyPlan(project, rollback);
    }
    assert.equal(team.scratch.has('.misslog/scopes/ship/plan.example.md'), false);
  });

  it("lets a miss's rule go to a flow or a step", async () => {
    const team = new Team();
    const { scratch, desk } = team;
    await team.react('ship', APPROVE);
    await desk.log({ what: 'The plan to ship was vague', fix: 'Name each file that will change' });
    const proposal = await desk.proposal();
    assert.deepEqual(
      proposal.options.map(({ id }) => id),
      ['flow:ship', 'step:ship/plan', 'team', 'user'],
    );
    assert.equal(optionCalled(scratch.project, proposal, 'flow:change'), 'flow:change');
    assert.throws(() => optionCalled(scratch.project, proposal, 'step:ship/deploy'), /has no step "deploy"/);
    await desk.choose(optionCalled(scratch.project, proposal, 'step'));
    await desk.approve();
    assert.match(scratch.read(PLAN_SCOPE), /^- Name each file that will change\. \(miss #1\) <!-- learned-/m);
    assert.ok(scratch.read(LOG).includes(PLAN_SCOPE));
  });
});
