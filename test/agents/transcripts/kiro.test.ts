import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import type { AppendedFormat, ReaderMemory } from '../../../src/agents/formats/transcript';
import { kiroTranscripts } from '../../../src/agents/kiro/transcripts';
import { sha256 } from '../../../src/project/sha256';
import { Scratch } from '../../support/scratch';
import { foundFor } from './found-transcripts';
import { only, promptsIn, readRecords } from './read-records';

const [format, older] = kiroTranscripts.formats as [AppendedFormat, AppendedFormat];

const read = (payloads: object[], memory?: ReaderMemory) =>
  readRecords(
    format,
    payloads.map((payload) => ({ payload })),
    memory,
  );

const START = { type: 'turn_start' };
const END = { type: 'turn_end', stopReason: 'end_turn' };
const call = (toolName: string, args: object, more = {}) => ({
  type: 'tool_call',
  toolCallId: 'c1',
  toolName,
  args,
  ...more,
});
const denial = (content: string) => ({ type: 'tool_result', toolCallId: 'c1', success: false, content });
const hook = (name: string) => ({ type: 'ContextualHookInvoked', hookId: '/app/.kiro/hooks/a.json#hook-0', name });
const INTERCEPTED = denial('Tool "fs_write" was intercepted by PreToolUse hooks before execution.\n\nKeep the seed.');

describe("Kiro's transcripts", () => {
  it('reads a turn, with what was typed and said and nothing else', () => {
    const steps = read([
      { type: 'user', content: 'Rename it\n<HOOK_INSTRUCTION>\nNever push\n</HOOK_INSTRUCTION>' },
      { type: 'agent_note', content: 'No, that is wrong' },
      { type: 'assistant', operationType: 'Reasoning', content: 'Hm' },
      call('str_replace', { path: 'a.ts', oldStr: 'x', newStr: 'y' }),
      { type: 'tool_result', toolCallId: 'c1', success: true, content: 'Replaced' },
      { type: 'assistant', operationType: 'Say', content: 'Renamed.' },
      {
        type: 'usage_summary',
        turnId: 't1',
        promptTurnSummaries: [0.25, 0.5].map((usage) => ({ unit: 'credit', usage })),
      },
      { type: 'session_metadata', key: 'creditSplit', value: { main: 0.75 } },
      { type: 'weather' },
    ]);
    const action = { kind: 'edit', path: 'a.ts', replacements: [{ from: 'x', to: 'y', all: false }] };
    assert.deepEqual(steps, [
      { type: 'prompt', text: 'Rename it' },
      { type: 'call', id: 'c1', tool: 'str_replace', summary: 'a.ts', action },
      { type: 'result', id: 'c1', text: 'Replaced', failed: false },
      { type: 'reply', text: 'Renamed.' },
      { type: 'usage', key: 't1', credits: 0.75 },
      { type: 'unknown', record: 'weather' },
    ]);
  });

  it('counts the steering and skills that were loaded, and no file that they name', () => {
    const scratch = Scratch.folder();
    const [style, api, skill] = ['style.md', 'api.md', 'ship/SKILL.md'].map((file) => scratch.path(file));
    const uri = (file = '') => pathToFileURL(file).href;
    const _meta = { kiro: { disclosedContext: { type: 'skill', uri: uri(skill) } } };
    const steps = read([
      { type: 'session_start', steeringDocuments: [{ id: uri(style), content: 'See #[[file:docs/spec.md]]' }] },
      { type: 'steering_inclusion', documents: [uri(api)] },
      call('load_resource', {}, { _meta }),
      call('disclose_context', { name: 'review' }),
      call('disclose_context', { name: 'missing' }, { status: 'failed' }),
    ]);
    assert.deepEqual(
      only(steps, 'loaded').map(({ kind, path, name }) => [kind, path ?? name]),
      [
        ['steering', style],
        ['steering', api],
        ['skill', skill],
        ['skill', 'review'],
      ],
    );
  });

  it('puts a block down to the one hook that ran, and to none of several', () => {
    const hooksIn = (...ran: object[]) => only(read([START, call('fs_write', {}), ...ran, INTERCEPTED]), 'hook');
    const block = { type: 'hook', event: 'PreToolUse', blocked: true, output: 'Keep the seed.' };
    const run = (name: string) => ({ type: 'hook', name, file: '/app/.kiro/hooks/a.json' });
    assert.deepEqual(hooksIn(hook('seed')), [{ ...block, ...run('seed') }]);
    assert.deepEqual(hooksIn(hook('seed'), hook('log')), [run('seed'), run('log'), block]);
  });

  it('loses no hook at the end of a turn or of the log', () => {
    const names = only(read([START, hook('stop'), END, hook('end')]), 'hook').map(({ name }) => name);
    assert.deepEqual(names, ['stop', 'end']);
  });

  it("tells the person's refusal from a hook's and a rule's", () => {
    const denied = call('execute_bash', { command: 'rm a' }, { status: 'denied' });
    const answer = (selectedOption: string) => ({ type: 'interaction_resolved', toolCallId: 'c1', selectedOption });
    const rejections = (...payloads: object[]) => only(read(payloads), 'rejection');
    assert.deepEqual(rejections(answer('reject'), denied, denial('')), [{ type: 'rejection', id: 'c1', text: '' }]);
    assert.deepEqual(rejections(answer('accept'), denied, INTERCEPTED), []);
    assert.deepEqual(rejections(denied, denial('Kiro blocked this action: a rule')), []);
  });

  it('is waiting while any question is open, and done only when the turn ends', () => {
    const stateAfter = (...payloads: object[]) => read([START, ...payloads]).at(-1);
    const asks = ['c1', 'c2'].map((toolCallId) => ({ type: 'pending_interaction', toolCallId }));
    const answers = asks.map((ask) => ({ ...ask, type: 'interaction_resolved', selectedOption: 'accept' }));
    assert.deepEqual(stateAfter({ type: 'assistant', content: 'Looking.' }), { type: 'state', state: 'working' });
    assert.deepEqual(stateAfter(...asks, ...answers.slice(1), call('read_file', {})), {
      type: 'state',
      state: 'waiting',
    });
    assert.deepEqual(stateAfter(...asks, ...answers), { type: 'state', state: 'working' });
    assert.deepEqual(stateAfter(...asks, END), { type: 'state', state: 'done' });
    assert.equal(only(read([START, { ...END, stopReason: 'cancelled' }]), 'interrupt').length, 1);
  });

  it("reads the older engine's log", () => {
    const message = (kind: string, part: string, data: unknown, meta?: object) => ({
      kind,
      data: { content: [{ kind: part, data }], meta },
    });
    const steps = readRecords(older, [
      message('Prompt', 'text', 'List them', { timestamp: 5 }),
      message('AssistantMessage', 'toolUse', { toolUseId: 'u', name: 'shell', input: { command: 'ls' } }),
      message('ToolResults', 'toolResult', {
        toolUseId: 'u',
        status: 'error',
        content: [{ kind: 'text', data: 'No' }],
      }),
      { kind: 'Clear' },
    ]);
    assert.deepEqual(steps, [
      { type: 'prompt', text: 'List them', at: 5000 },
      { type: 'call', id: 'u', tool: 'shell', summary: 'ls', action: { kind: 'shell', script: 'ls' } },
      { type: 'result', id: 'u', text: 'No', failed: true },
    ]);
  });

  describe('on disk', () => {
    let scratch: Scratch;
    beforeEach(() => (scratch = Scratch.folder({ 'web/a.ts': '' })));

    const hashOf = (folder: string) => sha256(folder).slice(0, 16);
    function addSession(id: string, cwd: string, header = {}, hash = hashOf(cwd)): string {
      const folder = `~/.kiro/sessions/${hash}/${id}`;
      scratch.write({ [`${folder}/session.json`]: { id, workspacePaths: [cwd], ...header } });
      scratch.write({ [`${folder}/messages.jsonl`]: '' });
      return folder;
    }

    it('finds the sessions of subfolders and worktrees, and stays out of the others', async () => {
      const [worktree, other] = [Scratch.folder().root, Scratch.folder().root];
      addSession('sess_root', scratch.root);
      addSession('sess_web', scratch.path('web'));
      addSession('sess_tree', worktree);
      addSession('sess_other', other);
      addSession('sess_a', other, {}, 'shared');
      addSession('sess_shared', other, { workspacePaths: [other, scratch.root] }, 'shared');
      scratch.write({ '~/.kiro/sessions/cli/old.json': { cwd: scratch.root }, '~/.kiro/sessions/cli/old.jsonl': '' });
      scratch.write({
        '~/.kiro/sessions/new/sess_torn/session.json': '{',
        '~/.kiro/sessions/new/sess_torn/messages.jsonl': '',
      });

      const found = await foundFor('kiro', scratch.root, worktree);
      assert.deepEqual(Object.fromEntries(found.map(({ id, cwd }) => [id, cwd])), {
        sess_root: scratch.root,
        sess_web: scratch.path('web'),
        sess_tree: worktree,
        sess_shared: scratch.root,
        old: scratch.root,
      });
      const [store] = format.folders([scratch.root], scratch.path('~/.kiro'));
      assert.equal(store?.enters(hashOf(other)), false);
    });

    it("gives subagents their parent's id and no prompts", async () => {
      scratch.write({ [`${addSession('sess_1', scratch.root)}/sub-executions/a.jsonl`]: '' });
      addSession('sess_2', scratch.root, { createdReason: 'subagent', parentSessionId: 'sess_1' });
      const found = await foundFor('kiro', scratch.root);
      const prompts = found.map(({ id, memory }) => [id, promptsIn(read([{ type: 'user', content: 'Go' }], memory))]);
      assert.deepEqual(prompts, [
        ['sess_1', ['Go']],
        ['sess_1', []],
        ['sess_1', []],
      ]);
    });

    it('does not read again what a rewind copied', async () => {
      const createdAt = '2027-01-02T00:00:00Z';
      addSession('sess_2', scratch.root, { createdReason: 'rewind', parentSessionId: 'sess_1', createdAt });
      const [fork] = await foundFor('kiro', scratch.root);
      const records = ['2027-01-01', '2027-01-03'].map((day) => ({
        timestamp: `${day}T00:00:00Z`,
        payload: { type: 'user', content: day },
      }));
      assert.deepEqual([fork?.id, promptsIn(readRecords(format, records, fork?.memory))], ['sess_2', ['2027-01-03']]);
    });
  });
});
