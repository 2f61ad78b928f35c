// A rollout tells most things twice: as the model saw them (`response_item`) and as the screen did (`event_msg`).
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import {
  dated,
  numberOf,
  ofSubagent,
  placeOf,
  stoppedOnce,
  timeOf,
  unknownRecord,
  wordsOf,
} from '../formats/transcript-text';
import { readCall, readExecution, readOutput } from './transcript-calls';
import { readHookPrompt, readMessage, readPrompt } from './transcript-messages';

const UNUSED_RECORDS = wordsOf('compacted inter_agent_communication inter_agent_communication_metadata world_state');
const UNUSED_RESPONSES = wordsOf(`
  additional_tools agent_message compaction compaction_summary context_compaction ghost_snapshot
  image_generation_call reasoning tool_search_call tool_search_output web_search_call`);
const UNUSED_EVENTS =
  /^(?:agent|collab|dynamic_tool|guardian|image_generation|item|mcp|sub_agent|thread|undo|view_image|web_search)_|^(?:context_compacted|(?:entered|exited)_review_mode|error|warning|exec_command_begin|patch_apply_begin)$/;

/** Ids of this kind sort by the time at which they were made. */
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;
const COPYING_MS = 1000;

export function readRecord(record: Fields, memory: ReaderMemory): Step[] {
  const payload = fieldsOf(record.payload);
  if (memory.fork && isInherited(payload, timeOf(record.timestamp) ?? 0, memory)) return [];
  const steps = stepsOf(record, payload, memory);
  return dated(memory.isSubagent ? ofSubagent(steps) : stoppedOnce(steps, memory), record.timestamp);
}

/** A fork opens with its parent's records, dated anew. They end at its first own turn, or else at the first pause. */
function isInherited({ turn_id }: Fields, at: number, memory: ReaderMemory): boolean {
  const fork = memory.fork as { id: string; at: number; hasTurns?: boolean };
  const turn = typeof turn_id === 'string' && TIMED_ID.test(turn_id) ? turn_id : undefined;
  if (turn) fork.hasTurns = true;
  const isOwn = fork.hasTurns ? turn !== undefined && turn >= fork.id : at > fork.at + COPYING_MS;
  if (isOwn) delete memory.fork;
  return !isOwn;
}

function stepsOf({ type, timestamp }: Fields, payload: Fields, memory: ReaderMemory): Step[] {
  switch (type) {
    case 'session_meta':
      memory.cwd = nameOf(payload.cwd);
      memory.isSubagent = 'subagent' in fieldsOf(payload.source);
      if (payload.forked_from_id) memory.fork = { id: textOf(payload.id) ?? '', at: timeOf(timestamp) ?? 0 };
      return placeOf(undefined, fieldsOf(payload.git).branch);
    case 'turn_context':
      memory.model = nameOf(payload.model);
      memory.asksNobody = payload.approval_policy === 'never' || (payload.approvals_reviewer ?? 'user') !== 'user';
      return placeOf(payload.cwd, undefined);
    case 'token_usage_record':
      memory.hasUsageRecords = true;
      return usageOf(nameOf(payload.response_id, timestamp), payload.usage, payload.model ?? memory.model);
    case 'response_item':
      return readResponse(payload, memory);
    case 'event_msg':
      return readEvent(payload, memory);
    default:
      return UNUSED_RECORDS.has(type) ? [] : unknownRecord(type);
  }
}

function readResponse(item: Fields, memory: ReaderMemory): Step[] {
  switch (item.type) {
    case 'message':
      return readMessage(item, memory);
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return readCall(item, memory);
    case 'function_call_output':
    case 'custom_tool_call_output':
      return readOutput(item, memory);
    default:
      return UNUSED_RESPONSES.has(item.type) ? [] : unknownRecord('response_item', item.type);
  }
}

function readEvent(event: Fields, memory: ReaderMemory): Step[] {
  switch (event.type) {
    case 'item_completed':
      return readItem(fieldsOf(event.item), memory);
    case 'user_message':
      return (event.kind ?? 'plain') === 'plain' ? readPrompt(event.message, 'event', memory) : [];
    case 'exec_command_end':
    case 'patch_apply_end':
      return readExecution(event, memory);
    case 'token_count':
      return memory.hasUsageRecords ? [] : readTokenCount(fieldsOf(event.info), memory);
    case 'task_started':
      return [{ type: 'state', state: 'working' }];
    case 'task_complete':
      return [{ type: 'state', state: 'done' }];
    case 'turn_aborted':
      return event.reason === 'interrupted' ? [{ type: 'interrupt' }] : [];
    default:
      return UNUSED_EVENTS.test(textOf(event.type) ?? '') ? [] : unknownRecord('event_msg', event.type);
  }
}

/** The other kinds of item repeat a `response_item`. */
function readItem(item: Fields, memory: ReaderMemory): Step[] {
  if (item.type === 'UserMessage') return readPrompt(item.content, 'item', memory);
  if (item.type === 'HookPrompt') return readHookPrompt(item);
  return item.type === 'CommandExecution' || item.type === 'FileChange' ? readExecution(item, memory) : [];
}

/** The running total may start over on resume, and a fork inherits it. It serves only to tell a repeated count. */
function readTokenCount({ total_token_usage, last_token_usage }: Fields, memory: ReaderMemory): Step[] {
  if (!last_token_usage) return usageOf('total', total_token_usage, memory.model);
  const { input_tokens, output_tokens } = fieldsOf(total_token_usage ?? last_token_usage);
  return usageOf(JSON.stringify([input_tokens, output_tokens]), last_token_usage, memory.model);
}

function usageOf(key: string | undefined, usage: unknown, model: unknown): Step[] {
  if (!key || !usage) return [];
  const { input_tokens, output_tokens } = fieldsOf(usage);
  const tokens = { inputTokens: numberOf(input_tokens), outputTokens: numberOf(output_tokens) };
  return [{ type: 'usage', key, model: nameOf(model), ...tokens }];
}
