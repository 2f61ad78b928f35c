// Nearly all front matter is a few plain lines, over which a full parser that has just been loaded is slow.
import { parseJson } from '../../project/json';
import type { Fields } from './payload';

const UNUSUAL = /[^\n -~\p{L}\p{M}\p{N}\p{P}\p{S}]/u;
const MEMBER = /^([a-z][\w-]{0,63}):(?: +(.*))?(?:\n( *)([^]*))?$/i;
const KEYWORD = /^(?:true|false|null)$/i;
/** What JSON spells the same. */
const AS_JSON = /^(?:true|false|"[^"\\]*"|\["[^"\\]*"(?:, "[^"\\]*")*\])$/;
const TEXT = /^(?:\p{L}|\d{4}-\d\d-\d\d)/u;
const MARKUP = /: | #|:$/;

/** What a YAML parser makes of text with LF line ends. Undefined where that takes one. */
export function plainYaml(text: string): Fields | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const fields = new Map<string, unknown>();
  for (const member of text.split(/\n(?![ -])/).filter(Boolean)) {
    const [, key, own = '', indent, below = ''] = MEMBER.exec(member) ?? [];
    if (!key || KEYWORD.test(key) || fields.has(key) || (own && indent !== undefined)) return undefined;
    const value = indent === undefined ? scalarOf(own) : blockOf(indent, below);
    if (value === undefined) return undefined;
    fields.set(key, value);
  }
  return Object.fromEntries(fields);
}

/** The text lacks the indent of its first line. */
function blockOf(indent: string, text: string): unknown {
  const lines = text.split(`\n${indent}`);
  if (text === '' || lines.some((line) => line.includes('\n'))) return undefined;
  if (!text.startsWith('-')) return plainYaml(lines.join('\n'));
  const items = lines.map((line) => (line.startsWith('- ') ? scalarOf(line.slice(2)) : undefined));
  return items.includes(undefined) ? undefined : items;
}

function scalarOf(written: string): unknown {
  const text = written.trim();
  if (AS_JSON.test(text)) return parseJson(text);
  return TEXT.test(text) && !KEYWORD.test(text) && !MARKUP.test(text) ? text : undefined;
}
