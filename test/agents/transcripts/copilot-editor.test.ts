import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { copilotEditorFormat, userDataFolders } from '../../../src/agents/copilot/editor-transcript';
import { Scratch } from '../../support/scratch';
import { foundFor } from './found-transcripts';
import { only, promptsIn, stored, tokensIn } from './read-records';

const read = (...requests: object[]) => stored(copilotEditorFormat.readWhole(JSON.stringify({ requests }, null, 2)));
const asking = (text: string, more = {}) => ({ requestId: text, message: { text }, ...more });
const terminal = (isConfirmed: unknown) => ({
  kind: 'toolInvocationSerialized',
  toolId: 'run_in_terminal',
  toolCallId: 'c1',
  isConfirmed,
  toolSpecificData: { commandLine: { original: 'make' } },
});
const MAKE = {
  type: 'call',
  id: 'c1',
  tool: 'run_in_terminal',
  summary: 'make',
  action: { kind: 'shell', script: 'make' },
};
const ROUNDS = [
  {
    response: 'Building.',
    toolCalls: [{ id: 'c1__vscode-17', name: 'run_in_terminal', arguments: '{"command":"make"}' }],
  },
];

describe("Copilot's transcripts in VS Code", () => {
  it("reads an ended request from the model's rounds", () => {
    const toolCallResults = { 'c1__vscode-17': { content: [{ value: { node: { children: [{ text: 'Built' }] } } }] } };
    const metadata = { toolCallRounds: ROUNDS, toolCallResults, promptTokens: 90, outputTokens: 7 };
    assert.deepEqual(
      read(asking('Build', { modelId: 'copilot/small', response: [terminal(true)], result: { metadata } })),
      [
        { type: 'prompt', text: 'Build' },
        { type: 'reply', text: 'Building.' },
        MAKE,
        { type: 'result', id: 'c1', text: 'Built' },
        { type: 'usage', key: 'Build', inputTokens: 90, outputTokens: 7, model: 'small' },
        { type: 'state', state: 'done' },
      ],
    );
  });

  it('reads one that is under way from what the editor shows', () => {
    const uri = { path: '/app/a #1.ts' };
    const response = [
      { kind: 'thinking', value: 'Hm' },
      ...[{ value: 'Editing ' }, { kind: 'inlineReference', inlineReference: uri }, { value: '.' }],
      { kind: 'toolInvocationSerialized', toolId: 'copilot_replaceString', isConfirmed: true },
      ...[{ value: '\n```\n' }, { kind: 'textEditGroup', uri }, { value: '\n```\n' }],
      terminal(undefined),
    ];
    assert.deepEqual(read(asking('Build', { response, modelState: { value: 4 } })).slice(1), [
      { type: 'reply', text: 'Editing a #1.ts.' },
      { type: 'call', tool: 'edit', summary: uri.path, action: { kind: 'write', path: uri.path } },
      MAKE,
      { type: 'state', state: 'waiting' },
    ]);
  });

  it('takes no button and no notice for a prompt', () => {
    const steps = read(
      asking('Go'),
      asking('Continue', { confirmation: 'Continue' }),
      asking('Ended', { isSystemInitiated: true }),
    );
    assert.deepEqual(promptsIn(steps), ['Go']);
  });

  it("tells the person's refusal from a stop and from a hook's", () => {
    const endings = (request: object) => only(read(asking('Go', request)), 'rejection', 'interrupt', 'hook');
    const rejection = { type: 'rejection', id: 'c1', text: '' };
    const [denied, hook] = [terminal({ type: 0 }), { kind: 'hook', hookType: 'PreToolUse', stopReason: 'No make' }];
    assert.deepEqual(endings({ response: [terminal(false)] }), [rejection]);
    assert.deepEqual(endings({ response: [terminal({ type: 5 })], result: { metadata: { toolCallRounds: ROUNDS } } }), [
      rejection,
    ]);
    assert.deepEqual(endings({ response: [denied], modelState: { value: 2 } }), [{ type: 'interrupt' }]);
    assert.deepEqual(endings({ response: [hook, denied] }), [
      { type: 'hook', event: 'PreToolUse', blocked: true, output: 'No make' },
    ]);
  });

  it('counts attached instructions and skills, and no other attachment', () => {
    const variables = [
      { id: 'vscode.instructions.file.root__file:///app/AGENTS.md', value: { path: '/app/AGENTS.md' } },
      { id: 'vscode.prompt.file__file:///app/ship/SKILL.md', value: { path: '/app/ship/SKILL.md' } },
      { id: 'file:///app/a.md', value: { path: '/app/a.md' } },
    ];
    const contentReferences = [{ reference: { path: '/app/.github/copilot-instructions.md' } }];
    assert.deepEqual(
      only(read(asking('Go', { variableData: { variables }, contentReferences })), 'loaded').map((step) => step.path),
      ['/app/AGENTS.md', '/app/ship/SKILL.md', '/app/.github/copilot-instructions.md'],
    );
  });

  it('replays a log of changes, past those that lead nowhere', () => {
    const changes = [
      { kind: 0, v: { requests: [asking('One', { isCanceled: true }), asking('Undone')] } },
      { kind: 2, k: ['requests'], i: 1, v: [asking('Two')] },
      { kind: 2, k: ['requests', 1, 'response'], v: [{ value: 'Done.' }] },
      { kind: 1, k: ['requests', 1, 'completionTokens'], v: 4 },
      { kind: 3, k: ['requests', 0, 'isCanceled'] },
      { kind: 1, k: ['requests', 9, 'result'], v: {} },
      { kind: 1, k: ['requests', 4e9], v: asking('Far') },
      { kind: 1, k: ['__proto__', 'isCanceled'], v: true },
    ];
    const steps = copilotEditorFormat.readWhole(
      `${changes.map((change) => JSON.stringify(change)).join('\n')}\n{"kind":1,"k`,
    );
    assert.deepEqual(
      only(steps, 'prompt', 'reply').map(({ text }) => text),
      ['One', 'Two', 'Done.'],
    );
    assert.deepEqual([only(steps, 'interrupt'), tokensIn(steps)], [[], [0, 4]]);
  });

  it('finds chats by the folders that their window had open', async () => {
    const scratch = Scratch.folder({ 'all.code-workspace': '{ "folders": [{ "path": "../x" }, { "path": "web" },] }' });
    const uri = (file: string) => pathToFileURL(scratch.path(file)).href;
    const addWindow = (editor: number, id: string, opened?: object, chat: object = {}) => {
      const storage = `${userDataFolders(process.platform).at(editor)}/User/workspaceStorage/${id}`;
      scratch.write({
        [`${storage}/chatSessions/${id}.json`]: '{}',
        [`${storage}/chatSessions/${id}.jsonl`]: JSON.stringify(chat),
      });
      if (opened) scratch.write({ [`${storage}/workspace.json`]: opened });
    };
    addWindow(0, 'a', { folder: uri('.') }, { customTitle: 'Build' });
    addWindow(0, 'other', { folder: uri('../x') });
    addWindow(1, 'b', { workspace: uri('all.code-workspace') });
    addWindow(-1, 'c', { folder: uri('api').replace('file://', 'vscode-remote://localhost:8080') });
    addWindow(-1, 'd', undefined, { uri: { path: scratch.path('a.ts') } });
    addWindow(-1, 'empty');
    assert.deepEqual(await foundFor('copilot', scratch.root), [
      { id: 'a', cwd: scratch.root, title: 'Build' },
      { id: 'b', cwd: scratch.path('web') },
      { id: 'c', cwd: scratch.path('api') },
      { id: 'd', cwd: scratch.root },
    ]);
  });

  it('knows where each system keeps them', () => {
    const ends = (platform: NodeJS.Platform) =>
      [0, -1].map((index) => path.relative(homedir(), userDataFolders(platform).at(index) ?? ''));
    assert.deepEqual(ends('linux'), ['.config/Code', '.local/share/code-server']);
    assert.deepEqual(ends('darwin'), ['Library/Application Support/Code', '.local/share/code-server']);
    assert.deepEqual(ends('win32'), ['AppData/Roaming/Code', 'AppData/Local/code-server/Data']);
  });
});
