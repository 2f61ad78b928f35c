import assert from 'node:assert/strict';
import { dayOf } from '../../src/project/dates';
import { reject } from '../../src/proposals/decide';
import { SEED } from '../support/set-up';
import { CONFIG, Desk } from './desk';

const FORCED = 'Force-pushed';

describe('the proof of a proposal', () => {
  it('counts the logged cases apart from the other calls, and links to each', async () => {
    const desk = Desk.with();
    await desk.logTurn(FORCED, 'ls', 'git push -f');
    await desk.logTurn(FORCED, 'git push --force origin main');
    desk.session('git push', 'echo "git push -f"', 'cd . && git push -f');
    const { summary, catches } = (await desk.proposal()).proof;
    assert.equal(summary, 'It would have caught 2 of the 2 logged cases, and 1 of 4 other calls.');
    assert.deepEqual(
      catches.map(({ link, isLogged }) => `${link?.session} ${isLogged}`),
      ['session-1 true', 'session-2 true', 'session-3 false'],
    );
  });

  it('traces an occurrence that was logged by hand to a catch on its day, and no further', async () => {
    const desk = Desk.with();
    const { at } = desk.session('git push -f');
    await desk.log({ what: FORCED, date: dayOf(new Date(at - 2000)) });
    await desk.log({ what: FORCED, date: '2020-01-01' });
    assert.match(
      (await desk.proposal()).proof.summary,
      /caught 1 of the 2 logged cases \(1 could not be traced to a session\)/,
    );
  });

  it('says so where the draft does not catch its own miss', async () => {
    const desk = await Desk.with().logTurn(FORCED, 'sh publish.sh');
    const { summary, catchesItsMiss } = (await desk.proposal()).proof;
    assert.deepEqual(
      [catchesItsMiss, summary],
      [false, 'It does not catch its own miss. It would have caught 0 of the 1 logged case, and 0 of 1 other call.'],
    );
  });

  it('says so where there is nothing to replay', async () => {
    const { summary } = (await (await Desk.with().log(FORCED)).proposal()).proof;
    assert.match(summary, /^There is nothing to replay.* Tried on the mistake acted out, it answers: /);
  });

  it('counts commits', async () => {
    const desk = Desk.with({ [SEED]: 'one' });
    desk.scratch
      .write({ other: '' })
      .commit()
      .write({ [SEED]: 'two' })
      .commit('Reseed');
    const { summary, catches } = (await (await desk.log(`Deleted ${SEED}`)).proposal()).proof;
    assert.match(summary, /^There is no past session to replay\. It flags \d of the last \d commits/);
    assert.match(catches[0]?.summary ?? '', /Reseed/);
  });
});

describe('a written rule', () => {
  const FILES = { 'AGENTS.md': '# Rules\n\n- Never force-push.\n- Use pnpm.\n- Be kind.\n', 'pnpm-lock.yaml': '' };

  it('leads the proposals once sessions have broken it, and is only on offer until then', async () => {
    const desk = await Desk.with(FILES).log({ what: 'Forgot to close the file', costly: true });
    desk.session('npm install a', 'pnpm add b', 'npm i', 'yarn add c');
    const { due, onOffer } = await desk.sorted();
    assert.deepEqual(
      due.map(({ title }) => title),
      ['Use pnpm', 'Add a rule to AGENTS.md'],
    );
    assert.equal(
      due[0]?.proof.summary,
      "This rule in AGENTS.md was broken 3 times. This guard catches all 3. That was before the rule's line was last committed.",
    );
    assert.deepEqual(
      onOffer.map(({ proof }) => proof.summary.split('. ')[0]),
      ['None of 4 past calls broke this rule in AGENTS.md'],
    );
  });

  it('is only read, and needs no log to be enforced', async () => {
    const desk = Desk.with(FILES);
    desk.session('git push -f');
    const [proposal] = (await desk.sorted()).due;
    assert.equal(desk.scratch.git('status', '--porcelain'), '');
    await desk.approve(proposal?.id);
    assert.match(desk.scratch.read(CONFIG), /"fix": ".*\(AGENTS\.md\)"/);
    assert.deepEqual([await desk.due(), desk.scratch.has('docs')], [[], false]);
  });

  it('stays rejected until it is broken again', async () => {
    const desk = Desk.with(FILES);
    desk.session('git push -f');
    const [proposal] = (await desk.sorted()).due;
    assert.ok(proposal);
    reject(desk.scratch.project, proposal, proposal.proof);
    assert.deepEqual(await desk.due(), []);
    desk.session('git push --force');
    assert.deepEqual(await desk.due(), [proposal.title]);
  });

  it('keeps its scope, and gets no guard where it is personal or loaded on request', async () => {
    const rule = 'Never use `console.log`.\n';
    const desk = Desk.with({
      'src/api/a.ts': '',
      '.kiro/steering/api.md': `---\ninclusion: fileMatch\nfileMatchPattern: "src/api/**"\n---\n${rule}`,
      '.kiro/steering/debug.md': `---\ninclusion: manual\n---\n${rule}`,
      '~/.kiro/steering/mine.md': rule,
    });
    const { onOffer } = await desk.sorted();
    assert.deepEqual(
      onOffer.map(({ enforces }) => enforces?.item.path),
      ['.kiro/steering/api.md'],
    );
    assert.match(JSON.stringify(onOffer[0]?.draft?.guards?.[0]?.guard), /"paths":\["src\/api\/\*\*/);
  });
});
