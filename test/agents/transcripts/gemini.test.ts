import assert from 'node:assert/strict';
import { geminiDocumentFormat, geminiFormat } from '../../../src/agents/gemini/transcripts';
import { sha256 } from '../../../src/project/sha256';
import { Scratch } from '../../support/scratch';
import { only, promptsIn, readRecords, tokensIn } from './read-records';

const read = (...records: object[]) => readRecords(geminiFormat, records);
const user = (text: string, fields = {}) => ({ id: text, type: 'user', content: [{ text }], ...fields });
const model = (...toolCalls: object[]) => ({
  id: 'm1',
  type: 'gemini',
  content: 'On it',
  tokens: { input: 10, output: 2, thoughts: 3 },
  toolCalls,
});
const call = (status: string, response?: object, fields = {}) => ({
  id: 'c1',
  name: 'run_shell_command',
  args: { command: 'ls' },
  status,
  result: [{ functionResponse: { response } }],
  ...fields,
});
const cancelled = (id: string) => ({ id, type: 'info', content: 'Request cancelled.' });

describe("Gemini CLI's transcripts", () => {
  it('takes as prompts only what the person typed', () => {
    const steps = read(
      user('<session_context>\n--- Context from: /app/GEMINI.md ---\n</session_context>'),
      user('<hook_context>Rules</hook_context>\n\nAdd a room'),
      user('A long template', { displayContent: [{ text: '/fix the tests' }] }),
      user('Another template', { displayContent: [{ text: '/init' }] }),
      user('See @a.ts\n--- Content from referenced files ---\nlet a'),
      user('System: Please continue.'),
      { id: 'r1', type: 'user', content: [{ functionResponse: {} }, { text: 'Binary content provided' }] },
    );
    assert.deepEqual(promptsIn(steps), ['Add a room', '/fix the tests', 'See @a.ts']);
    assert.deepEqual(only(steps, 'loaded'), [{ type: 'loaded', kind: 'steering', path: '/app/GEMINI.md' }]);
  });

  it('doubles nothing when a message is written again', () => {
    const ended = model(call('success', { output: 'Output: no\nExit Code: 2' }));
    const steps = read(model(), model(call('scheduled')), ended, { $patch: { updates: [ended] } }, ended);
    assert.deepEqual(only(steps, 'reply', 'call', 'result', 'unknown'), [
      { type: 'reply', text: 'On it' },
      { type: 'call', id: 'c1', tool: 'run_shell_command', summary: 'ls', action: { kind: 'shell', script: 'ls' } },
      { type: 'result', id: 'c1', text: 'Output: no\nExit Code: 2', failed: true },
    ]);
    assert.deepEqual(tokensIn(steps), [10, 5]);
  });

  it('doubles nothing when more messages are written again than it remembers', () => {
    const messages = Array.from({ length: 40 }, (_, index) =>
      user(`Step ${index}`, { timestamp: new Date(index).toISOString() }),
    );
    assert.equal(promptsIn(read(...messages, ...messages)).length, 40);
  });

  it('keeps a rejection and an interruption through the rewinds that follow them', () => {
    const denied = model(call('cancelled', { error: '[Operation Cancelled] Reason: User denied execution.' }));
    const steps = read(denied, cancelled('i1'), { $rewindTo: 'm1' }, user('Think'), cancelled('i2'), {
      $rewindTo: 'Think',
    });
    assert.deepEqual(
      only(steps, 'rejection', 'prompt', 'interrupt').map(({ type }) => type),
      ['rejection', 'prompt', 'interrupt'],
    );
  });

  it('shows a hook that blocked, a skill, and steering that a tool came across', () => {
    const steps = read(
      model(
        call('error', { error: 'Tool execution blocked: Not that' }),
        call('success', {}, { name: 'activate_skill', args: { name: 'ship' } }),
        call('success', {
          output: '--- Newly Discovered Project Context ---\n--- Context from: /app/db/GEMINI.md ---',
        }),
      ),
    );
    assert.deepEqual(only(steps, 'hook', 'loaded'), [
      { type: 'hook', event: 'BeforeTool', blocked: true, output: 'Not that' },
      { type: 'loaded', kind: 'skill', name: 'ship' },
      { type: 'loaded', kind: 'steering', path: '/app/db/GEMINI.md' },
    ]);
  });

  it('reports unknown messages and operations', () => {
    const steps = read({ sessionId: 's1' }, { $set: {} }, { $merge: {} }, { id: 'x', type: 'dream' });
    assert.deepEqual(
      only(steps, 'unknown').map(({ record }) => record),
      ['$merge', 'dream'],
    );
  });

  it('reads the single document of older versions, and nothing of one that is half written', () => {
    const text = JSON.stringify({
      messages: [{ id: 'u1', type: 'user', content: 'List' }, model(call('success', {}))],
    });
    assert.deepEqual(
      geminiDocumentFormat.readWhole(text).map(({ type }) => type),
      ['prompt', 'reply', 'call', 'result', 'usage'],
    );
    assert.deepEqual(geminiDocumentFormat.readWhole(text.slice(0, -9)), []);
  });

  it("tells this repository's folders by their marker, the list of projects or their hash", () => {
    const home = Scratch.folder({
      'tmp/db/.project_root': '/app/db\n',
      'tmp/other/.project_root': '/other',
      'tmp/db/chats/session-resumed.jsonl': '',
      'projects.json': { projects: { '/app': 'app', '/far': 'far' } },
    });
    const [chats] = geminiFormat.folders(['/app'], home.root);
    const entered = ['db', 'db/chats', 'db/chats/s1', 'app', sha256('/app')];
    const passed = ['other', 'far', 'db/memory', sha256('/other')];
    assert.deepEqual(
      [...entered, ...passed].filter((folder) => chats?.enters(folder)),
      entered,
    );

    const identify = (file: string) => {
      const format = file.endsWith('.json') ? geminiDocumentFormat : geminiFormat;
      const identity = format.identify(home.path(`tmp/${file}`), () => '{ "sessionId": "own" }', ['/app']);
      return identity && [identity.id, identity.cwd, identity.isSubagent];
    };
    assert.deepEqual(identify('db/chats/parent/own.jsonl'), ['parent', '/app/db', true]);
    assert.deepEqual(identify(`${sha256('/app')}/chats/session-1.json`), ['own', '/app', undefined]);
    assert.equal(identify('db/chats/session-resumed.json'), undefined);
  });
});
