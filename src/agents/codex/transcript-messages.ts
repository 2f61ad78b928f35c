import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { ReaderMemory, Step } from '../formats/transcript';
import { contentText, listOf, said } from '../formats/transcript-text';

/** The editor extension puts its open files and selection in front of the person's words. */
const EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user)[^]*?## My request for Codex:/;
const NOT_TYPED =
  /^<(?:environment_context|user_instructions|user_action|user_shell_command|hook_prompt|subagent_notification)\b/;
const STEERING = /^(?:# AGENTS\.md instructions for (.+)|<user_instructions>)/;
const SKILL = /^<skill>\s*<name>(.*)<\/name>\s*<path>(.*)<\/path>/;

/** Which of the two forms holds a prompt depends on the version, and one that writes both must not count twice. */
export function readPrompt(content: unknown, form: 'event' | 'item', memory: ReaderMemory): Step[] {
  const text = contentText(content).replace(EDITOR_CONTEXT, '').trim();
  const start = text.slice(0, 80);
  const last = fieldsOf(memory.prompt);
  const isEcho = last.start === start && last.form !== form;
  memory.prompt = isEcho ? undefined : { start, form };
  return isEcho || NOT_TYPED.test(text) ? [] : said('prompt', text);
}

/** The role `user` also covers all that Codex adds, so prompts are never taken from here. */
export function readMessage({ role, content, phase }: Fields, memory: ReaderMemory): Step[] {
  if (role === 'user') return listOf(content).flatMap((part) => readContext(textOf(fieldsOf(part).text) ?? '', memory));
  if (role !== 'assistant') return [];
  const reply = said('reply', contentText(content));
  return phase === 'commentary' ? [...reply, { type: 'state', state: 'working' }] : reply;
}

function readContext(text: string, memory: ReaderMemory): Step[] {
  const [, name, file] = SKILL.exec(text) ?? [];
  if (file) return [{ type: 'loaded', kind: 'skill', name, path: file }];
  const steering = STEERING.exec(text);
  if (!steering) return [];
  // The files from the root down to the working folder come as one text, which names only that folder.
  const root = nameOf(memory.root);
  const folders = [];
  for (let folder = nameOf(steering[1], memory.cwd); folder; folder = path.dirname(folder)) {
    folders.unshift(folder);
    if (!root || path.dirname(folder).length < root.length || folder === path.dirname(folder)) break;
  }
  return folders.map((folder) => ({ type: 'loaded', kind: 'steering', path: path.join(folder, 'AGENTS.md') }));
}

/** A stop hook that sent the agent back to work. Its run's id is `stop:<number>:<file>`. */
export function readHookPrompt({ fragments }: Fields): Step[] {
  return listOf(fragments)
    .map(fieldsOf)
    .map(({ text, hookRunId }) => {
      const [, file] = /^[\w-]+:\d+:(.+)/.exec(textOf(hookRunId) ?? '') ?? [];
      return { type: 'hook', event: 'Stop', file, blocked: true, output: textOf(text) };
    });
}
