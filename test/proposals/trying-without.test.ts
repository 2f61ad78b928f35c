import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { applyPlan } from '../../src/changes/journal';
import { undo } from '../../src/changes/undo';
import { actOut } from '../../src/effects/sample';
import { judgeConsent } from '../../src/guards/consent-guard';
import { type NewEvent, recordEvents } from '../../src/history/history';
import { readOverview } from '../../src/overview/overview';
import { parseJsonc } from '../../src/project/jsonc';
import { planFile } from '../../src/project/plan';
import type { Situation } from '../../src/proposals/situation';
import { answerTo } from '../../src/proposals/trying-without/answer';
import { proposeLeavingOut, proposePuttingBack, absenceToEnd } from '../../src/proposals/trying-without/end';
import { proposeTryingWithout } from '../../src/proposals/trying-without/start';
import { absencesOf } from '../../src/proposals/trying-without/absences';
import type { Files } from '../support/scratch';
import { CONFIG, Desk, LOG } from './desk';

const STEERING = '.kiro/steering/style.md';
const SETTINGS = '.claude/settings.json';
const SKILL = '.kiro/skills/ship/SKILL.md';
const hook = (name: string) => `{ "type": "command", "command": "echo ${name}" }`;
const table = (name: string) => `[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "echo ${name}"\n`;

const FILES = {
  [CONFIG]: `{
  "checks": {
    "types": {
      // Slow, but sure
      "run": "tsc"
    },
    "lint": { "run": "lint" }
  },
  "guards": {
    "tidy": { /* since May */ "kind": "content", "match": "TODO" },
    "no-force": { "kind": "command", "program": "git", "flags": ["--force"] }
  }
}
`,
  [LOG]: `| # | Request | What happened | Times | Fix direction | Seen | Mechanism |
|---|---|---|---|---|---|---|
| 1 | | Left a TODO | 2 | | 2020-01-04, 2020-01-09 | tidy (2020-01-09), ${STEERING} (2020-01-09) |
`,
  [STEERING]: '- Finish the work.\n- Leave no notes.\n',
  [SETTINGS]: `{ "hooks": { "Stop": [{ "matcher": "x", "hooks": [${hook('a')}, ${hook('b')}] }] } }\n`,
  '.codex/config.toml': `[[hooks.Stop]]\n${table('a')}${table('b')}`,
  [SKILL]: '---\nname: ship\ndescription: Ships\n---\nRun ship.sh\n',
  '.kiro/skills/ship/ship.sh': 'echo ship\n',
};

class Trying extends Desk {
  static async without(id: string, files: Files = {}): Promise<Trying> {
    const desk = new Trying(Desk.with({ ...FILES, ...files }).scratch);
    await desk.approve((await proposeTryingWithout(await desk.situation(), id, 10)).id);
    return desk;
  }

  /** No test here has a session to look for. */
  override situation(): Promise<Situation> {
    return readOverview(this.scratch.project);
  }

  get states(): string[] {
    return absencesOf(this.scratch.project).map(({ state, daysLeft }) => `${state} ${daysLeft}`);
  }

  async end(propose: typeof proposePuttingBack | typeof proposeLeavingOut, id?: string): Promise<void> {
    const situation = await this.situation();
    await this.approve((await propose(situation, absenceToEnd(situation, id))).id);
  }

  async verdict(isOver = false): Promise<string> {
    const situation = await this.situation();
    return (await answerTo(situation, { ...absenceToEnd(situation), ...(isOver && { state: 'over' }) })).reason;
  }

  record(...events: NewEvent[]): void {
    recordEvents(this.scratch.project, events);
  }
}

describe('trying without an item', () => {
  for (const id of ['tidy', 'types', `${SETTINGS}#Stop`, SKILL]) {
    it(`restores ${id} to the byte, also after it was left out`, async () => {
      const desk = await Trying.without(id);
      assert.notEqual(desk.scratch.git('status', '--short'), '');
      assert.deepEqual(desk.states, ['running 10']);
      await desk.end(proposeLeavingOut);
      assert.deepEqual(desk.states, ['left-out 0']);
      assert.ok((await desk.situation()).items.every((item) => item.id !== id || item.command === 'echo b'));
      await desk.end(proposePuttingBack, id);
      // A mechanism comes back at the end of its cell.
      assert.equal(desk.scratch.git('status', '--short', '--', ':!docs'), '');
      assert.equal((await desk.situation()).log.misses[0]?.mechanisms.length, 2);
      assert.deepEqual([desk.states, await undo(desk.scratch.project)], [['put-back 0'], undefined]);
    });
  }

  const edited: Record<string, [id: string, file: string, change: (text: string) => string]> = {
    'a guard': ['tidy', CONFIG, (text) => text.replace('TODO', 'FIXME')],
    'a check, with its comment': ['types', CONFIG, (text) => `// Ours\n${text.replace('"lint" }', '"eslint" }')}`],
    'a hook in TOML': ['.codex/config.toml#Stop-2', '.codex/config.toml', (text) => `model = "x"\n${text}`],
  };
  for (const [title, [id, file, change]] of Object.entries(edited)) {
    it(`puts back ${title} after other edits to its file`, async () => {
      const desk = await Trying.without(id);
      desk.scratch.edit(file, change);
      await desk.end(proposePuttingBack);
      assert.equal(desk.scratch.read(file), change(desk.scratch.git('show', `HEAD:${file}`) + '\n'));
    });
  }

  it('puts a hook back into a file that was laid out anew', async () => {
    const desk = await Trying.without(`${SETTINGS}#Stop`);
    desk.scratch.edit(SETTINGS, (text) => JSON.stringify({ model: 'x', ...JSON.parse(text) }, null, 2));
    assert.deepEqual(desk.states, ['running 10']);
    await desk.end(proposePuttingBack);
    const group = (name: string) => ({ matcher: 'x', hooks: [JSON.parse(hook(name)) as object] });
    assert.deepEqual(JSON.parse(desk.scratch.read(SETTINGS)), {
      model: 'x',
      hooks: { Stop: [group('b'), group('a')] },
    });
  });

  it('keeps both texts where the file was made anew, also after 50 more plans', async () => {
    const desk = await Trying.without(STEERING);
    const { project } = desk.scratch;
    for (let count = 1; count <= 52; count++)
      await applyPlan(project, { title: 'Other', edits: planFile(project, STEERING, () => `- Rule ${count}.\n`) });
    await desk.end(proposePuttingBack);
    assert.equal(desk.scratch.read(STEERING), `${FILES[STEERING]}\n- Rule 52.\n`);
  });

  it('says how to undo an absence that could not be noted', async () => {
    const desk = new Trying(Desk.with(FILES).scratch.write({ '.git/misslog/absences': 'A file.' }));
    const { id, name } = await proposeTryingWithout(await desk.situation(), STEERING);
    await assert.rejects(desk.approve(id), new RegExp(`files were changed.*"misslog undo ${name}"`));
  });

  it('brings a UTF-16 file back as it was', async () => {
    const bytes = Buffer.from('\uFEFF- Be brief.\r\n', 'utf16le');
    const desk = await Trying.without(STEERING, { [STEERING]: bytes });
    await desk.end(proposePuttingBack);
    assert.deepEqual(readFileSync(desk.scratch.path(STEERING)), bytes);
  });

  it('accepts no change that an agent made to the guard meanwhile', async () => {
    const desk = await Trying.without('tidy');
    desk.scratch.edit(CONFIG, (text) => text.replace('"TODO"', '"TODO", "paths": ["none"]'));
    await desk.end(proposePuttingBack);
    assert.deepEqual(
      (await readOverview(desk.scratch.project)).rules.waiting
        .filter(({ section }) => section === 'guards')
        .map(({ id }) => id),
      ['tidy'],
    );
  });

  it('ends with an undo, and while the item is back by other means', async () => {
    const desk = await Trying.without(STEERING);
    desk.scratch.git('checkout', '--', STEERING);
    assert.deepEqual(desk.states, ['put-back 0']);
    rmSync(desk.scratch.path(STEERING));
    assert.deepEqual(desk.states, ['running 10']);
    await undo(desk.scratch.project);
    assert.deepEqual([desk.states, desk.scratch.read(STEERING)], [['put-back 0'], FILES[STEERING]]);
  });

  it('tidies up what is left out, and does not propose it again', async () => {
    const desk = await Trying.without('tidy', { [LOG]: String(FILES[LOG]).replace(/, \.kiro.*\)/, '') });
    await desk.end(proposeLeavingOut);
    const { guards } = parseJsonc(desk.scratch.read(CONFIG)).value as { guards: object };
    assert.deepEqual([Object.keys(guards), (await desk.situation()).log.misses[0]?.mechanisms], [['no-force'], []]);
    assert.ok((await desk.sorted()).due.every(({ miss }) => !miss));
    const skilled = await Trying.without(SKILL);
    await skilled.end(proposeLeavingOut);
    assert.ok(!skilled.scratch.has('.kiro/skills'));

    const [own, mine] = ['./~/.claude/skills/ship', '~/.claude/skills/ship'];
    const twins = { [`${own}/SKILL.md`]: FILES[SKILL], [`${own}/notes.md`]: 'A', [`${mine}/notes.md`]: 'B' };
    const inTilde = await Trying.without(`${own}/SKILL.md`, twins);
    await inTilde.end(proposeLeavingOut);
    assert.deepEqual([inTilde.scratch.has(own), inTilde.scratch.has(`${mine}/notes.md`)], [false, true]);
  });

  it('refuses a second item, an unknown one and a period that is none', async () => {
    const idle = await Desk.with(FILES).situation();
    await assert.rejects(proposeTryingWithout(idle, 'nothing'), /has no item "nothing"/);
    for (const days of [0, 1.5, NaN, 9999])
      await assert.rejects(proposeTryingWithout(idle, 'tidy', days), /whole number/);
    await assert.rejects(
      proposeTryingWithout(await (await Trying.without('tidy')).situation(), 'types'),
      /trying without tidy/,
    );
  });

  it("is a person's to start and end", () => {
    const { project } = Desk.with().scratch;
    for (const command of ['try-without tidy', 'put-back', 'leave-out', 'try-without', 'try-without --json'])
      assert.equal(
        judgeConsent(project, actOut(project, { script: `npx misslog ${command}` })).length,
        /^try-without(?: --json)?$/.test(command) ? 0 : 1,
      );
  });

  it('runs from the command line, which stops at a guard against harm', async () => {
    const { scratch } = Desk.with(FILES);
    const { exitCode, stderr } = await scratch.misslog('try-without', 'no-force', '--yes');
    assert.deepEqual([exitCode, /harmful.*--anyway/.test(stderr), scratch.git('status', '--short')], [2, true, '']);
    await scratch.json('try-without', STEERING, '--days', '3', '--yes');
    const { stdout } = await scratch.misslog('try-without');
    assert.ok(stdout.startsWith(`${STEERING}: switched off, 3 days left\n`), stdout);
  });
});

describe('the answer to trying without', () => {
  const ran = (count: number) =>
    Array.from({ length: count }, (_none, index): NewEvent => ({
      type: 'ran',
      moment: 'pre-tool',
      agent: 'kiro',
      session: `s${index}`,
    }));

  it('is due when the days are up', async () => {
    const desk = await Trying.without('tidy');
    const [absence] = absencesOf(desk.scratch.project);
    assert.ok(absence);
    const after = (days: number) =>
      absencesOf(desk.scratch.project, Date.parse(absence.startedAt) + days * 86_400_000)[0];
    assert.deepEqual([after(9.5)?.daysLeft, after(9.5)?.state, after(10)?.state], [1, 'running', 'over']);
  });

  it('comes early when the miss is logged, and takes no quiet log for an answer', async () => {
    const desk = await Trying.without(STEERING);
    assert.match(await desk.verdict(), /^Nothing has called for it so far\. Its miss has not been seen/);
    assert.match(await desk.verdict(true), /^Too little was seen/);
    await desk.log({ again: 1 });
    assert.match(await desk.verdict(), /^Put it back. The miss was logged 1 time/);
  });

  it('rests on what an observing guard saw', async () => {
    const desk = await Trying.without('tidy');
    desk.record(...ran(19));
    assert.match(await desk.verdict(true), /^Too little.* 19 sessions/);
    desk.record(...ran(20));
    assert.match(await desk.verdict(true), /^Leave it out. It watched 20 sessions/);
    desk.record({ type: 'caught', item: 'tidy', mode: 'observe', detail: 'TODO' });
    assert.match(await desk.verdict(), /^Put it back. It saw 1 call/);
  });

  it('never drops a guard against harm for being quiet', async () => {
    const desk = await Trying.without('no-force');
    desk.record(...ran(50));
    assert.match(await desk.verdict(true), /^Put it back.*meant to be quiet/);
  });
});
