// Copilot calls in three ways: its CLI in camelCase; its CLI in snake_case, from a borrowed file; and VS Code.
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { editAction, editorAction, patchAction, severalActions, shellAction, writeAction } from '../formats/actions';
import type { HookCall } from '../formats/hook-dialect';
import { type Fields, fieldsOf, nameOf, readPayload, type Tools } from '../formats/payload';

const shell = ({ command }: Fields) => shellAction(command);
const typed = ({ input }: Fields) => shellAction(input);
const patch = ({ input, patch }: Fields) => patchAction(input ?? patch);
const replace = ({ filePath, oldString, newString }: Fields) => editAction(filePath, oldString, newString);

export const TOOLS: Tools = {
  // The CLI's.
  bash: shell,
  powershell: shell,
  write_bash: typed,
  write_powershell: typed,
  create: editorAction,
  edit: editorAction,
  str_replace_editor: editorAction,
  apply_patch: patch,
  // VS Code's.
  run_in_terminal: shell,
  send_to_terminal: shell,
  create_file: ({ filePath, content }) => writeAction(filePath, content),
  replace_string_in_file: replace,
  multi_replace_string_in_file: ({ replacements }) => severalActions(replacements, replace),
  // Its `code` is a sketch that another model applies.
  insert_edit_into_file: ({ filePath }) => writeAction(filePath),
  edit_notebook_file: ({ filePath }) => writeAction(filePath),
};

const anyEdit = (input: Fields) => patch(input) ?? editorAction(input);

/** In a borrowed file the tools have the owner's names, and still their own arguments. */
const ALL_TOOLS: Tools = { ...TOOLS, Bash: shell, PowerShell: shell, Write: anyEdit, Edit: anyEdit };

export function readCall(payload: unknown): HookCall {
  const fields = fieldsOf(payload);
  const common = {
    ...fields,
    // A subagent has a session id of its own, and its work belongs to the turn of the agent that started it.
    session_id: nameOf(fields.parentAgentId, fields.parent_agent_id, fields.sessionId, fields.session_id),
    agent_id: fields.agentId ?? fields.agent_id,
    tool_name: fields.toolName ?? fields.tool_name,
    tool_input: inputOf(fields.toolArgs ?? fields.tool_input),
  };
  return readPayload(common, ALL_TOOLS);
}

/** Arguments may come as JSON text, and a patch comes bare. */
function inputOf(input: unknown): unknown {
  if (typeof input !== 'string') return input;
  const parsed = parseJson(input);
  return isRecord(parsed) ? parsed : { input };
}
