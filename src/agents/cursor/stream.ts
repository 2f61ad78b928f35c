import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { Step } from '../formats/transcript';
import { contentText, said } from '../formats/transcript-text';
import { readPart } from './transcript-messages';

/** One line of a headless run's output. */
export function readEvent({ type, subtype, model, message, call_id, tool_call }: Fields): Step[] {
  if (type === 'system' && model) return [{ type: 'usage', key: 'model', model: nameOf(model) }];
  if (type === 'assistant') return said('reply', contentText(fieldsOf(message).content));
  if (type !== 'tool_call') return [];
  // The key names the tool, as in `shellToolCall`.
  const [key = '', body] =
    Object.entries(fieldsOf(tool_call)).find(([name]) => /ToolCall$|^function$/.test(name)) ?? [];
  const { name, args, result } = fieldsOf(body);
  if (subtype === 'completed') return [resultOf(nameOf(call_id), fieldsOf(result))];
  const tool = nameOf(name) ?? key.replace(/^./, (first) => first.toUpperCase()).replace(/ToolCall$/, '');
  const input = fieldsOf(args);
  const renamed = { ...input, contents: input.fileText ?? input.streamContent, cwd: input.workingDirectory };
  return readPart({ type: 'tool_use', id: call_id, name: tool === 'Edit' ? 'Write' : tool, input: renamed });
}

/** The result's one key says how it ended: `success`, `failure`, `rejected` and so on. */
function resultOf(id: string | undefined, result: Fields): Step {
  const { stdout, stderr, content, message, reason, error, exitCode } = fieldsOf(
    result.success ?? Object.values(result)[0],
  );
  const text = textOf(content, message, reason, error) ?? contentText([stdout, stderr]).trim();
  return { type: 'result', id, text, failed: !result.success || Boolean(exitCode) };
}
