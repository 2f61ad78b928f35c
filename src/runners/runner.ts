import type { Usage } from '../agents/formats/transcript';
import { MisslogError } from '../project/errors';
import { parseJsonc } from '../project/jsonc';
import { orNothing } from '../project/or-nothing';
import { oneLine } from '../project/wording';

export interface Question {
  readonly prompt: string;
  /** A JSON Schema for the answer. Not every model keeps to it, so the caller still validates. */
  readonly schema?: object;
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  /** Told what the question cost, where an agent says. */
  readonly onUsage?: (usage: Usage) => void;
}

export interface About {
  readonly id: string;
  readonly name: string;
  /** Where the text goes, as a phrase that follows "sent to". */
  readonly destination: string;
}

/** A model that can be asked: an agent's command line, a local server or the editor's. */
export interface Runner extends About {
  /** The answer is never empty. Every failure, a cancellation too, is a `MisslogError` of one sentence. */
  ask(question: Question): Promise<string>;
}

/** What a model is sent for a question, so that a person can see it first. */
export function textToSend({ prompt, schema }: Question): string {
  if (!schema) return prompt;
  return `${prompt}\n\nAnswer with one JSON value that fits this JSON Schema, and nothing else:\n${JSON.stringify(schema)}`;
}

/** The object or list in an answer, whatever a model thought or said around it. */
export function jsonIn(answer: string): unknown {
  const said = withoutThinking(answer);
  const value = longestValue(jsonFences(said).flatMap(bracketed)) ?? longestValue(bracketed(said));
  if (value) return value;
  if (!said.trim()) throw new MisslogError('The model gave no answer.');
  throw new MisslogError(`The model's answer holds no valid JSON: "${oneLine(said, 120)}".`);
}

/** Some models' templates open the block themselves, so that an answer only closes it. */
export function withoutThinking(answer: string): string {
  const isOpened = /^\s*<think(?:ing)?>/.test(answer);
  const end = (isOpened ? /<\/think(?:ing)?>/ : /<\/think(?:ing)?>\s*?$/m).exec(answer);
  if (end) return answer.slice(end.index + end[0].length);
  return isOpened ? '' : answer;
}

function jsonFences(text: string): string[] {
  // Between the fences that split it, this gives each one's language.
  const parts = text.split(/^[ \t]*```(.*)$/m);
  return parts.filter((_, index) => index % 4 === 2 && /^(?:json\w?)?$/i.test(parts[index - 1]?.trim() ?? ''));
}

/** The outermost stretches that open as JSON does. What lies inside one that is broken or cut off is no answer. */
function bracketed(text: string): string[] {
  const opening = /\{\s*(?:(?:"[^"\n]*"|'?\w+'?)\s*:|"[^"\n]*\\"|\}|\/[/*])|\[\s*[[{"]|\[[\s\d,.-]*\]/g;
  const token = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[\]{}]/g;
  const stretches: string[] = [];
  for (let start; (start = opening.exec(text)); opening.lastIndex = token.lastIndex) {
    token.lastIndex = start.index;
    let depth = 0;
    do {
      const found = token.exec(text)?.[0];
      if (found === undefined) return stretches;
      if (!found.startsWith('"')) depth += '[{'.includes(found) ? 1 : -1;
    } while (depth > 0);
    stretches.push(text.slice(start.index, token.lastIndex));
  }
  return stretches;
}

/** The shorter ones are what the talk around the answer quotes from it. */
function longestValue(stretches: string[]): unknown {
  for (const stretch of stretches.sort((a, b) => b.length - a.length)) {
    // The clone has ordinary prototypes. Endless nesting overflows the stack.
    const value = orNothing(() => structuredClone(parseJsonc(stretch).value));
    if (value) return value;
  }
  return undefined;
}
