import assert from 'node:assert/strict';
import type { Question } from '../../../src/flows/engine/context';
import { readReactions } from '../../../src/flows/stages/reactions';
import { findProject } from '../../../src/project/project';
import { Staged, stepsOf } from '../../support/flows';
import { GOOD_VALUE, NOBODY } from '../../support/loops';

const FILE = '.misslog/flows/ship.json';
const LOOK = { id: 'look', tools: 'read-only', prompt: 'Look around.' };
const PLAN = { id: 'plan', tools: 'read-only', prompt: 'Plan it.', checkpoint: true };
const TELL = { id: 'tell', tools: 'read-only', prompt: 'Tell it.', reads: ['plan'] };

const flowOf = (steps: object[], script = {}, files = {}) => new Staged({ [FILE]: { steps }, ...files }, script);

describe('the checkpoints of a flow', () => {
  it('waits in spite of --yes, and hands on the edited file and the comments, and nothing else', async () => {
    const flow = flowOf([LOOK, PLAN, TELL]);
    const waiting = await flow.start('ship', 'Add a total.', { ...NOBODY, yes: true });
    assert.deepEqual([waiting.state, waiting.canResume, stepsOf(waiting)], ['waiting', true, 'look plan']);
    assert.equal((await flow.resume({ action: 'comment', comment: 'Mind the tax.' })).state, 'waiting');
    flow.scratch.write({
      [flow.artefacts.editableFile('plan')]: Buffer.from('\uFEFFMy plan\r\nin cents\r\n', 'utf16le'),
    });

    assert.equal((await flow.resume({ action: 'approve' })).state, 'converged');
    assert.match(flow.heard('tell-1'), /My plan\nin cents[^]*Mind the tax/);
    assert.doesNotMatch(flow.heard('tell-1'), /number 1|Plan it/);
    assert.equal(flow.scratch.has('../heard/plan-2'), false);
    const [comment, edit, approval] = readReactions(flow.scratch.project);
    assert.deepEqual([comment?.comment, approval?.action, approval?.version], ['Mind the tax.', 'approve', 2]);
    assert.deepEqual(
      [edit?.flow, edit?.step, edit?.textOf(edit.before ?? 0), edit?.textOf(edit.version ?? 0)],
      ['ship', 'plan', 'plan number 1\n', 'My plan\nin cents\n'],
    );
    flow.scratch.git('worktree', 'add', '--quiet', '../other');
    assert.equal(readReactions(findProject(flow.scratch.path('../other'))).length, 3);
    await assert.rejects(flow.decide({ action: 'stop' }), /has ended as converged/);
  });

  it('retries, sends back and picks, and refuses what cannot be done', async () => {
    const flow = flowOf([LOOK, { ...PLAN, drafts: 2 }, TELL]);
    await flow.start('ship');
    await assert.rejects(flow.decide({ action: 'pick', version: 3 }), /Choose 1 or 2/);
    await assert.rejects(flow.decide({ action: 'send-back', to: 'tell' }), /no step before "plan". Choose look/);
    await assert.rejects(flow.decide({ action: 'edit' }), /Nothing was changed/);
    await assert.rejects(flow.decide({ action: 'edit', text: ' ' }), /lacks any text/);
    await flow.decide({ action: 'retry', comment: 'Shorter.' });
    await assert.rejects(flow.decide({ action: 'approve' }), /No checkpoint of this run is open/);
    await flow.resume();
    assert.match(flow.heard('plan-3'), /plan number 2[^]*Shorter/);
    await flow.resume({ action: 'send-back', to: 'look', comment: 'See the cart.' });
    assert.match(flow.heard('look-2'), /See the cart/);

    await flow.decide({ action: 'pick', version: 3 });
    assert.equal(stepsOf(await flow.resume({ action: 'approve' })), 'look plan plan look plan tell');
    assert.match(flow.heard('tell-1'), /plan number 3/);
    const pick = readReactions(flow.scratch.project).find(({ action }) => action === 'pick');
    assert.deepEqual([pick?.version, pick?.over], [3, [1, 2, 4, 5, 6]]);
  });

  it('frees the tree while it waits, and records a stop and a run that was left', async () => {
    const flow = flowOf([PLAN, TELL]);
    const first = await flow.start('ship');
    const actions = (now?: number) => readReactions(flow.scratch.project, now).map(({ run, action }) => [run, action]);
    assert.deepEqual([actions(), actions(Date.now() + 8 * 86_400_000)], [[], [[first.id, 'abandon']]]);
    await flow.start('ship');
    process.env.MISSLOG_UNATTENDED = '1';
    await assert.rejects(flow.decide({ action: 'approve' }), /Only a person may decide/);
    delete process.env.MISSLOG_UNATTENDED;
    const { id, state, reason, canResume } = await flow.decide({ action: 'stop', comment: 'Not needed.' });
    assert.deepEqual([state, reason, canResume], ['blocked', 'A person stopped it: Not needed.', false]);
    assert.deepEqual(actions(), [
      [first.id, 'abandon'],
      [id, 'stop'],
    ]);
  });

  it("shows a step's own command first, and asks a person who is there", async () => {
    const flow = flowOf([{ ...PLAN, agentCommand: 'echo by another' }, TELL]);
    const [asked, answers] = [[] as Question[], ['cancel', 'run', 'comment', 'edit', 'approve']];
    const ask = (question: Question) => {
      const choice = answers[asked.push(question) - 1] ?? '';
      const file = question.choices.find(({ id }) => id === choice)?.edits;
      if (file) flow.scratch.edit(file, (text) => `${text}and by me`);
      return Promise.resolve({ choice });
    };
    const declined = await flow.start('ship', '', { ...NOBODY, ask });
    assert.deepEqual([declined.state, declined.visits[0]?.calls], ['blocked', []]);
    assert.match(asked[0]?.title ?? '', /"plan" runs: "echo by another"/);
    assert.equal((await flow.resume(undefined, { ...NOBODY, ask })).state, 'converged');
    assert.match(flow.heard('tell-1'), /by another\nand by me/);
  });
});

describe('the steps of a flow', () => {
  it('gives a loop the artefacts that its step reads', async () => {
    const files = { value: 'bad\n', '.misslog/loops/fix.json': { maxIterations: 3, checks: [GOOD_VALUE] } };
    const flow = flowOf(
      [LOOK, { id: 'mend', loop: 'fix', reads: ['look'] }],
      { 'do/mend': 'echo good > value' },
      files,
    );
    assert.equal((await flow.start('ship')).state, 'converged');
    assert.match(flow.heard('mend-1'), /look number 1[^]*it is bad/);
  });

  it('keeps the whole report of a step that changes files', async () => {
    const flow = flowOf([{ id: 'build', prompt: 'Build.' }], { 'do/build': 'seq 5000; exit' });
    await flow.start('ship');
    assert.match(flow.artefacts.textOf(flow.artefacts.find('build')), /^2500$/m);
  });

  it('halts where a read-only step writes, or its command fails', async () => {
    const flow = flowOf([LOOK], { 'do/look-1': 'echo x > stray', 'do/look-2': 'exit 1' });
    assert.match((await flow.start('ship')).reason ?? '', /stray changed while "look" was only to read/);
    assert.match((await flow.resume()).reason ?? '', /did not finish/);
    assert.deepEqual([(await flow.resume()).state, flow.artefacts.versions.length], ['converged', 1]);
  });

  it('has the guards judge a step without a loop', async () => {
    const files = {
      'a.test.js': "it('adds', () => { assert.equal(require('./a').add(1, 1), 2); });\n",
      'a.js': 'exports.add = (a, b) => a + b;',
    };
    const flow = flowOf([{ id: 'build', prompt: 'Build.' }], { 'do/build-1': 'rm a.test.js' }, files);
    const { state, reason } = await flow.start('ship');
    assert.deepEqual([state, reason?.includes('keep-tests')], ['blocked', true]);
  });
});
