import assert from 'node:assert/strict';
import { undo, undoable } from '../../src/changes/undo';
import { parseConfig } from '../../src/config/read-config';
import { reject } from '../../src/proposals/decide';
import { editableDraft, startOver } from '../../src/proposals/revisions';
import { Scratch } from '../support/scratch';
import { SEED } from '../support/set-up';
import { CONFIG, Desk, gistOf, LOG } from './desk';

const FILES = { [SEED]: 'rows', 'src/api.ts': '' };
const DELETED = `Deleted ${SEED}`;

const guardsOf = ({ scratch }: Desk) =>
  [...parseConfig(scratch.read(CONFIG)).guards].map(([id, { mode }]) => `${id} ${mode}`);

function undoFor({ scratch: { project } }: Desk, name: string) {
  return undo(project, undoable(project).find(({ names }) => names?.includes(name))?.id ?? 0);
}

describe('a proposal', () => {
  it('comes at the second time, and after a rejection only with another', async () => {
    const desk = await Desk.with(FILES).log(DELETED);
    assert.deepEqual(await desk.due(), []);
    await desk.log(DELETED);
    reject(desk.scratch.project, await desk.proposal());
    assert.deepEqual(await desk.due(), []);
    desk.scratch.edit(LOG, (text) => text.replace(DELETED, `${DELETED}.`));
    assert.deepEqual(await desk.due(), []);
    await desk.log(DELETED);
    assert.deepEqual(await desk.due(), [`Protect ${SEED}`]);
  });

  it('is not approved once it differs from what was read', async () => {
    const desk = await Desk.with(FILES).log(DELETED);
    const { id } = await desk.proposal();
    desk.scratch.edit(LOG, (text) => text.replace(SEED, 'src/api.ts'));
    await assert.rejects(desk.approve(id), /has changed since/);
  });

  it('keeps what was written into its files since it was read', async () => {
    const desk = await Desk.with({ ...FILES, 'AGENTS.md': '# Rules\n' }).log('Forgot to close the file');
    const { id } = await desk.proposal();
    desk.scratch.write({ 'AGENTS.md': '# Rules\n\nBe kind.\n' });
    await desk.approve(id);
    assert.match(desk.scratch.read('AGENTS.md'), /Be kind[^]*- Always close the file\. \(miss #1\)\n$/);
  });

  it('makes a guard that is already there block, and adds no second one', async () => {
    const desk = Desk.with({ ...FILES, [CONFIG]: { guards: { db: { kind: 'paths', paths: ['db'], mode: 'warn' } } } });
    await (await desk.log(DELETED)).approve();
    assert.deepEqual(guardsOf(desk), ['db block']);
  });

  it('installs the hooks that its guard needs, and undo takes it all back', async () => {
    const desk = await new Desk(Scratch.repository({ ...FILES, 'CLAUDE.md': '' })).log(DELETED);
    const { scratch } = desk;
    scratch.commit();
    await desk.approve();
    const payload = {
      hook_event_name: 'PreToolUse',
      cwd: scratch.root,
      tool_name: 'Bash',
      tool_input: { command: `rm ${SEED}` },
    };
    const { stdout, stderr } = await scratch.run('sh', ['.misslog/hook.sh', 'claude', 'pre-tool'], {
      input: JSON.stringify(payload),
    });
    assert.match(stdout + stderr, /which is protected/);
    assert.match(scratch.read('.claude/settings.json'), /hook\.sh/);
    await undo(scratch.project);
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('comes back when its guard has been taken out of the config', async () => {
    const desk = await Desk.with(FILES).log({ what: DELETED, costly: true });
    await desk.approve();
    assert.deepEqual(await desk.due(), []);
    desk.scratch.write({ [CONFIG]: {} });
    assert.equal((await desk.due()).length, 1);
  });

  it('puts a rule where every agent in use reads it, as text', async () => {
    const desk = Desk.with({ [CONFIG]: { agents: ['kiro', 'claude'] }, 'AGENTS.md': '# Rules', 'CLAUDE.md': 'Hi' });
    await (await desk.log({ what: 'Leaked', fix: 'never load @secrets.md or <b>' })).approve();
    const section = '## Lessons from the miss log\n\n- Never load `@secrets.md` or \\<b>. (miss #1)\n';
    assert.equal(desk.scratch.read('AGENTS.md'), `# Rules\n\n${section}`);
    assert.equal(desk.scratch.read('CLAUDE.md'), `Hi\n\n${section}`);
    assert.ok(!desk.scratch.has('.kiro') && !desk.scratch.has('.misslog/hook.sh'));
  });

  describe('that contains', () => {
    const contained = () => Desk.with({ ...FILES, [CONFIG]: { agents: ['kiro', 'claude'] } }).log(DELETED);

    it("offers a guard, the agent's own deny rule and isolation, each with its cost", async () => {
      const { options } = await (await contained()).proposal();
      assert.deepEqual(
        options.map(({ id, chosen }) => [id, chosen]),
        [
          ['guard', true],
          ['deny', false],
          ['isolate', false],
        ],
      );
      assert.match(options[1]?.cost ?? '', /Kiro is not stopped/);
    });

    it('writes the deny rule in place of the guard', async () => {
      const desk = await contained();
      await desk.choose('deny');
      await desk.approve();
      assert.match(desk.scratch.read('.claude/settings.json'), /"deny": \[[^\]]*Edit\(\/db\/seed\/rooms\.sql\)/);
      assert.deepEqual(guardsOf(desk), []);
      assert.match(desk.scratch.read(LOG), /\| \.claude\/settings\.json \(/);
    });

    it('leaves isolation to the person, and warns of each attempt', async () => {
      const desk = await contained();
      await desk.choose('isolate');
      await desk.approve();
      assert.deepEqual(guardsOf(desk), ['protect-rooms-sql warn']);
    });
  });

  describe('that a person edits', () => {
    it('follows the file, refuses a flawed one, and can start over', async () => {
      const desk = await Desk.with(FILES).log(DELETED);
      const { scratch } = desk;
      const file = await editableDraft(scratch.project, await desk.proposal());
      scratch.edit(file, (text) => `\uFEFF// Mine\r\n${text.replace(`"${SEED}"`, '"db/**",')}`);
      assert.equal(gistOf(await desk.proposal()), 'paths db/**');
      scratch.edit(file, (text) => text.replace('"db/**"', '"src/**"'));
      assert.match((await desk.proposal()).proof.summary, /^It does not catch its own miss/);
      scratch.edit(file, (text) => text.replace('"contain"', '"block"'));
      await assert.rejects(desk.approve(), /not a valid draft\. "route" must be "contain", "check" or "guide"/);
      startOver(scratch.project, (await desk.proposal()).subject);
      assert.equal(gistOf(await desk.proposal()), `paths ${SEED}`);
    });
  });

  describe('that is undone later', () => {
    it('leaves a later guard with its hooks', async () => {
      const desk = new Desk(Scratch.repository({ ...FILES, 'CLAUDE.md': '' }));
      await (await desk.log(DELETED)).approve();
      await (await desk.log('Force-pushed')).approve('2');
      await undoFor(desk, '1');
      assert.deepEqual(guardsOf(desk), ['no-git-push-force block']);
      assert.match(desk.scratch.read('.claude/settings.json'), /hook\.sh/);
      assert.doesNotMatch(desk.scratch.read(LOG), /protect-rooms-sql/);
      await undoFor(desk, '2');
      assert.equal(desk.scratch.git('status', '--porcelain'), '?? docs/');
    });

    it('leaves a later rule under the heading and the scope that it brought', async () => {
      const desk = Desk.with(FILES);
      await (await desk.log('Swallowed errors in src/api.ts')).approve();
      await (await desk.log('Hardcoded the port in src/api.ts')).approve('2');
      const [file = ''] = undoable(desk.scratch.project)[0]?.edits.map(({ path }) => path) ?? [];
      const both = desk.scratch.read(file);
      await undoFor(desk, '1');
      assert.match(both, /^---\ninclusion: fileMatch/);
      assert.equal(desk.scratch.read(file), both.replace(/- Do not swallow.*\n/, ''));
      await undoFor(desk, '2');
      assert.ok(!desk.scratch.has(file));
    });

    it('leaves its guard to a later approval that relies on it', async () => {
      const desk = Desk.with(FILES);
      await (await desk.log('Force-pushed')).approve();
      await (await desk.log('Ran git push --force')).approve('2');
      assert.match((await undoFor(desk, '1'))?.notes?.join() ?? '', /stays, since "Rely on the guard/);
      assert.deepEqual(guardsOf(desk), ['no-git-push-force block']);
      await undoFor(desk, '2');
      assert.equal(desk.scratch.git('status', '--porcelain'), '?? docs/');
    });

    it('leaves a later deny rule', async () => {
      const desk = Desk.with({ ...FILES, [CONFIG]: { agents: ['claude'] } });
      for (const [id, what] of [DELETED, 'Deleted src/api.ts'].entries()) {
        await (await desk.log(what)).choose('deny', String(id + 1));
        await desk.approve(String(id + 1));
      }
      await undoFor(desk, '1');
      assert.deepEqual(
        desk.scratch
          .read('.claude/settings.json')
          .match(/rooms\.sql|api\.ts/g)
          ?.filter((name) => name !== 'api.ts'),
        [],
      );
    });
  });
});
