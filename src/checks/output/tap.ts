import { failedTest, failedToLoad } from './javascript-error';
import type { Located, OutputReader } from './located';

const RESULT = /^( *)(not )?ok \d+(?: -)? (.*?)(?<!\\)( # (?:TODO|SKIP).*)?$/i;

/** TAP, with the fields that node:test writes. */
export const readTap: OutputReader = (lines) => {
  const failures: Located[] = [];
  const suites: string[] = [];
  let printed: string[] = [];
  for (const [index, text] of lines.entries()) {
    const [, depth, subtest] = /^( *)# Subtest: (.*)/.exec(text) ?? [];
    if (subtest !== undefined) suites.splice((depth?.length ?? 0) / 4, Infinity, fromTap(subtest));
    else if (text.startsWith('# ')) printed.push(fromTap(text.slice(2)));

    const [, indent, not, title, directive] = RESULT.exec(text) ?? [];
    if (indent === undefined || title === undefined) continue;
    const fields = takeFields(lines, index + 1, indent.length + 2);
    if (not && !directive && fields.get('failureType')?.[0] !== 'subtestsFailed') {
      failures.push(failureOf([...suites.slice(0, indent.length / 4), fromTap(title)], fields, printed));
    }
    printed = [];
  }
  return failures;
};

function failureOf(titles: string[], fields: Map<string, string[]>, printed: string[]): Located {
  const [, file, line] = /^(.+):(\d+):\d+$/.exec(fields.get('location')?.[0] ?? '') ?? [];
  const [first = '', ...rest] = fields.get('error') ?? fields.get('message') ?? [];
  if (fields.has('exitCode')) return failedToLoad(printed.length > 0 ? printed : [first], file ?? titles.at(-1));
  const [name] = fields.get('name') ?? [];
  const compared = ['expected', 'actual'].map((key) => `${key}: ${fields.get(key)?.join(', ') ?? ''}`);
  const stack = (fields.get('stack') ?? []).map((frame) => `at ${frame.trim().replace(/^at /, '')}`);
  const error = [name ? `${name}: ${first}` : first, ...rest, ...stack, ...(stack.length > 0 ? compared : [])];
  return failedTest({ titles, file, line: line ? Number(line) : undefined }, error);
}

/** The block below a result. It only looks like YAML: Node quotes its strings as JavaScript does. */
function takeFields(lines: string[], from: number, indent: number): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  const margin = ' '.repeat(indent);
  if (lines[from] !== `${margin}---`) return fields;
  let values: string[] = [];
  for (let index = from + 1; lines[index]?.startsWith(margin) && lines[index] !== `${margin}...`; index++) {
    const text = lines[index]?.slice(indent) ?? '';
    const [, key, value = ''] = /^(\w+): ?(.*)$/.exec(text) ?? [];
    if (key) fields.set(key, (values = /^(?:\|-?)?$/.test(value) ? [] : [unquoted(value)]));
    else values.push(text.slice(2));
    lines[index] = '';
  }
  return fields;
}

function unquoted(value: string): string {
  return /^(['"`]).*\1$/.test(value) ? value.slice(1, -1).replaceAll('\\\\', '\\') : value;
}

/** TAP escapes only these two. */
function fromTap(text: string): string {
  return text.replace(/\\([#\\])/g, '$1');
}
