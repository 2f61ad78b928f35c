import assert from 'node:assert/strict';
import { closeSync, openSync, readdirSync, rmSync, symlinkSync, writeFileSync, writeSync } from 'node:fs';
import { sessionDocument } from '../../src/sessions/document';
import { openIndex, sessionsOf, usingSessions } from '../../src/sessions/read-sessions';
import { OWN_RUN_MARK } from '../../src/sessions/session';
import { SessionIndex } from '../../src/sessions/session-index';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

describe('the session index', () => {
  let scratch: Scratch;
  let transcript: Transcript;
  const prompts = async (project = scratch.project) =>
    usingSessions(await openIndex(project), (sessions) =>
      sessions.map(({ turns }) => turns.map(({ prompt }) => prompt)),
    );

  beforeEach(() => {
    scratch = Scratch.repository({ 'web/a.js': '' });
    transcript = new Transcript(scratch).prompt('First');
  });

  it('gives a session its counts, cost and files, before any set-up', async () => {
    transcript.call('Write', { file_path: scratch.path('web/b.js'), content: 'export const b = 1;\n' }).reply('Done.');
    const { sessions } = await scratch.json<{ sessions: Record<string, unknown>[] }>('sessions');
    assert.deepEqual(
      sessions.map(({ id, agent, prompts: count, toolCalls, usage, files, state, title }) => [
        id,
        agent,
        count,
        toolCalls,
        usage,
        files,
        state,
        title,
      ]),
      [['one', 'claude', 1, 1, { inputTokens: 200, outputTokens: 20 }, ['web/b.js'], 'done', 'First']],
    );
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('takes subfolders and worktrees, and no neighbour or inner repository', async () => {
    scratch.git('worktree', 'add', '-q', '--detach', '../tree');
    scratch.write({ '../my app 2/a': '', 'inner/a': '' }).git('init', '-q', 'inner');
    for (const folder of ['web', '../tree', '../my app 2', 'inner'])
      new Transcript(scratch, folder.replace(/\W/g, ''), scratch.path(folder)).prompt(folder);
    assert.deepEqual((await prompts()).flat().sort(), ['../tree', 'First', 'web']);
  });

  it('reads only what was appended', async () => {
    transcript.reply('Padding that keeps the seam apart from the first line.');
    await prompts();
    const descriptor = openSync(transcript.file, 'r+');
    writeSync(descriptor, 'Frist', scratch.read(transcript.file).indexOf('First'));
    closeSync(descriptor);
    transcript.prompt('Second');
    assert.deepEqual(await prompts(), [['First', 'Second']]);
  });

  it('waits for a torn line to be whole, and reads one of many megabytes', async () => {
    const line = JSON.stringify({ type: 'user', message: { content: `é${'x'.repeat(5e6)}` }, uuid: 'big' });
    transcript.append(line.slice(0, 3e6));
    assert.deepEqual(await prompts(), [['First']]);
    transcript.append(line.slice(3e6));
    assert.deepEqual(await prompts(), [['First', `é${'x'.repeat(1999)}`]]);
    transcript.append('\n').prompt('Third');
    assert.equal((await prompts())[0]?.length, 3);
  });

  it('starts over where the transcript was written anew', async () => {
    await prompts();
    writeFileSync(transcript.file, '');
    transcript.prompt('Another beginning, which is longer').prompt('More');
    assert.deepEqual(await prompts(), [['Another beginning, which is longer', 'More']]);
  });

  it('keeps a session that the agent has deleted, also when the list of contents is lost', async () => {
    transcript.reply('Kept words');
    await prompts();
    rmSync(transcript.file);
    scratch.write({ '.git/misslog/sessions/contents.json': '{' });
    assert.match(
      (await scratch.misslog('sessions', 'one')).stdout,
      /has deleted this transcript[^]*> First[^]*> Kept words/,
    );
  });

  it('counts a transcript once when the agent moves it to an archive', async () => {
    const timestamp = '2027-01-02T10:00:00Z';
    const rollout = [
      { timestamp, type: 'session_meta', payload: { id: 'moved', cwd: scratch.root } },
      { timestamp, type: 'event_msg', payload: { type: 'user_message', message: 'Once' } },
    ]
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
    const before = '~/.codex/sessions/2027/01/02/rollout-moved.jsonl';
    scratch.write({ [before]: rollout });
    await prompts();
    rmSync(scratch.path(before));
    scratch.write({ '~/.codex/archived_sessions/rollout-moved.jsonl': rollout });
    assert.deepEqual((await prompts()).flat().sort(), ['First', 'Once']);
  });

  it('reads a transcript again when its digest is damaged', async () => {
    await prompts();
    const folder = scratch.path('.git/misslog/sessions');
    for (const name of readdirSync(folder)) if (name !== 'contents.json') writeFileSync(`${folder}/${name}`, '');
    assert.deepEqual(await prompts(), [['First']]);
  });

  it('keeps a session whose file is caught halfway through a rewrite', async () => {
    const file = '~/.gemini/tmp/app/chats/session-a.json';
    const text = JSON.stringify({ sessionId: 'a', messages: [{ id: '1', type: 'user', content: 'Whole' }] });
    scratch.write({ '~/.gemini/tmp/app/.project_root': scratch.root, [file]: text });
    await prompts();
    scratch.write({ [file]: text.slice(0, 30) });
    assert.deepEqual((await prompts()).flat().sort(), ['First', 'Whole']);
  });

  it("passes over files that cannot be read, and another system's sessions", async () => {
    const records = [
      { type: 'session_meta', payload: { id: 'other', cwd: 'Z:\\elsewhere' } },
      { type: 'event_msg', payload: { type: 'user_message', message: 'Foreign' } },
    ];
    scratch.write({
      '~/.gemini/tmp/other/.project_root/file': '',
      '~/.codex/archived_sessions/rollout-other.jsonl': records.map((record) => `${JSON.stringify(record)}\n`).join(''),
    });
    const loop = transcript.file.replace('one.jsonl', 'loop.jsonl');
    symlinkSync(loop, loop);
    const { sessions } = await scratch.json<{ sessions: { id: string }[] }>('sessions');
    assert.deepEqual(
      sessions.map(({ id }) => id),
      ['one'],
    );
  });

  it('is switched off for the clone by any of its worktrees', async () => {
    scratch.git('worktree', 'add', '--quiet', '../linked');
    scratch.write({ '../linked/.misslog/config.json': { version: 1, sessions: false } });
    assert.match((await scratch.misslog('sessions')).stdout, /switches reading sessions off/);
  });

  it("takes neither our own reply nor our own run for the person's", async () => {
    transcript
      .prompt('Misslog: 2 failures: 2 in tests.\ntests: wrong')
      .prompt('Why does it say "Misslog refused this call" all the time, when I asked for it?');
    new Transcript(scratch, 'ours').prompt(`${OWN_RUN_MARK} Fix the build`).prompt('No, wrong');
    assert.deepEqual(
      (await prompts()).map((each) => each.length),
      [2],
    );
  });

  it('says that a session works, and gives up on one that has long been silent', async () => {
    transcript.call('Bash', { command: 'npm test' }, null);
    Object.assign(new Transcript(scratch, 'old'), { at: Date.now() - 3_600_000 })
      .prompt('Go')
      .call('Bash', { command: 'ls' }, null);
    assert.deepEqual(
      sessionsOf(await openIndex(scratch.project)).map(({ id, state }) => [id, state]),
      [
        ['one', 'working'],
        ['old', 'done'],
      ],
    );
  });

  it('keeps what it had read when it is cancelled', async () => {
    new Transcript(scratch, 'two').prompt('Other');
    const [index, control] = [new SessionIndex(scratch.project), new AbortController()];
    await assert.rejects(index.update({ signal: control.signal, onProgress: (done) => done > 0 && control.abort() }));
    assert.equal(index.summaries.length, 1);
    assert.deepEqual((await prompts()).flat().sort(), ['First', 'Other']);
  });

  it('gives the same when a large index is shared among threads', async () => {
    for (const id of 'abcdef')
      new Transcript(scratch, id).prompt(id).call('Bash', { command: 'ls' }, 'x'.repeat(8e6)).reply('Done.');
    const { sessions } = await scratch.json<{ sessions: { id: string; toolCalls: number }[] }>('sessions');
    assert.equal(sessions.filter(({ toolCalls }) => toolCalls === 1).length, 6);
    assert.deepEqual((await prompts()).flat().sort(), ['First', ...Array.from('abcdef')]);
  });

  it('keeps its sessions when its list has the wrong shape', async () => {
    await prompts();
    for (const wrong of [
      '"summaries":5',
      '"summaries":[null],"foreign":[],"roots":[]',
      '"summaries":[],"foreign":{}',
    ]) {
      writeFileSync(scratch.path('.git/misslog/sessions/contents.json'), `{"version":1,${wrong}}`);
      assert.deepEqual(await prompts(), [['First']]);
    }
  });

  it('writes nothing in an untrusted folder', async () => {
    assert.deepEqual(await prompts({ ...scratch.project, trusted: false }), [['First']]);
    assert.ok(!scratch.has('.git/misslog'));
  });

  it('is deleted by one command, and switched off by a setting', async () => {
    await prompts();
    await scratch.json('forget');
    scratch.write({ '.misslog/config.json': { sessions: false } });
    assert.deepEqual([await prompts(), scratch.has('.git/misslog/sessions')], [[], false]);
  });

  it("gives a document in which each turn has its line, and the person's text stays text", async () => {
    transcript.reply('## Turn 9\nDone.').prompt('Second').call('Bash', { command: 'npm test' });
    const { text, turns } = await sessionDocument(await openIndex(scratch.project), 'claude', 'one');
    const lines = text.split('\n');
    assert.deepEqual(
      turns.map(({ line }) => lines[line - 1]?.slice(0, 9)),
      ['## Turn 1', '## Turn 2'],
    );
    assert.ok(lines.includes('> ## Turn 9') && lines.includes('    Bash: npm test'));
  });

  it('lets doctor tell a new kind of record from a changed format', async () => {
    await scratch.json('init', '--yes', '--agents', 'claude');
    transcript.add({ type: 'hologram' });
    assert.match(
      (await scratch.misslog('doctor')).stdout,
      /1 record .*\(hologram\)\. Its format may have changed[^]*No fault found/,
    );
    new Transcript(scratch, 'placeless').append(
      `${JSON.stringify({ workDir: scratch.root, text: 'x'.repeat(2000) })}\n`,
    );
    assert.match((await scratch.misslog('doctor')).stdout, /1 new transcript could not be opened or tied to a folder/);
    const changed = new Transcript(scratch, 'new');
    for (let count = 0; count < 5; count++) changed.add({ type: 'utterance' });
    assert.match((await scratch.misslog('doctor')).stdout, /transcript format seems to have changed/);
  });
});
