import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { Step } from '../formats/transcript';
import { callStep, contentText, dated, said, unknownRecord } from '../formats/transcript-text';
import { cursorHooks } from './hooks';
import { recordsInText } from './transcript-txt';

const READERS = new Set(['Read', 'ReadFile', 'read_file']);

/** What Cursor sends in the person's name, after a background task or a click on a plan. */
const NOT_TYPED =
  /^(?:Briefly inform the user about the task result|Perform any necessary follow-up actions|Execute the selected diff-tab)|Implement the plan as specified, it is attached/;

export function readMessages(text: string): Step[] {
  const body = text.trimStart();
  // A line that is no JSON is one that is still being written.
  const records = body.startsWith('{') ? body.split('\n').map(parseJson).filter(isRecord) : recordsInText(body);
  return records.flatMap(readRecord);
}

function readRecord({ role, message, type, status, error }: Fields): Step[] {
  const { content } = fieldsOf(message);
  if (role === 'user') return readPrompt(contentText(content));
  if (role === 'assistant') return Array.isArray(content) ? content.flatMap(readPart) : readPart(content);
  if (type !== 'turn_ended') return unknownRecord(type ?? role);
  const wasStopped = status === 'aborted' || (textOf(error) ?? '').startsWith('User aborted');
  return [...(wasStopped ? [{ type: 'interrupt' } as const] : []), { type: 'state', state: 'done' }];
}

function readPrompt(message: string): Step[] {
  // Attached files come first, and may mention the tag.
  const query = /^(?:[^]*\n)?<user_query>([^]*)<\/user_query>/.exec(message) ?? /<user_query>([^]*)<\//.exec(message);
  const typed = (query?.[1] ?? message.replace(/<([a-z_]+)>[^]*?<\/\1>/g, '')).trim();
  const attached = /<manually_attached_skills>[^]*?<\/manually_attached_skills>/.exec(message)?.[0] ?? '';
  const skills = [...attached.matchAll(/^Skill Name: (.+)(?:\r?\nPath: (.+))?/gm)].map(([, name, path]): Step => ({
    type: 'loaded',
    kind: 'skill',
    name,
    path,
  }));
  // As in "Tuesday, Jul 28, 2026, 12:06 PM (UTC+2)". Date.parse takes parentheses for a comment.
  const time = /<timestamp>(.*?)<\/timestamp>/.exec(message)?.[1]?.replace(/[()]/g, '');
  return dated([...said('prompt', NOT_TYPED.test(typed) ? '' : typed), ...skills], time);
}

export function readPart(part: unknown): Step[] {
  const { type, text, id, name, input } = fieldsOf(part);
  // The mark stands where the model's thinking was.
  if (type !== 'tool_use') return said('reply', textOf(part, text)?.replaceAll('[REDACTED]', '') ?? '');
  const tool = nameOf(name) ?? 'tool';
  const fields = fieldsOf(input);
  const { action } = cursorHooks.readCall({ tool_name: tool, tool_input: input });
  const reads = READERS.has(tool) ? nameOf(fields.path, fields.file_path, fields.target_file) : undefined;
  return [callStep({ id: nameOf(id), tool, input: fields, action, reads })];
}
