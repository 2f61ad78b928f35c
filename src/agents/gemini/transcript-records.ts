// A message is written again whenever it grows. Rewinds are passed over: what was taken back has still happened.
import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import {
  callStep,
  contentText,
  dated,
  listOf,
  ofSubagent,
  said,
  stoppedOnce,
  sumOf,
  unknownRecord,
  wordsOf,
} from '../formats/transcript-text';
import { geminiHooks } from './hooks';

/** `told` lists the parts of a message that have given their steps. */
interface RecentMessage {
  readonly id: unknown;
  readonly timestamp: unknown;
  readonly told: string[];
}

const REMEMBERED_MESSAGES = 16;
const OPERATIONS = ['$set', '$patch', '$rewindTo'];
const ENDED = wordsOf('success error cancelled');
const ADDED =
  /<(hook_context|session_context|loaded_context|state_snapshot)>[^]*?<\/\1>|--- Content from referenced files ---[^]*/g;
const NOT_TYPED =
  /^(?:System: |Please continue\.$|This is the Gemini CLI\. We are setting up|I ran the following shell command:|Here is (?:the user's editor context|a summary of changes in the user's editor)|\/[\w:-]+$)/;
const STEERING = /^--- Context from: (.+) ---$/gm;
const REJECTED = /User (?:denied|did not allow)/;
const BLOCKED = /^Tool (execution|result) blocked: ([^]*)/;

export function readRecord(record: Fields, memory: ReaderMemory): Step[] {
  if (record.type === undefined) {
    if (record.kind === 'subagent') memory.isSubagent = true;
    const isKnown = 'sessionId' in record || OPERATIONS.some((name) => name in record);
    return isKnown ? [] : unknownRecord(Object.keys(record)[0]);
  }
  const message = recall(record, memory);
  if (!message) return [];
  const steps = stepsOf(record, (part) => !message.told.includes(part) && message.told.push(part) > 0, memory);
  return dated(memory.isSubagent ? ofSubagent(steps) : stoppedOnce(steps, memory), record.timestamp);
}

/** Undefined for a message so old that it was read and forgotten. */
function recall({ id, timestamp }: Fields, memory: ReaderMemory): RecentMessage | undefined {
  const recent = (memory.messages ??= []) as RecentMessage[];
  const known = recent.find((message) => id !== undefined && message.id === id);
  if (known) return known;
  if (typeof timestamp === 'string' && timestamp < (textOf(memory.forgottenUntil) ?? '')) return undefined;
  if (recent.length >= REMEMBERED_MESSAGES) {
    recent.shift();
    memory.forgottenUntil = recent[0]?.timestamp;
  }
  recent.push({ id, timestamp, told: [] });
  return recent.at(-1);
}

function stepsOf(record: Fields, isNew: (part: string) => boolean, memory: ReaderMemory): Step[] {
  const { id, type, content, toolCalls, tokens, model } = record;
  const text = contentText(Array.isArray(content) ? content.filter((part) => !fieldsOf(part).thought) : content);
  const hasNewText = text.trim() !== '' && isNew('text');
  switch (type) {
    case 'user':
      return hasNewText ? readUser(text, record, memory) : [];
    case 'gemini':
    case 'model':
      return [
        ...(hasNewText ? said('reply', text) : []),
        ...listOf(toolCalls).flatMap((call, index) => readToolCall(fieldsOf(call), index, isNew, memory)),
        ...usageOf(nameOf(id), tokens, model),
      ];
    case 'info':
      return hasNewText && text.startsWith('Request cancelled') ? [{ type: 'interrupt' }] : [];
    default:
      return type === 'error' || type === 'warning' ? [] : unknownRecord(type);
  }
}

/** `displayContent` is what was typed, where a command or a mentioned file made something longer of it. */
function readUser(text: string, { content, displayContent }: Fields, memory: ReaderMemory): Step[] {
  const isToolResult = listOf(content).some((part) => fieldsOf(part).functionResponse);
  if (isToolResult || text.startsWith('[Function Response')) return [];
  const typed = (contentText(displayContent) || text).replace(ADDED, '').trim();
  const loaded = /^\s*<(?:session|loaded)_context>/.test(text) ? steeringIn(text, memory) : [];
  return [...loaded, ...(NOT_TYPED.test(typed) ? [] : said('prompt', typed))];
}

function steeringIn(context: string, { cwd }: ReaderMemory): Step[] {
  return [...context.matchAll(STEERING)].map(([, file = '']) => ({
    type: 'loaded',
    kind: 'steering',
    path: path.isAbsolute(file) ? file : path.join(textOf(cwd) ?? '', file),
  }));
}

function readToolCall(call: Fields, index: number, isNew: (part: string) => boolean, memory: ReaderMemory): Step[] {
  const id = nameOf(call.id);
  const tool = nameOf(call.name) ?? 'unnamed';
  const input = fieldsOf(call.args);
  const steps: Step[] = [];
  if (isNew(`call ${index}`)) {
    const { action } = geminiHooks.readCall({ tool_name: tool, tool_input: input });
    const reads = tool === 'read_file' ? nameOf(input.file_path, input.absolute_path) : undefined;
    steps.push(callStep({ id, tool, input, action, reads }));
  }
  if (call.status === 'awaiting_approval') steps.push({ type: 'state', state: 'waiting' });
  if (!ENDED.has(call.status) || !isNew(`end ${index}`)) return steps;
  const skill = tool === 'activate_skill' && call.status === 'success' ? nameOf(input.name) : undefined;
  if (skill) steps.push({ type: 'loaded', kind: 'skill', name: skill });
  return [...steps, ...readEnd(id, call, memory)];
}

function readEnd(
  id: string | undefined,
  { name, status, result, resultDisplay }: Fields,
  memory: ReaderMemory,
): Step[] {
  const { output, error } = fieldsOf(fieldsOf(fieldsOf(listOf(result)[0]).functionResponse).response);
  const text = (textOf(error, output, resultDisplay) ?? '').replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>/g,
    '',
  );
  if (status === 'cancelled')
    return [REJECTED.test(text) ? { type: 'rejection', id, text: '' } : { type: 'interrupt' }];
  const failed = status === 'error' || (name === 'run_shell_command' && /^Exit Code: -?[1-9]/m.test(text));
  // A tool that enters a folder brings that folder's steering along.
  const [, discovered = ''] = text.split('--- Newly Discovered Project Context ---');
  const { isNewFile, originalContent } = fieldsOf(resultDisplay);
  const original = isNewFile === true || originalContent === null ? null : nameOf(originalContent);
  const steps: Step[] = [{ type: 'result', id, text, failed, original }, ...steeringIn(discovered, memory)];
  const [, when, reason] = BLOCKED.exec(textOf(resultDisplay) ?? text) ?? [];
  if (!when || status !== 'error') return steps;
  return [
    { type: 'hook', event: when === 'result' ? 'AfterTool' : 'BeforeTool', blocked: true, output: reason },
    ...steps,
  ];
}

function usageOf(key: string | undefined, tokens: unknown, model: unknown): Step[] {
  if (!key || !tokens) return [];
  const { input, tool, output, thoughts } = fieldsOf(tokens);
  return [
    {
      type: 'usage',
      key,
      model: nameOf(model),
      inputTokens: sumOf(input, tool),
      outputTokens: sumOf(output, thoughts),
    },
  ];
}
