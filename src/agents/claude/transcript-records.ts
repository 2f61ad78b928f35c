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
  sumOf,
  unknownRecord,
  wordsOf,
} from '../formats/transcript-text';
import { claudeHooks } from './hooks';
import { readHookAttachment, readStopSummary } from './transcript-hooks';
import { readTyped, readUser } from './transcript-user';

const UNUSED = wordsOf(`
  agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
  atis-latch attribution-snapshot bridge-session call-started content-replacement custom-title declined-call
  file-history-delta file-history-snapshot frame-link last-prompt marble-origami-commit marble-origami-snapshot mode
  permission-mode pr-link progress queue-operation relocated speculation-accept summary tag task-summary tools-used
  worktree-state`);

const ASKS_PERSON = wordsOf('AskUserQuestion ExitPlanMode');
const REMEMBERED_PROMPTS = 64;

export function readRecord(record: Fields, memory: ReaderMemory): Step[] {
  if (isCopy(record, memory)) return [];
  const steps = stepsOf(record, memory);
  if (steps.some(({ type }) => type === 'prompt') && isReplayed(record, memory)) return [];
  const { isSidechain, timestamp } = record;
  if (steps.length > 0 && typeof timestamp === 'string' && timestamp > (textOf(memory.latest) ?? '')) {
    memory.latest = timestamp;
  }
  return dated(isSidechain === true ? ofSubagent(steps) : stoppedOnce(steps, memory), timestamp);
}

/** Forking and resuming write earlier records again, with their first timestamps. */
function isCopy({ forkedFrom, sessionId, timestamp }: Fields, memory: ReaderMemory): boolean {
  if (forkedFrom || (memory.onlySession && sessionId && sessionId !== memory.onlySession)) return true;
  const until = textOf(memory.replaysUntil);
  return until !== undefined && typeof timestamp === 'string' && timestamp <= until;
}

/** A prompt that comes a second time, with its id and its time, opens a replay of what was read before. */
function isReplayed({ uuid, timestamp }: Fields, memory: ReaderMemory): boolean {
  if (typeof uuid !== 'string' || typeof timestamp !== 'string') return false;
  const mark = uuid.slice(-6) + timestamp.slice(-7);
  const seen = listOf(memory.prompts);
  if (seen.includes(mark)) {
    memory.replaysUntil = memory.latest;
    return true;
  }
  // A replay starts at the very first prompt, or at a recent one.
  memory.prompts = [...seen.slice(0, 1), ...seen.slice(1).slice(-REMEMBERED_PROMPTS), mark];
  return false;
}

function stepsOf(record: Fields, memory: ReaderMemory): Step[] {
  switch (record.type) {
    case 'assistant':
      return readAssistant(record, memory);
    case 'user':
      return readUser(record, memory);
    case 'attachment':
      return readAttachment(fieldsOf(record.attachment), memory);
    case 'system':
      if (record.subtype === 'stop_hook_summary') return readStopSummary(record, memory);
      return record.subtype === 'turn_duration' ? [{ type: 'state', state: 'done' }] : [];
    case 'cost-state':
      return [{ type: 'usage', key: 'cost', dollars: numberOf(record.totalCostUSD) }];
    default:
      return UNUSED.has(record.type) ? [] : unknownRecord(record.type);
  }
}

function readAssistant({ message, uuid, costUSD, cwd, gitBranch }: Fields, memory: ReaderMemory): Step[] {
  const { id, model, content, usage, stop_reason } = fieldsOf(message);
  // Claude Code's own notices, such as an API error, are written as if a model had said them.
  if (model === '<synthetic>') return [{ type: 'state', state: 'done' }];
  const steps =
    typeof content === 'string' ? said('reply', content) : listOf(content).flatMap((block) => readBlock(block, memory));
  if (stop_reason === 'tool_use' && steps.at(-1)?.type === 'reply') steps.push({ type: 'state', state: 'working' });
  if (steps.some(({ type }) => type === 'call')) steps.unshift(...placeOf(cwd, gitBranch));
  const key = nameOf(id, uuid);
  if (!usage || !key) return steps;
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = fieldsOf(usage);
  steps.push({
    type: 'usage',
    key,
    model: nameOf(model),
    inputTokens: sumOf(input_tokens, cache_creation_input_tokens, cache_read_input_tokens),
    outputTokens: sumOf(output_tokens),
    dollars: numberOf(costUSD),
  });
  return steps;
}

function readBlock(block: unknown, memory: ReaderMemory): Step[] {
  const { type, text, id, name, input: given } = fieldsOf(block);
  if (type === 'text') return said('reply', textOf(text) ?? '');
  if (type !== 'tool_use' || typeof name !== 'string') return [];
  const input = fieldsOf(given);
  const { action } = claudeHooks.readCall({ tool_name: name, tool_input: input });
  const reads = name === 'Read' ? nameOf(input.file_path) : undefined;
  const call = callStep({ id: nameOf(id), tool: name, input, action, reads });
  const skill = name === 'Skill' ? nameOf(input.skill, input.command) : undefined;
  if (skill) {
    memory.calledSkill = skill;
    return [call, { type: 'loaded', kind: 'skill', name: skill }];
  }
  return ASKS_PERSON.has(name) ? [call, { type: 'state', state: 'waiting' }] : [call];
}

/** Attachments are of dozens of kinds, and most versions add one, so a new kind is no sign of a changed format. */
function readAttachment(attachment: Fields, memory: ReaderMemory): Step[] {
  switch (attachment.type) {
    case 'instructions':
      return listOf(attachment.files).flatMap(readSteering);
    case 'nested_memory':
      return readSteering(attachment);
    case 'queued_command':
      // What the person typed while the agent worked.
      return (attachment.commandMode ?? 'prompt') === 'prompt' ? readTyped(attachment, attachment.prompt) : [];
    default:
      return readHookAttachment(attachment, memory);
  }
}

function readSteering(file: unknown): Step[] {
  const path = nameOf(fieldsOf(file).path);
  return path ? [{ type: 'loaded', kind: 'steering', path }] : [];
}
