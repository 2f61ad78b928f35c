// A stale pass is the worst that reuse could do, so each way of going stale is tried.
import assert from 'node:assert/strict';
import { recordCheck } from '../../src/checks/record-check';
import { readConfig } from '../../src/config/read-config';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';
import { Conversation, guardedRepository } from './conversation';

const FILES = {
  'src/a.js': '',
  'src/b.js': '',
  'tsconfig.json': '',
  '.gitignore': '.env\nnode_modules\n*.log\n',
  '.env': '',
  'node_modules/x.js': '',
};

describe('a check that ran on save', () => {
  let scratch: Scratch;
  let agent: Conversation;
  const runs = () => scratch.read('../runs').length;
  const runOnSave = (files = ['src/a.js']) => {
    const check = readConfig(scratch.project).checks.get('it');
    assert.ok(check);
    return recordCheck(scratch.project, 'it', check, { files, signal: new AbortController().signal });
  };
  const begin = async (run = 'printf x >> ../runs; date > out.log') => {
    scratch = await guardedRepository({ checks: { it: { run, files: ['src/**'] } } }, FILES);
    agent = new Conversation(scratch);
    await agent.prompt();
  };

  const AFTERWARDS: [what: string, isReused: boolean, act: () => unknown][] = [
    ['nothing', true, () => undefined],
    ['commands that only read', true, () => agent.runs('git status && cat src/a.js | head')],
    ['a change to its file, of the same size', false, () => scratch.write({ 'src/a.js': '2' })],
    ['a change that is undone again', false, () => scratch.write({ 'src/a.js': '2' }).write({ 'src/a.js': '1' })],
    ['a new file', false, () => scratch.write({ 'src/new.js': '' })],
    ['a deletion', false, () => scratch.git('rm', '-q', 'src/b.js')],
    ['a change outside its globs', false, () => scratch.write({ 'tsconfig.json': '{}' })],
    ['a change that is committed', false, () => scratch.write({ 'tsconfig.json': '{}' }).commit()],
    ['a change to an ignored file', false, () => scratch.write({ '.env': 'A=1' })],
    ['a tool call that writes into an ignored folder', false, () => agent.runs('echo 1 > node_modules/x.js')],
    ['the removal of an ignored folder', false, () => agent.runs('rm -r node_modules')],
    ['a package that is installed unseen', false, () => scratch.write({ 'node_modules/y.js': '' })],
    ['git add', false, () => agent.runs('git add src')],
    ['a write outside the repository', false, () => agent.runs('echo > ../outside')],
    ['a command whose effects are unknown', false, () => agent.runsUnseen('echo 1 > node_modules/x.js')],
  ];
  for (const [what, isReused, act] of AFTERWARDS) {
    it(`is ${isReused ? 'reused' : 'run again'} at stop after ${what}`, async () => {
      await begin();
      await agent.runs('printf 1 > src/a.js');
      await runOnSave();
      await act();
      await agent.stop();
      assert.equal(runs(), isReused ? 1 : 2);
    });
  }

  it('is run again where it started while a command may still have been running', async () => {
    await begin();
    await agent.runsUnseen('echo 1 > src/a.js');
    await runOnSave();
    await agent.stop();
    assert.equal(runs(), 2);
  });

  it('is run again where it started before the turn, though the tree is as it was then', async () => {
    await begin();
    await runOnSave();
    await agent.stop();
    scratch.write({ 'src/a.js': 'uncommitted' });
    await agent.prompt();
    scratch.git('checkout', '-q', '.');
    await agent.stop();
    assert.equal(runs(), 2);
  });

  it('is run again where it was given only some of the changed files', async () => {
    await begin('printf x >> ../runs; true {files}');
    await agent.runs('echo 1 | tee src/a.js src/b.js');
    await runOnSave(['src/a.js']);
    await agent.stop();
    assert.equal(runs(), 2);
  });

  it('is run again after a change inside a submodule that was dirty already', async () => {
    await begin();
    const inner = new Scratch(scratch.write({ 'lib/x.js': '' }).path('lib'));
    inner.git('init', '-q');
    inner.commit().write({ 'x.js': '1' });
    await agent.runs('echo 1 > src/a.js');
    await runOnSave();
    inner.write({ 'x.js': '22' });
    await agent.stop();
    assert.equal(runs(), 2);
  });

  for (const isChanged of [false, true]) {
    it(`is waited for while it runs, and ${isChanged ? 'not believed if a file changed meanwhile' : 'then reused'}`, async () => {
      await begin(
        '! grep -Hn BUG src/*; code=$?; printf x >> ../runs; until [ -f ../go ]; do sleep 0.02; done; exit $code',
      );
      await agent.runs('echo 1 > src/a.js');
      const running = runOnSave();
      await eventually(() => assert.equal(runs(), 1));
      if (isChanged) scratch.write({ 'src/b.js': 'BUG' });
      const stopping = agent.stop();
      scratch.write({ '../go': '' });
      const [, { block }] = await Promise.all([running, stopping]);
      assert.deepEqual([runs(), block !== undefined], [isChanged ? 2 : 1, isChanged]);
    });
  }

  it('hands back the failure that it found', async () => {
    await begin('printf x >> ../runs; ! grep -Hn BUG src/*');
    await agent.runs('echo BUG > src/a.js');
    await runOnSave();
    assert.match((await agent.stop()).block ?? '', /it: src\/a.js:1: BUG/);
    assert.equal(runs(), 1);
  });
});
