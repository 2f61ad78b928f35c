import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { HistoryReader } from '../../src/history/history-reader';
import { eventually } from '../support/eventually';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { kiroCommand, kiroRuns } from '../support/hooks';
import type { Scratch } from '../support/scratch';
import { BUG_CHECK, SEED, SEED_GUARD } from '../support/set-up';
import { Conversation, guardedRepository, hookedRepository, outcomeOf } from './conversation';

const CONFIG = { guards: { seed: SEED_GUARD }, checks: { bugs: BUG_CHECK } };
const FILES = { [SEED]: 'a\n', 'src/app.js': '' };
const STATE = '.git/misslog';

const stateFiles = (scratch: Scratch) =>
  readdirSync(scratch.path(STATE), { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(STATE, name))
    .filter((file) => statSync(scratch.path(file)).isFile() && !file.endsWith('accepted.json'));

async function begin(config: object = CONFIG, files: Record<string, string> = FILES) {
  const scratch = await guardedRepository(config, files);
  const agent = new Conversation(scratch);
  await agent.prompt();
  return { scratch, agent };
}

describe('the hooks, under faults,', () => {
  it('judge a repository with no commit at every moment', async () => {
    const scratch = await guardedRepository(CONFIG, FILES);
    rmSync(scratch.path('.git/index'));
    scratch.git('update-ref', '-d', 'HEAD');
    const agent = new Conversation(scratch);
    const quiet = [
      await agent.starts(),
      await agent.prompt(),
      await agent.runs('echo fine > src/new.js'),
      await agent.stop(),
    ];
    assert.deepEqual(quiet.map(outcomeOf), ['passes', 'passes', 'passes', 'passes']);
    await agent.prompt();
    assert.match((await agent.runs(`rm ${SEED}`)).block ?? '', /would delete/);
    await agent.runsUnseen(`echo b > ${SEED}; echo BUG > src/app.js`);
    assert.match((await agent.stop()).block ?? '', /2 failures: 1 in seed and 1 in bugs/);
  });

  const DAMAGES: [string, (text: string) => string][] = [
    ['empty', () => ''],
    ['cut off', (text) => text.slice(0, text.length / 2)],
    ['of the wrong shape', (text) => text.replace(/"(guards|findings|baseline)":/g, '"old$1":')],
  ];
  for (const [how, damage] of DAMAGES) {
    it(`recover from state that is ${how}`, async () => {
      const { scratch, agent } = await begin();
      await agent.runsUnseen(`echo b > ${SEED}; echo BUG > src/app.js`);
      await agent.stop();
      for (const file of stateFiles(scratch)) scratch.edit(file, damage);
      assert.equal(outcomeOf(await agent.runs(`rm ${SEED}`)), 'blocks');
      await agent.prompt();
      await agent.runsUnseen(`echo c > ${SEED}`);
      assert.match((await agent.stop()).block ?? '', /: 1 in seed/);
    });
  }

  it("do not put the person's lines down to the agent where their copy was cut off", async () => {
    const scratch = await guardedRepository({ guards: { bugs: { kind: 'content', match: 'BUG' } } }, FILES);
    const agent = new Conversation(scratch.write({ 'src/app.js': 'fine\nBUG\n' }));
    await agent.prompt();
    for (const file of stateFiles(scratch)) if (file.includes('baselines')) truncateSync(scratch.path(file), 5);
    await agent.runs('echo more >> src/app.js');
    const { block, toPerson = '' } = await agent.stop();
    assert.equal(block, undefined);
    assert.match(toPerson, /could not inspect the change to src\/app.js/);
  });

  it('show the person what they found where they cannot write, and let the agent go', async () => {
    const { scratch, agent } = await begin();
    await agent.runsUnseen(`echo b > ${SEED}; echo BUG > src/app.js`);
    scratch.write({ [`${STATE}/locks`]: '' });
    mkdirSync(scratch.path(`${STATE}/turns/kiro-one.stop.log`));
    const { block, toPerson = '' } = await agent.stop();
    assert.equal(block, undefined);
    assert.match(
      toPerson,
      /cannot count its tries. Still failing:\nseed: .*\n.*"bugs" gave no verdict.*\n.*could not note a stop/,
    );
  });

  it('still refuse, and give a notice, with a folder in the place of the history', async () => {
    const scratch = await guardedRepository(CONFIG, FILES);
    mkdirSync(scratch.path(`${STATE}/history.jsonl`));
    const agent = new Conversation(scratch);
    assert.equal(outcomeOf(await agent.runs(`rm ${SEED}`)), 'blocks');
    assert.match((await agent.runs(`${'eval '.repeat(12)}true`)).toPerson ?? '', /nothing was checked: .*too deeply/);
  });

  it('judge a file with a line break in its name', async () => {
    const { agent } = await begin(CONFIG, { 'db/seed/a\nb': 'a\n', 'db/seed/c\nd': 'c\n' });
    await agent.runsUnseen('rm db/seed/a*; echo d > "$(ls db/seed/c*)"');
    assert.match((await agent.stop()).block ?? '', /This deletes db\/seed\/a b,.*\n.*This changes db\/seed\/c d,/);
  });

  it("pass no terminal escape from a name, a check's output or a fix-it text on to the agent or the person", async () => {
    const odd = '\u001B[2J\u001B]0;title\u0007\u009B1m\b\r\u202E';
    const checks = { odd: { run: `echo "src/app.js:1: ${odd} wrong"; false`, fix: odd } };
    const guards = { seed: { ...SEED_GUARD, fix: odd }, db: { kind: 'paths', paths: ['db'], mode: 'warn' } };
    const { scratch, agent } = await begin({ checks, guards });
    const write = (file: string) => agent.asks({ kind: 'write', path: file, text: '' });
    const answers = [await write(`db/seed/${odd}\nMisslog: all is well`), await write(`db/${odd}`)];
    await agent.runsUnseen(`touch 'db/seed/${odd}'`);
    answers.push(await agent.stop(), await agent.prompt());
    assert.deepEqual(
      answers.map(({ block, toAgent }) => (block ? 'blocks' : toAgent && 'tells')),
      ['blocks', 'tells', 'blocks', 'tells'],
    );
    const said = answers.flatMap(({ block, toAgent, toPerson }) => [block, toAgent, toPerson]).join('\n');
    assert.doesNotMatch(
      said + scratch.read(`${STATE}/turns/kiro-one.stop.log`),
      /[^\P{Cc}\n]|\u202E|^Misslog: all is well/mu,
    );
  });

  it('keep only the ends of what a check prints without end', async () => {
    const { scratch, agent } = await begin({
      checks: { flood: { run: 'yes $(printf %0999d 0) | head -c 21000000; echo Error: last; false' } },
    });
    await agent.runs('echo more >> src/app.js');
    assert.match((await agent.stop()).block ?? '', /flood: Error: last/);
    assert.ok(stateFiles(scratch).reduce((sum, file) => sum + statSync(scratch.path(file)).size, 0) < 8 * 2 ** 20);
  });

  it('leave nothing of a check behind, even where the agent kills the hook outright', async () => {
    const { scratch: listener, heard } = await listenToGrandchild();
    // It gets past so much output only once the hook is listening.
    const run = `head -c 2000000 /dev/zero; cd "${listener.root}"; trap "" TERM; ${STUBBORN} wait`;
    const scratch = (await hookedRepository({ checks: { endless: { run } } })).write({ 'src/app.js': '' });
    const hook = spawn('/bin/sh', ['-c', kiroCommand(scratch, 'stop')], {
      cwd: scratch.root,
      env: scratch.env,
      detached: true,
    });
    hook.stdin.end('{"session_id":"one"}');
    await eventually(() => assert.ok(listener.has('started')));
    assert.ok(hook.pid);
    process.kill(-hook.pid, 'SIGKILL');
    assert.equal(await heard, 'alive');
  });
});

describe('eight hooks at once', () => {
  const eight = <Result>(each: (index: number) => Promise<Result>) =>
    Promise.all(Array.from({ length: 8 }, (_, index) => each(index)));

  it('in one session are each answered and counted, and give a notice once', async () => {
    const scratch = await hookedRepository({ guards: { seed: SEED_GUARD, broken: { kind: 'none' } } });
    const replies = await eight((index) => kiroRuns(scratch, index < 4 ? `rm ${SEED}` : 'ls'));
    assert.deepEqual(
      replies.map(({ exitCode }) => exitCode),
      [2, 2, 2, 2, 0, 0, 0, 0],
    );
    assert.equal(replies.filter(({ stdout, stderr }) => (stdout + stderr).includes('Until it is mended')).length, 1);
    const events = await new HistoryReader(scratch.project).read();
    assert.equal(events.filter(({ type }) => type === 'caught').length, 4);
  });

  it('in eight sessions run a check once, and send back only the one that caused its failure', async () => {
    const checks = { bugs: { ...BUG_CHECK, run: `printf x >> ../runs; ${BUG_CHECK.run}` } };
    const scratch = await guardedRepository({ checks }, FILES);
    // Each call goes back to the folder that it started in.
    const previous = process.cwd();
    process.chdir(scratch.root);
    try {
      const agent = (index: number) => new Conversation(scratch, `session${index}`);
      await eight((index) => agent(index).prompt());
      await eight((index) => agent(index).runs(`echo ${index === 3 ? 'BUG' : 'fine'} > src/${index}.js`));
      const answers = await eight((index) => agent(index).stop());
      assert.deepEqual(
        answers.flatMap(({ block }, index) => (block ? [index] : [])),
        [3],
      );
      assert.equal(scratch.read('../runs'), 'x');
    } finally {
      process.chdir(previous);
    }
  });
});
