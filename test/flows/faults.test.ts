import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { listWorkingFiles } from '../../src/copies/working-files';
import { listRuns, readRun, runFolder } from '../../src/flows/runs/store';
import { HistoryReader } from '../../src/history/history-reader';
import { experimentRepository, runLower, YES } from '../support/experiments';
import { failsWith } from '../support/fails-with';
import { Staged } from '../support/flows';
import { GOOD_VALUE, loopRepository, runFix } from '../support/loops';
import { Scratch } from '../support/scratch';

describe("a run's damaged file", () => {
  it('is named, hides no other run, and loses nothing', async () => {
    const steps = [{ id: 'plan', tools: 'read-only', prompt: 'Plan.', checkpoint: true }];
    const staged = new Staged({ '.misslog/flows/ship.json': { steps } });
    const { scratch } = staged;
    scratch.write({ mine: 'Mine.' });
    const { id } = await staged.start('ship');
    const at = (name: string) => path.join(runFolder(scratch.project, id), name);
    for (const name of ['artefacts.json', 'start.json', 'kept/index.jsonl']) {
      const whole = scratch.read(at(name));
      writeFileSync(at(name), whole.slice(0, 9));
      await failsWith(staged.resume(), new RegExp(`${name} is damaged, so start a new run`));
      writeFileSync(at(name), whole);
    }
    assert.equal((await staged.resume({ action: 'approve' })).state, 'converged');

    const other = path.join(runFolder(scratch.project, 'other'), 'run.json');
    for (const text of ['', '{"version":1,', '{"version":1}']) {
      scratch.write({ [other]: text });
      assert.throws(() => readRun(scratch.project, 'other'), /run\.json is damaged/);
    }
    rmSync(other);
    mkdirSync(other);
    assert.deepEqual(
      listRuns(scratch.project).map((run) => run.id),
      [id],
    );
  });
});

describe("a repository's names and links", () => {
  it('stay text through an experiment, and lead no write outside', async () => {
    const names = ['./~/score', '-rf', '$(touch ran) `touch ran`', 'a\nb', '$& "|\'', '__proto__', ':(top)x', '*'];
    const files = Object.fromEntries(names.map((name) => [name, 'old\n']));
    const target = ['score', 'out', 'linked/private', ...names.map((name) => name.replace('\n', '?'))];
    const scratch = experimentRepository({ id: '../../..', target }, files).write({ '~/private': 'old\n' });
    symlinkSync(scratch.path('~/private'), scratch.path('out'));
    symlinkSync(scratch.home, scratch.path('linked'));
    symlinkSync('loop', scratch.path('loop'));
    const agent = 'for f in ./* ./~/*; do [ -L "$f" ] || [ -d "$f" ] || echo new >> "$f"; done; echo 1 left > score';
    assert.equal((await runLower(scratch, [agent], YES)).state, 'converged');
    for (const name of names) assert.equal(scratch.read(name), 'old\nnew\n', name);
    assert.deepEqual(
      [scratch.read('~/private'), scratch.has('~/score'), scratch.has('ran'), readdirSync(scratch.path('..'))],
      ['old\n', false, false, ['my app']],
    );
  });

  it('do not have the project or the home copied as dependencies', async () => {
    const scratch = Scratch.repository({ '.gitignore': 'vendor\n' });
    const links = { node_modules: '..', vendor: '.', venv: scratch.home };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, scratch.path(name));
    assert.deepEqual((await listWorkingFiles(scratch.project)).dependencies, []);
  });
});

describe("a loop's catches", () => {
  it("count once for a guard or check of the config that the agent's work broke", async () => {
    const checks = { value: { run: GOOD_VALUE.run }, tidy: { run: '[ ! -e mess ]' } };
    const config = { checks, guards: { seed: { kind: 'paths', paths: ['db/**'] } } };
    const scratch = loopRepository({ checks: ['value', 'tidy'] }, { '.misslog/config.json': config, 'db/seed': 'a\n' });
    await runFix(scratch, 'touch mess; echo b > db/seed');
    const events = await new HistoryReader(scratch.project).read();
    assert.deepEqual(events.flatMap((event) => (event.type === 'caught' ? event.item : [])).sort(), ['seed', 'tidy']);
  });
});
