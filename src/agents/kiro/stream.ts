// A headless run prints the updates of the Agent Client Protocol, with Kiro's own facts under `_meta.kiro`.
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { Step } from '../formats/transcript';
import { contentText, listOf, ofSubagent, sumOf } from '../formats/transcript-text';
import { kiroCall } from './transcript-calls';

export function readStream(events: readonly Fields[]): Step[] {
  const updates = events.map(({ data }) => fieldsOf(fieldsOf(data).update));
  const steps: Step[] = [];
  // A call is announced before its input is whole.
  const calls = new Map<unknown, Fields>();
  for (const update of updates) calls.set(update.toolCallId, { ...calls.get(update.toolCallId), ...update });
  for (const update of updates) {
    const own = stepsOf(update, calls.get(update.toolCallId) ?? update);
    for (const step of metaOf(update).agentSubtaskId ? ofSubagent(own) : own) {
      const last = steps.at(-1);
      if (step.type === 'reply' && last?.type === 'reply')
        steps.splice(-1, 1, { ...last, text: last.text + step.text });
      else steps.push(step);
    }
  }
  return steps;
}

function stepsOf(update: Fields, call: Fields): Step[] {
  const { sessionUpdate, content } = update;
  if (sessionUpdate === 'agent_message_chunk') return [{ type: 'reply', text: contentText([content]) }];
  if (sessionUpdate === 'tool_call')
    return [kiroCall(call.toolCallId, toolOf(call), fieldsOf(call.rawInput)), ...endOf(update)];
  if (sessionUpdate === 'tool_call_update') return endOf(update);
  const { kind, credits } = metaOf(update);
  if (kind !== 'session_usage') return [];
  return [{ type: 'usage', key: kind, credits: sumOf(...listOf(credits).map((each) => fieldsOf(each).usage)) }];
}

function endOf({ toolCallId, status, content, rawOutput }: Fields): Step[] {
  if (status !== 'completed' && status !== 'failed') return [];
  const text = textOf(rawOutput) ?? contentText(listOf(content).map((part) => fieldsOf(part).content));
  const failed = status === 'failed' || /Exit Code: -?[1-9]\d*\s*$/.test(text.slice(-40));
  return [{ type: 'result', id: nameOf(toolCallId), text, failed }];
}

/** The protocol gives a call's kind and title, and not the tool's name. */
function toolOf({ kind, title, rawInput }: Fields): unknown {
  const { command, oldStr, path, targetFile } = fieldsOf(rawInput);
  if (kind === 'execute' && command) return 'execute_bash';
  if (kind === 'edit') return oldStr === undefined ? 'fs_write' : 'str_replace';
  if (targetFile) return 'delete_file';
  return kind === 'read' && path ? 'read_file' : (title ?? kind);
}

function metaOf({ _meta }: Fields): Fields {
  return fieldsOf(fieldsOf(_meta).kiro);
}
