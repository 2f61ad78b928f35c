// What the transcript readers have in common.
import type { Action } from './hook-dialect';
import { type Fields, fieldsOf, nameOf, textOf } from './payload';
import type { ReaderMemory, Step } from './transcript';

const HEAD_BYTES = 768;

/** Members that hold no object or list, so that what follows them is still at the top level. */
const PLAIN_MEMBERS = String.raw`^\{(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|[\w.]+),)*?`;

const PRINTS_FILE =
  /(?:^|[;&|\n])[ \t]*(?:cat|sed -n|head|tail|nl|Get-Content)\s(?:[^;&|<>\n]*?\s)??(?:"([^"\n]+\.md)"|'([^'\n]+\.md)'|([^\s;&|<>'"]+\.md))(?=$|[\s;&|])/;

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** What is not a number counts as none. */
export function sumOf(...values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + (numberOf(value) ?? 0), 0);
}

export function timeOf(timestamp: unknown): number | undefined {
  return (typeof timestamp === 'string' && Date.parse(timestamp)) || undefined;
}

export function wordsOf(list: string): ReadonlySet<unknown> {
  return new Set(list.trim().split(/\s+/));
}

/** The text of a message, which is a string or a list of parts. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .flatMap((part) => textOf(part, fieldsOf(part).text) ?? [])
    .join('\n');
}

export function said(type: 'prompt' | 'reply', text: string): Step[] {
  const trimmed = text.trim();
  return trimmed ? [{ type, text: trimmed }] : [];
}

export function placeOf(cwd: unknown, branch: unknown): Step[] {
  return cwd || branch ? [{ type: 'place', cwd: nameOf(cwd), branch: nameOf(branch) }] : [];
}

export function unknownRecord(...names: unknown[]): Step[] {
  return [{ type: 'unknown', record: names.map((name) => textOf(name) ?? 'untyped').join('/') }];
}

/** Dates steps that were just made. */
export function dated(steps: Step[], timestamp: unknown): Step[] {
  const at = steps.length > 0 ? timeOf(timestamp) : undefined;
  if (at !== undefined) for (const step of steps) Object.assign(step, { at });
  return steps;
}

/** All that a subagent does counts as its parent's. What it is told and what it answers are not the conversation. */
export function ofSubagent(steps: Step[]): Step[] {
  return steps.filter(({ type }) => type !== 'prompt' && type !== 'reply' && type !== 'state' && type !== 'interrupt');
}

/** One key press turns a call down and ends the turn, and agents record both. Only the first is the person's act. */
export function stoppedOnce(steps: Step[], memory: ReaderMemory): Step[] {
  return steps.map((step) => {
    if (step.type === 'interrupt' && memory.isStopped) return { type: 'state', state: 'waiting' };
    if (step.type === 'interrupt' || (step.type === 'rejection' && !step.text)) memory.isStopped = true;
    else if (step.type === 'prompt' || step.type === 'reply' || step.type === 'call') memory.isStopped = false;
    return step;
  });
}

interface Call {
  readonly id: string | undefined;
  readonly tool: string;
  readonly input: Fields;
  readonly action: Action | undefined;
  readonly reads?: string;
}

export function callStep({ id, tool, input, action, reads }: Call): Step {
  const values = Object.values(input);
  // What a memory tool was told is all that ties a memory to its turn.
  const told = /memor/i.test(tool) ? values.filter((value) => typeof value === 'string').join(' ') : textOf(...values);
  const summary = summaryOf(action) ?? reads ?? told ?? '';
  return { type: 'call', id, tool, summary, action, reads: reads ?? printedBy(action) };
}

function summaryOf(action: Action | undefined): string | undefined {
  if (!action) return undefined;
  switch (action.kind) {
    case 'harmless':
      return undefined;
    case 'shell':
      return action.script;
    case 'patch':
      return [...action.text.matchAll(/^\*\*\* \w+ File: (.+)$/gm)].map(([, file]) => file).join(', ');
    case 'several':
      return [...new Set(action.actions.map(summaryOf))].join(', ');
    default:
      return action.path;
  }
}

/** An agent without a tool for reading opens skills and steering, which are Markdown, through the shell. */
function printedBy(action: Action | undefined): string | undefined {
  if (action?.kind !== 'shell' || !action.script.includes('.md')) return undefined;
  // What follows `<<` is a document, whatever it mentions.
  const [commands = ''] = action.script.split('<<', 1);
  const file = textOf(...(PRINTS_FILE.exec(commands)?.slice(1) ?? []));
  return file && action.cwd && !/^(?:[/~]|\w:)/.test(file) ? `${action.cwd}/${file}` : file;
}

/** Tests how a line's own members begin, in compact JSON. A line that is laid out otherwise never matches. */
export function opensWith(members: string): (line: Buffer) => boolean {
  const pattern = new RegExp(`${PLAIN_MEMBERS}(?:${members})`);
  return (line) => pattern.test(line.toString('latin1', 0, HEAD_BYTES));
}
