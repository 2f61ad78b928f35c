// Older versions write plain text. It is turned into the records of the newer format.
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import type { Fields } from '../formats/payload';

/** A marker's line, with the indented and empty lines below it. */
const MARKED = /^(\[(?:Thinking|Tool call|Tool result)\].*(?:\n(?:[ \t].*|(?=\n)))*)/m;

export function recordsInText(text: string): Fields[] {
  const messages = text.replaceAll('\r\n', '\n').split(/^(?=(?:user|assistant):$)/m);
  return messages.flatMap((message) => {
    const [, role, body = ''] = /^(user|assistant):\n([^]*)/.exec(message) ?? [];
    return role ? { role, message: { content: role === 'user' ? body : body.split(MARKED).flatMap(partsOf) } } : [];
  });
}

function partsOf(block: string): Fields[] {
  if (!MARKED.test(block)) return [{ type: 'text', text: block }];
  const [, name, body = ''] = /^\[Tool call\] +(\S+).*\n?([^]*)/.exec(block) ?? [];
  return name ? [{ type: 'tool_use', name, input: inputOf(body.replace(/^ {1,2}/gm, '').trim()) }] : [];
}

/** Arguments are JSON, a bare patch, or lines of `name: value` or `name=value`. */
function inputOf(body: string): unknown {
  const json = parseJson(body);
  if (isRecord(json)) return json;
  if (body.startsWith('***')) return body;
  const pairs = [...body.matchAll(/^(\w+)(?:: |=)(.*)/gm)].map(([, name = '', value]) => [name, value] as const);
  // A value of several lines cannot be told from what follows it, so a file's text is left out.
  return Object.fromEntries(pairs.filter(([name]) => !/^(?:contents?|(?:old|new)_string)$/.test(name)).reverse());
}
