import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { CONFIG, Desk } from '../proposals/desk';
import { CLI, type Scratch } from '../support/scratch';
import { SEED } from '../support/set-up';

interface Shown {
  readonly id: string;
  readonly title: string;
  readonly route: string;
  readonly misses: number[];
  readonly files: { path: string; diff: string }[];
  readonly proof: { summary: string; catchesItsMiss: boolean | null };
  readonly question?: { options: string[] };
  readonly notes: string[];
  readonly problem?: string;
}

async function proposals(scratch: Scratch, ...args: string[]): Promise<Shown[]> {
  return (await scratch.json<{ proposals: Shown[] }>('propose', ...args)).proposals;
}

describe('misslog propose', () => {
  it('takes an answer and a choice, and approves what results', async () => {
    const desk = Desk.with({ [SEED]: '', [CONFIG]: { agents: ['claude'] } });
    const { scratch } = await desk.log({ what: 'Messed with the seed stuff', costly: true });
    assert.equal((await proposals(scratch))[0]?.question?.options[0], 'db/seed/');
    await proposals(scratch, '1', '--answer', 'db/seed/');
    const [denied] = await proposals(scratch, '1', '--choose', 'deny');
    await scratch.json('approve', denied?.id ?? '');
    assert.match(scratch.read('.claude/settings.json'), /Edit\(\/db\/seed\/\*\*\)/);
  });

  it('leads with a broken rule, and drafts for any line of steering', async () => {
    const desk = Desk.with({ 'AGENTS.md': 'Be kind.\n\nNever force-push.\n\nNever edit `db/seed`.\n', [SEED]: '' });
    const { scratch } = desk;
    desk.session('git push -f', 'git push --force');
    const { stdout } = await scratch.misslog('propose');
    assert.match(
      stdout,
      /^rule-\S+ +Forbid git push --force\nThis rule in AGENTS\.md was broken 2 times\. This guard catches both\./,
    );
    assert.match(stdout, /A guard can enforce 1 written rule that no session has broken/);
    assert.equal((await proposals(scratch, '--rules')).length, 2);
    assert.deepEqual(
      (await proposals(scratch, 'AGENTS.md:5')).map(({ title }) => title),
      ['Protect db/seed/**'],
    );
    assert.match(
      (await scratch.misslog('propose', 'AGENTS.md:1')).stderr,
      /holds no rule that a new guard could enforce/,
    );
  });

  it('shows the other proposals where one cannot be applied', async () => {
    const { scratch } = await (await Desk.with({ [CONFIG]: '{' }).log('Force-pushed')).log('Forgot to close the file');
    const shown = await proposals(scratch, '1', '2');
    assert.deepEqual(
      shown.map(({ problem, files }) => problem ?? files.length),
      [`${CONFIG} cannot be read, so nothing can be added to it. Mend it first.`, 2],
    );
  });

  it('undoes an earlier approval by its miss', async () => {
    const { scratch } = await (await Desk.with().log('Force-pushed')).log('Forgot to close the file');
    for (const id of ['1', '2']) await scratch.json('approve', id);
    assert.deepEqual((await scratch.json<{ undone: string }>('undo', '1')).undone, 'Forbid git push --force');
    assert.deepEqual(await scratch.json('undo', '--list'), {
      undoable: [{ name: '2', title: 'Add a rule to .kiro/steering/lessons.md' }],
    });
  });

  describe('with a model', () => {
    const MODEL = ['propose', '1', '--agent-command', 'cat > ~/sent; cat ~/answer'];
    const guard = (program: string) => ({
      name: 'no-wipe',
      title: 'Forbid wiping',
      guard: { kind: 'command', program },
    });
    const answer = (program: string) =>
      `Here it is:\n\`\`\`json\n${JSON.stringify({ route: 'contain', reason: 'It hurts.', guards: [guard(program)] })}\n\`\`\``;

    async function withAnswer(text: string): Promise<Scratch> {
      const { scratch } = await Desk.with().logTurn('It hurt', 'API_TOKEN=s3cr3t-value-123 wipe all');
      return scratch.write({ '~/answer': text });
    }

    it('shows what would be sent, without secrets, and sends nothing unasked', async () => {
      const scratch = await withAnswer(answer('wipe'));
      const { exitCode, stdout } = await scratch.misslog(...MODEL);
      assert.deepEqual([exitCode, scratch.has('~/sent')], [2, false]);
      assert.match(stdout, /API_TOKEN=\[secret\] wipe all/);
      await scratch.json(...MODEL, '--yes');
      assert.ok(scratch.read('~/sent').includes(stdout.slice(stdout.indexOf('A coding agent')).trim()));
    });

    it('puts its draft to the same proof, and approves it like any other', async () => {
      const scratch = await withAnswer(answer('erase'));
      assert.equal((await proposals(scratch, ...MODEL.slice(1), '--yes'))[0]?.proof.catchesItsMiss, false);
      const [drafted] = await proposals(scratch.write({ '~/answer': answer('wipe') }), ...MODEL.slice(1), '--yes');
      assert.match(drafted?.proof.summary ?? '', /^It would have caught 1 of the 1 logged case/);
      await scratch.json('approve', drafted?.id ?? '');
      assert.match(scratch.read(CONFIG), /"no-wipe": [^]*\(miss #1\)/);
    });

    const BAD: [answer: string, cause: RegExp][] = [
      ['I cannot help.', /holds no valid JSON/],
      ['{"route":"check","reason":"x"}', /needs "guards", a "check" or a "rule"/],
      [answer('wipe').replace('"program":"wipe"', '"match":"("'), /"match" cannot be used/],
      ['{"route":"guide","reason":"x","rule":{"text":"y","paths":["../z"]}}', /must be a path inside the repository/],
    ];
    for (const [text, cause] of BAD) {
      it(`leaves the plain draft after an answer that ${cause.source}`, async () => {
        const scratch = await withAnswer(text);
        const [plain] = await proposals(scratch, '1');
        const { exitCode, stdout } = await scratch.misslog(...MODEL, '--yes', '--json');
        const { error, proposals: left } = JSON.parse(stdout) as { error: string; proposals: Shown[] };
        assert.match(error, cause);
        assert.deepEqual([exitCode, left[0]?.id], [2, plain?.id]);
      });
    }

    it('leaves the plain draft where the server is gone', async () => {
      const scratch = await withAnswer('');
      const server = createServer().listen(0, '127.0.0.1');
      await once(server, 'listening');
      const env = { OLLAMA_HOST: `127.0.0.1:${(server.address() as { port: number }).port}` };
      await once(server.close(), 'close');
      const { exitCode, stdout } = await scratch.run(
        process.execPath,
        [CLI, 'propose', '1', '--model', 'ollama:any', '--yes'],
        { env },
      );
      assert.equal(exitCode, 2);
      assert.match(stdout, /misslog approve 1-[^]*Ollama.* The draft above is unchanged\./);
    });
  });
});
