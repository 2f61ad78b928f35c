import assert from 'node:assert/strict';
import type { Action } from '../../src/agents/formats/hook-dialect';
import { AGENT_IDS, type AgentId, dialectOf } from '../support/payloads';

const PATCH = '*** Begin Patch\n*** Delete File: a\n*** End Patch';

const shell = (cwd?: string): Action => ({ kind: 'shell', script: 'ls', cwd });
const write = (text?: string): Action => ({ kind: 'write', path: 'a', text });
const edit = (all = false): Action => ({ kind: 'edit', path: 'a', replacements: [{ from: 'x', to: 'y', all }] });
const append: Action = { kind: 'write', path: 'a', text: 'y', appends: true };
const deletion: Action = { kind: 'delete', path: 'a' };
const patch: Action = { kind: 'patch', text: PATCH };
const twoEdits: Action = { kind: 'several', actions: [edit(), edit()] };

const SNAKE = { file_path: 'a', old_string: 'x', new_string: 'y' };
const CAMEL = { filePath: 'a', oldString: 'x', newString: 'y' };
const SHORT = { path: 'a', old_str: 'x', new_str: 'y' };

const TOOL_CALLS: Record<AgentId, [tool: string, input: unknown, action: Action][]> = {
  kiro: [
    ['execute_bash', { command: 'ls', cwd: 'db' }, shell('db')],
    ['execute_pwsh', { command: 'ls', cwd: null }, shell()],
    ['fs_write', { path: 'a', text: '' }, write('')],
    ['fs_append', { path: 'a', text: 'y' }, append],
    ['str_replace', { path: 'a', oldStr: 'x', newStr: 'y', replace_all: true }, edit(true)],
    ['delete_file', { targetFile: 'a' }, deletion],
    ['fs_write', { command: 'create', path: 'a', file_text: 'y' }, write('y')],
    ['fs_write', { command: 'str_replace', ...SHORT }, edit()],
    ['fs_write', { command: 'append', path: 'a', new_str: 'y' }, append],
    ['fs_write', { command: 'insert', path: 'a', insert_line: 1, new_str: 'y' }, write()],
  ],
  claude: [
    ['Bash', { command: 'ls' }, shell()],
    ['PowerShell', { command: 'ls' }, shell()],
    ['Write', { file_path: 'a', content: 'y' }, write('y')],
    ['Edit', { ...SNAKE, replace_all: true }, edit(true)],
    ['Edit', { ...SNAKE, old_string: '' }, write('y')],
    ['MultiEdit', { file_path: 'a', edits: [SNAKE, SNAKE] }, twoEdits],
    ['NotebookEdit', { notebook_path: 'a' }, write()],
  ],
  codex: [
    ['Bash', { command: 'ls' }, shell()],
    ['apply_patch', { command: PATCH }, patch],
  ],
  gemini: [
    ['run_shell_command', { command: 'ls', dir_path: 'db' }, shell('db')],
    ['write_file', { file_path: 'a', content: 'y' }, write('y')],
    ['replace', { ...SNAKE, allow_multiple: true }, edit(true)],
  ],
  copilot: [
    ['bash', { command: 'ls' }, shell()],
    ['powershell', '{"command":"ls"}', shell()],
    ['write_bash', { input: 'ls' }, shell()],
    ['create', { path: 'a', file_text: 'y' }, write('y')],
    ['edit', SHORT, edit()],
    ['str_replace_editor', { command: 'view', path: 'a' }, { kind: 'harmless' }],
    ['apply_patch', PATCH, patch],
    ['run_in_terminal', { command: 'ls' }, shell()],
    ['create_file', { filePath: 'a', content: 'y' }, write('y')],
    ['replace_string_in_file', CAMEL, edit()],
    ['multi_replace_string_in_file', { replacements: [CAMEL, null, CAMEL] }, twoEdits],
    ['insert_edit_into_file', { filePath: 'a', code: '// ...existing code...' }, write()],
    ['apply_patch', { input: PATCH }, patch],
  ],
  cursor: [
    ['Shell', { command: 'ls', working_directory: 'db' }, shell('db')],
    ['Shell', { command: 'ls', cwd: '' }, shell()],
    ['Write', { file_path: 'a', content: 'y' }, write('y')],
    ['StrReplace', { path: 'a', old_string: 'x', new_string: 'y' }, edit()],
    ['ApplyPatch', PATCH, patch],
    ['Delete', { file_path: 'a' }, deletion],
  ],
};

for (const agent of AGENT_IDS) {
  describe(`a call from ${agent}`, () => {
    const dialect = dialectOf(agent);
    const actionOf = (tool_name: string, tool_input: unknown) => dialect.readCall({ tool_name, tool_input }).action;
    const [, matcher = ''] = /"matcher": "([^"]*(?:Bash|bash|[Ss]hell)[^"]*)"/.exec(dialect.install(null)) ?? [];

    for (const [tool, input, action] of TOOL_CALLS[agent]) {
      it(`is read for ${tool} with ${JSON.stringify(input)}`, () => {
        assert.deepEqual(actionOf(tool, input), action);
        assert.match(tool, new RegExp(matcher));
      });
    }

    it('starts no process for a read-only tool, and is harmless where matchers are ignored', () => {
      for (const tool of ['Read', 'read_file', 'read_bash', 'view', 'Grep', 'constructor']) {
        assert.doesNotMatch(tool, new RegExp(matcher));
        assert.deepEqual(actionOf(tool, { path: 'a' }), { kind: 'harmless' });
      }
    });

    it('has no action where the payload does not say what a tool would do', () => {
      for (const [tool] of TOOL_CALLS[agent]) {
        for (const input of [{}, null, 7, { command: 7, path: '', file_path: [] }]) {
          assert.equal(actionOf(tool, input), undefined, tool);
        }
      }
      for (const payload of [undefined, null, [], 'text']) assert.equal(dialect.readCall(payload).action, undefined);
    });
  });
}

describe('who a call is from', () => {
  const MARKS: [AgentId, object][] = [
    ['claude', { session_id: 'top', agent_id: 'sub' }],
    ['codex', { session_id: 'top', agent_id: 'sub' }],
    ['copilot', { sessionId: 'sub', agentId: 'sub', parentAgentId: 'top' }],
    ['copilot', { session_id: 'sub', agent_id: 'sub', parent_agent_id: 'top' }],
    ['cursor', { conversation_id: 'sub', parent_conversation_id: 'top' }],
  ];
  for (const [agent, fields] of MARKS) {
    it(`is a subagent of the session for ${agent} with ${Object.keys(fields).join(', ')}`, () => {
      for (const rest of [{}, { prompt: 'Look' }, { tool_name: 'Bash' }]) {
        const { session, isSubagent } = dialectOf(agent).readCall({ ...fields, ...rest });
        assert.deepEqual([session, isSubagent], ['top', true]);
      }
    });
  }

  it('is no subagent where a session only has a named agent', () => {
    assert.equal(dialectOf('claude').readCall({ session_id: 'top', agent_type: 'reviewer' }).isSubagent, undefined);
  });

  it("is interrupted only where Cursor's stop says aborted", () => {
    const interrupted = (status: string) => dialectOf('cursor').readCall({ status }).isInterrupted;
    assert.deepEqual(['aborted', 'completed'].map(interrupted), [true, undefined]);
  });

  it("has the person's words without what hooks put before them in Gemini CLI", () => {
    assert.equal(dialectOf('gemini').readCall({ prompt: '<hook_context>a\nb</hook_context>\n\nTidy' }).prompt, 'Tidy');
  });

  it("has Copilot's own arguments under the tool names of a borrowed file", () => {
    const actionOf = (tool_name: string, tool_input: unknown) =>
      dialectOf('copilot').readCall({ tool_name, tool_input }).action;
    assert.deepEqual(
      [actionOf('Write', { path: 'a', file_text: 'y' }), actionOf('Edit', SHORT), actionOf('Edit', PATCH)],
      [write('y'), edit(), patch],
    );
  });
});
