import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import {
  callStep,
  dated,
  listOf,
  numberOf,
  ofSubagent,
  placeOf,
  said,
  stoppedOnce,
  unknownRecord,
  wordsOf,
} from '../formats/transcript-text';
import { readCall } from './calls';
import { isStopReason, readHookEnd, rememberHookStart } from './cli-transcript-hooks';

/** Families of events that grow with most versions, and that hold nothing of the conversation but what is read below. */
const UNUSED =
  /^(?:session|skill|subagent|system|commands?|mcp|model|elicitation|external_tool|pending_messages|sampling)\.|^assistant\.(?:turn_|reasoning|intent|usage|\w+_delta)|^tool\.(?:user_requested|execution_p)|^hook\.progress/;
const ASKS = wordsOf('permission.requested user_input.requested exit_plan_mode.requested');
const ANSWERED = wordsOf('user_input.completed exit_plan_mode.completed');
const FAILED_COMMAND = /with exit code -?[1-9]\d*>\s*$/;
const NANO = 1e9;

export function readEvent(event: Fields, memory: ReaderMemory): Step[] {
  const data = fieldsOf(event.data);
  const steps = stepsOf(event, data, memory);
  const isSubagents = event.agentId ?? data.parentToolCallId;
  return dated(isSubagents ? ofSubagent(steps) : stoppedOnce(steps, memory), event.timestamp);
}

function stepsOf({ type, id, timestamp }: Fields, data: Fields, memory: ReaderMemory): Step[] {
  switch (type) {
    case 'session.start':
    case 'session.resume':
    case 'session.context_changed': {
      const { gitRoot, cwd, branch } = fieldsOf(data.context ?? data);
      memory.root = nameOf(gitRoot, cwd, memory.root);
      return placeOf(cwd, branch);
    }
    case 'user.message':
      return readUser(data, memory);
    case 'assistant.message': {
      const reply = said('reply', textOf(data.content) ?? '');
      return listOf(data.toolRequests).length > 0 ? [...reply, { type: 'state', state: 'working' }] : reply;
    }
    case 'tool.execution_start':
      return [readToolStart(data)];
    case 'tool.execution_complete':
      return readToolEnd(data, memory);
    case 'permission.completed':
      return readPermission(data, memory);
    case 'abort':
      return /user/i.test(textOf(data.reason) ?? 'user') ? [{ type: 'interrupt' }] : [];
    case 'hook.start':
      rememberHookStart(data, timestamp, memory);
      return [];
    case 'hook.end':
      return readHookEnd(data, timestamp, memory);
    case 'skill.invoked':
      return [{ type: 'loaded', kind: 'skill', name: nameOf(data.name), path: nameOf(data.path) }];
    case 'system.notification':
      return readNotification(fieldsOf(data.kind), memory);
    case 'session.usage_record':
      memory.hasUsageRecords = true;
      return [usageOf(nameOf(id, timestamp) ?? '', data.usage, fieldsOf(data.usage).model)];
    case 'session.shutdown':
      return readShutdown(data, memory);
    default:
      if (ASKS.has(type)) return [{ type: 'state', state: 'waiting' }];
      if (ANSWERED.has(type)) return [{ type: 'state', state: 'working' }];
      return UNUSED.test(textOf(type) ?? '') ? [] : unknownRecord(type);
  }
}

/** A message with a source was sent by a skill, another agent or Copilot itself. */
function readUser({ content, source, isAutopilotContinuation }: Fields, memory: ReaderMemory): Step[] {
  const text = textOf(content) ?? '';
  if (isStopReason(text, memory) || (source ?? 'user') !== 'user' || isAutopilotContinuation) return [];
  return said('prompt', text);
}

function readToolStart({ toolCallId, toolName, arguments: given }: Fields): Step {
  const tool = nameOf(toolName) ?? 'unnamed';
  const input = fieldsOf(given);
  const { action } = readCall({ toolName, toolArgs: given });
  const reads = tool === 'view' || input.command === 'view' ? nameOf(input.path) : undefined;
  return callStep({ id: nameOf(toolCallId), tool, input, action, reads });
}

function readToolEnd({ toolCallId, success, result, error, shellExecution }: Fields, memory: ReaderMemory): Step[] {
  const id = nameOf(toolCallId);
  if (id && id === memory.rejected) return [];
  const { message, code } = fieldsOf(error);
  const text = textOf(message, fieldsOf(result).content) ?? '';
  // Older versions keep no record of the question, only of the answer.
  if (code === 'rejected') return [{ type: 'rejection', id, text: /feedback: ([^]*)/i.exec(text)?.[1]?.trim() ?? '' }];
  const failed =
    success === false || Boolean(fieldsOf(shellExecution).exitCode) || FAILED_COMMAND.test(text.slice(-80));
  return [{ type: 'result', id, text, failed }];
}

function readPermission({ toolCallId, result }: Fields, memory: ReaderMemory): Step[] {
  const { kind, feedback } = fieldsOf(result);
  // Escape at the question cancels it, and is how a person says no without words.
  if (kind !== 'denied-interactively-by-user' && kind !== 'cancelled') return [{ type: 'state', state: 'working' }];
  const id = nameOf(toolCallId);
  memory.rejected = id;
  return id ? [{ type: 'rejection', id, text: textOf(feedback)?.trim() ?? '' }] : [];
}

function readNotification({ type, sourcePath }: Fields, { root }: ReaderMemory): Step[] {
  const file = type === 'instruction_discovered' ? nameOf(sourcePath) : undefined;
  return file ? [{ type: 'loaded', kind: 'steering', path: path.resolve(textOf(root) ?? '', file) }] : [];
}

/** Its totals run on over a resume. Older versions record tokens nowhere else. */
function readShutdown({ modelMetrics, totalNanoAiu }: Fields, memory: ReaderMemory): Step[] {
  const models = memory.hasUsageRecords ? [] : Object.entries(fieldsOf(modelMetrics));
  const steps = models.map(([model, metrics]) => usageOf(model, fieldsOf(metrics).usage, model));
  const spent = numberOf(totalNanoAiu);
  if (spent) steps.push({ type: 'usage', key: 'credits', credits: spent / NANO });
  return [...steps, { type: 'state', state: 'done' }];
}

function usageOf(key: string, usage: unknown, model: unknown): Step {
  const { inputTokens, outputTokens } = fieldsOf(usage);
  return {
    type: 'usage',
    key,
    model: nameOf(model),
    inputTokens: numberOf(inputTokens),
    outputTokens: numberOf(outputTokens),
  };
}
