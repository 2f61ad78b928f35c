// The records of `messages.jsonl`.
import path from 'node:path';
import { parseJson } from '../../project/json';
import { type Fields, fieldsOf, nameOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { pathOfUri } from '../formats/transcript-places';
import {
  contentText,
  dated,
  listOf,
  ofSubagent,
  said,
  stoppedOnce,
  sumOf,
  timeOf,
  unknownRecord,
  wordsOf,
} from '../formats/transcript-text';
import { kiroCall } from './transcript-calls';

type HookStep = Extract<Step, { type: 'hook' }>;

export interface Memory extends ReaderMemory {
  isSubagent?: boolean;
  copiedUntil?: number;
  isInTurn?: boolean;
  /** The calls that wait for the person, and those that the person turned down, until their results come. */
  asked?: unknown[];
  refused?: unknown[];
  /** Hooks wait for the next record, since only a call's result says that one of them blocked it. */
  hooks?: HookStep[];
}

const WITHOUT_USE = wordsOf(`
  session_event session_metadata agent_note tombstone sub_agent_start sub_agent_complete`);

const INJECTED = /<(HOOK_INSTRUCTION|EnvironmentContext|session_context|system-reminder)>[^]*?<\/\1>/g;
const INTERCEPTED = /^Tool "[^"]*" was intercepted by PreToolUse hooks[^\n]*/;

export function readRecord(record: Fields, memory: Memory): Step[] {
  if (memory.copiedUntil && (timeOf(record.timestamp) ?? Infinity) < memory.copiedUntil) return [];
  const payload = fieldsOf(record.payload);
  if (payload.type === 'ContextualHookInvoked') {
    const hook = hookOf(payload, timeOf(record.timestamp));
    if (!memory.isInTurn) return [hook];
    (memory.hooks ??= []).push(hook);
    return [];
  }
  const hooks = memory.hooks ?? [];
  delete memory.hooks;
  const steps = dated(stoppedOnce(stepsOf(payload, record.id, memory), memory), record.timestamp);
  return [...withBlock(hooks, payload, timeOf(record.timestamp)), ...(memory.isSubagent ? ofSubagent(steps) : steps)];
}

function stepsOf(payload: Fields, recordId: unknown, memory: Memory): Step[] {
  const { type, content, toolCallId } = payload;
  switch (type) {
    case 'user':
      return said('prompt', contentText(content).replace(INJECTED, ''));
    case 'assistant':
      if ((payload.operationType ?? 'Say') !== 'Say') return [];
      return [...said('reply', contentText(content)), ...stateOf(memory)];
    case 'tool_call': {
      const input = fieldsOf(typeof payload.args === 'string' ? parseJson(payload.args) : payload.args);
      return [kiroCall(toolCallId, payload.toolName, input), ...disclosedBy(payload, input), ...stateOf(memory)];
    }
    case 'tool_result': {
      const id = nameOf(toolCallId);
      // A hook and a permission rule deny calls too, so the status alone does not say that the person did.
      if (!memory.refused?.includes(id)) {
        return [{ type: 'result', id, text: contentText(content), failed: payload.success === false }];
      }
      memory.refused = memory.refused.filter((other) => other !== id);
      return [{ type: 'rejection', id, text: '' }];
    }
    case 'pending_interaction':
      (memory.asked ??= []).push(toolCallId ?? '');
      return stateOf(memory);
    case 'interaction_resolved':
      memory.asked = memory.asked?.filter((other) => other !== (toolCallId ?? ''));
      if (/^(?:always-)?(?:reject|den)/.test(nameOf(payload.selectedOption, payload.outcome) ?? '')) {
        (memory.refused ??= []).push(toolCallId);
      }
      return [{ type: 'state', state: memory.asked?.length ? 'waiting' : 'working' }];
    case 'turn_start':
    case 'turn_end':
      Object.assign(memory, { isInTurn: type === 'turn_start', asked: [], refused: [] });
      if (memory.isInTurn) return stateOf(memory);
      return [
        ...(payload.stopReason === 'cancelled' ? [{ type: 'interrupt' } as const] : []),
        { type: 'state', state: 'done' },
      ];
    case 'usage_summary': {
      const spent = listOf(payload.promptTurnSummaries).map(fieldsOf);
      const credits = spent.filter(({ unit }) => unit === 'credit').map(({ usage }) => usage);
      const key = nameOf(payload.executionId, payload.turnId, recordId) ?? '';
      return credits.length > 0 ? [{ type: 'usage', key, credits: sumOf(...credits) }] : [];
    }
    case 'session_start':
    case 'steering_inclusion':
      // What a document names with `#[[file:…]]` does not count: some versions never expand it.
      return listOf(payload.documents ?? payload.steeringDocuments).map((each) =>
        loaded('steering', nameOf(each, fieldsOf(each).id), fieldsOf(each).displayName),
      );
    default:
      return WITHOUT_USE.has(type) ? [] : unknownRecord(type);
  }
}

/** Said again after a reply or a call, which would otherwise mean done or working. */
function stateOf({ asked, isInTurn }: Memory): Step[] {
  if (asked?.length) return [{ type: 'state', state: 'waiting' }];
  return isInTurn ? [{ type: 'state', state: 'working' }] : [];
}

function loaded(kind: 'steering' | 'skill', uri: unknown, name?: unknown): Step {
  const file = pathOfUri(uri);
  return file ? { type: 'loaded', kind, path: file } : { type: 'loaded', kind, name: nameOf(name, uri) };
}

/** One tool opens skills and the steering that loads by its description. */
function disclosedBy({ _meta, toolName, status }: Fields, input: Fields): Step[] {
  if (status === 'failed' || status === 'denied') return [];
  const { type, uri, displayName } = fieldsOf(fieldsOf(fieldsOf(_meta).kiro).disclosedContext);
  const name = nameOf(displayName, toolName === 'disclose_context' && input.name);
  if (!uri && !name) return [];
  return [loaded(type === 'steering' ? 'steering' : 'skill', uri, name)];
}

function hookOf({ hookId, name }: Fields, at: number | undefined): HookStep {
  // A hook in an agent's config has the agent's name where others have their file.
  const source = nameOf(hookId)?.replace(/#hook-\d+$/, '') ?? '';
  return { type: 'hook', at, name: nameOf(name), file: path.isAbsolute(source) ? source : pathOfUri(source) };
}

/** The log does not say which hook blocked, so the block has a name only where one hook ran. */
function withBlock(hooks: HookStep[], { type, content }: Fields, at: number | undefined): Step[] {
  if (type !== 'tool_result' || typeof content !== 'string' || !INTERCEPTED.test(content)) return hooks;
  const output = content.replace(INTERCEPTED, '').trim();
  const block: HookStep = { type: 'hook', at, event: 'PreToolUse', blocked: true, output };
  return hooks.length === 1 ? [{ ...block, ...hooks[0] }] : [...hooks, block];
}
