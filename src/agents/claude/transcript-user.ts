// Most `user` records are not the person's: they also carry tool results and all that Claude Code tells the model.
import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { contentText, listOf, said } from '../formats/transcript-text';
import { readRefusal, readStopFeedback } from './transcript-hooks';

const INTERRUPTED = '[Request interrupted by user';
const REJECTED = /^(?:Error: )?The user doesn't want to (?:proceed with this tool use|take this action)/;
const REJECTION_WORDS =
  /(?:[Tt]he user said|reason for the rejection):\s*([^]*?)(?:\n\nNote: The user's next message[^]*)?$/;
const CANNED_WORDS = 'The user wants to clarify these questions';
const STOP_FEEDBACK = /^Stop hook feedback:\n(?:- )?(\[[^]*)/;
const SKILL_OPENING = /^Base directory for this skill: (.+)/;

/** Added around the person's words. */
const CONTEXT = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>[^]*?<\/\1>/g;

/** Older versions mark these by nothing but their first words. */
const NOT_TYPED = new RegExp(
  [
    '^<(?:bash-|local-command-|task-notification|teammate-message|agent-notification|tick>|[\\w-]+-hook>)',
    '^Caveat: The messages below were generated',
    '^This session is being continued from a previous conversation',
    '^\\w+(?::\\w+)? hook (?:feedback|blocking error)',
    '^\\w+ operation (?:feedback|blocked by hook)',
  ].join('|'),
);

export function readUser(record: Fields, memory: ReaderMemory): Step[] {
  const { content } = fieldsOf(record.message);
  const blocks = listOf(content).map(fieldsOf);
  const results = blocks.filter(({ type }) => type === 'tool_result');
  const text = contentText(content);
  const steps = results.flatMap((result) => readResult(result, record));
  if (text.startsWith(INTERRUPTED)) return [...steps, { type: 'interrupt' }];
  if (results.length > 0) return steps;
  const [, feedback] = STOP_FEEDBACK.exec(text) ?? [];
  if (feedback && !record.isMeta) return readStopFeedback(feedback, memory);
  const [, skill] = SKILL_OPENING.exec(text) ?? [];
  if (!skill) return readTyped(record, content);
  // A call of the Skill tool has counted it already. A slash command has not.
  const isCounted = record.sourceToolUseID !== undefined || memory.calledSkill === path.basename(skill);
  delete memory.calledSkill;
  return isCounted ? [] : [{ type: 'loaded', kind: 'skill', path: path.join(skill, 'SKILL.md') }];
}

/** `marks` is the record or attachment that says where the content came from. */
export function readTyped(marks: Fields, content: unknown): Step[] {
  const { isMeta, isCompactSummary, isVisibleInTranscriptOnly, origin, rowSource, promptSource } = marks;
  if (isMeta || isCompactSummary || isVisibleInTranscriptOnly || promptSource === 'system') return [];
  if ((fieldsOf(origin).kind ?? 'human') !== 'human' || rowSource === 'harness' || rowSource === 'hook') return [];
  const text = contentText(content).replace(CONTEXT, '').trim();
  if (NOT_TYPED.test(text)) return [];
  if (!text.startsWith('<command-')) return said('prompt', text);
  const [, name = ''] = /<command-name>\/?(.*?)<\/command-name>/.exec(text) ?? [];
  const [, words = ''] = /<command-args>([^]*)<\/command-args>/.exec(text) ?? [];
  return words.trim() ? said('prompt', `/${name} ${words.trim()}`) : [];
}

function readResult(block: Fields, record: Fields): Step[] {
  const id = nameOf(block.tool_use_id);
  const text = contentText(block.content);
  if (block.is_error !== true) return [{ type: 'result', id, text, original: originalIn(record) }];
  if (record.toolCallEnded === 'stopped_during_run' || text.startsWith(INTERRUPTED)) return [{ type: 'interrupt' }];
  if (isRejection(text, record)) {
    const words = textOf(record.userFeedback, REJECTION_WORDS.exec(text)?.[1])?.trim() ?? '';
    return [{ type: 'rejection', id, text: words.startsWith(CANNED_WORDS) ? '' : words }];
  }
  return [...readRefusal(text, record), { type: 'result', id, text, failed: true }];
}

function originalIn({ toolUseResult }: Fields): string | null | undefined {
  const { type, originalFile, originalFileContents } = fieldsOf(toolUseResult);
  return type === 'create' ? null : nameOf(originalFile, originalFileContents);
}

/** A headless run, which has nobody to ask, marks its refusals as the person's too. Their source gives them away. */
function isRejection(text: string, { toolDenialKind, permissionDecision }: Fields): boolean {
  if (toolDenialKind === undefined) return REJECTED.test(text);
  const source = textOf(fieldsOf(permissionDecision).source) ?? 'user';
  return toolDenialKind === 'user-rejected' && source.startsWith('user');
}
