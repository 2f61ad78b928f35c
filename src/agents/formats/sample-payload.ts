import type { Agent } from './agent';

/** A payload for an event, in the snake_case form that agents share. By default, a tool call lists a folder. */
export function samplePayload({ shellTool }: Agent, event: string, cwd: string, command = 'ls'): object {
  const call = { command };
  const fields: [RegExp, object][] = [
    [/tool|permission/i, { tool_name: shellTool, tool_input: call, toolName: shellTool, toolArgs: call }],
    [/^(?:post|after)tool/i, { tool_response: 'README.md' }],
    [/shell/i, call],
    [/prompt|beforeagent/i, { prompt: 'Add a test for the parser.' }],
    [/file/i, { file_path: 'README.md' }],
    [/stop|afteragent/i, { stop_hook_active: false }],
  ];
  return fields.reduce((payload, [events, more]) => (events.test(event) ? { ...payload, ...more } : payload), {
    session_id: 'sample',
    hook_event_name: event,
    cwd,
  });
}
