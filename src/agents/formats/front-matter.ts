import { Lexer, parseDocument } from 'yaml';
import { splitGlobList } from '../../project/globs';
import { isRecord } from '../../project/jsonc';
import { lineEndOf, splitLines } from '../../project/lines';
import type { Problem } from '../../project/problem';
import { plainYaml } from './plain-yaml';
import { type HarnessFile, problemIn, rewrite } from './source';

export interface FrontMatter {
  readonly present: boolean;
  /** What the author meant, even where the YAML is broken. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** Set where a strict reader would not get those fields. */
  readonly problem?: Problem;
  lineOf(key: string): number;
  /** What stands after the key's colon, on its first line. */
  sourceOf(key: string): string;
  /** The file's text with one field set, on one line. */
  withField(key: string, value: string | readonly string[]): string;
}

const FENCE = /^\uFEFF?\s*---\s*$/;
const FIELD = /^["']?([\w-]+)["']?[ \t]*:[ \t]*(.*\S)?\s*$/s;
/** Blank lines and comments, such as a template leaves above the fields. */
const PREAMBLE = /^\uFEFF?(?:\s|<!--(?:(?!-->)[^])*-->)*/;

const MAX_KILOBYTES = 64;

/** Several agents read one file. */
const parsed = new WeakMap<HarnessFile, FrontMatter>();

export function readFrontMatter(file: HarnessFile): FrontMatter {
  const frontMatter = parsed.get(file) ?? parseFrontMatter(file);
  parsed.set(file, frontMatter);
  return frontMatter;
}

export function textField({ fields }: FrontMatter, key: string): string | undefined {
  const value = fields[key];
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

/** Globs come as one pattern, a comma-separated string or a list. */
export function globsField({ fields }: FrontMatter, key: string): string[] {
  return [fields[key]].flat().flatMap((value) => (typeof value === 'string' ? splitGlobList(value) : []));
}

function parseFrontMatter(file: HarnessFile): FrontMatter {
  const preamble = PREAMBLE.exec(file.text)?.[0] ?? '';
  const [opening = '', ...rest] = file.text.startsWith('---', preamble.length)
    ? splitLines(file.text.slice(preamble.length))
    : [];
  const present = FENCE.test(opening) && FIELD.test(rest.find((line) => !/^\s*(?:#|$)/.test(line)) ?? '');
  const close = present ? rest.findIndex((line) => FENCE.test(line)) : 0;
  const lines = rest.slice(0, close < 0 ? [...rest, ''].findIndex((line) => !FIELD.test(line)) : close);
  const firstLine = splitLines(`${preamble}-`).length + 1;
  const indexOf = (key: string) => lines.findIndex((line) => FIELD.exec(line)?.[1] === key);
  const withLines = (changed: readonly string[]) =>
    [preamble, opening, ...changed, ...rest.slice(lines.length)].join('');

  const isTooLong = lines.join('').length > MAX_KILOBYTES * 1024;
  const strict = parseYaml(isTooLong ? [] : lines);
  const quoted = strict.fields ? lines : withQuotes(lines);
  const mended = strict.fields ?? parseYaml(quoted).fields;

  const findProblem = (): Problem | undefined => {
    if (!present) return undefined;
    if (close < 0) return problemIn(file, firstLine - 1, 'The front matter has no closing "---", so it is not read.');
    if (isTooLong) return problemIn(file, firstLine, `Misslog reads no front matter of over ${MAX_KILOBYTES} KB.`);
    if (!strict.fields) {
      const repair = mended && rewrite(file, 'Put the value in quotes', withLines(quoted));
      const message = `The front matter is not valid YAML: ${strict.cause}.`;
      return problemIn(file, firstLine + strict.index, message, repair);
    }
    const closing = rest[close] ?? '';
    if (preamble === '' && closing.startsWith('-')) return undefined;
    const end = lineEndOf(file.text);
    const comments = preamble.trim() && preamble.trim() + end;
    const tidied = [opening, ...lines, `---${end}`, comments, ...rest.slice(close + 1)].join('');
    if (preamble === '') {
      const message = 'The closing "---" is indented, so the front matter is not read.';
      return problemIn(file, firstLine + close, message, rewrite(file, 'Remove the indent', tidied));
    }
    const before = preamble === '\uFEFF' ? 'a byte order mark' : 'other text';
    const message = `Front matter must open the file, but ${before} stands before it, so it is not read.`;
    return problemIn(file, firstLine - 1, message, rewrite(file, 'Move the front matter to the top', tidied));
  };

  return {
    present,
    fields: mended ?? {},
    problem: findProblem(),
    lineOf: (key) => (indexOf(key) < 0 ? 1 : firstLine + indexOf(key)),
    sourceOf: (key) => FIELD.exec(lines[indexOf(key)] ?? '')?.[2] ?? '',
    withField(key, value) {
      const yaml =
        typeof value === 'string' ? JSON.stringify(value) : `[${value.map((v) => JSON.stringify(v)).join(', ')}]`;
      const start = indexOf(key);
      const next = lines.findIndex((line, index) => index > start && /^[^\s-]/.test(line));
      const length = start < 0 ? 0 : (next < 0 ? lines.length : next) - start;
      const tokens = [
        ...new Lexer().lex(
          lines
            .slice(start, start + length)
            .join('')
            .replace(/\r\n?/g, '\n'),
        ),
      ];
      const line = [`${key}: ${yaml}`, ...tokens.filter((token) => token.startsWith('#'))].join(' ');
      return withLines(lines.toSpliced(Math.max(start, 0), length, line.trimEnd() + lineEndOf(file.text)));
    },
  };
}

function parseYaml(lines: readonly string[]): { fields?: Record<string, unknown>; cause: string; index: number } {
  // The parser does not take a lone CR for a line end.
  const text = lines.join('').replace(/\r\n?/g, '\n');
  const fields = plainYaml(text);
  if (fields) return { fields, cause: '', index: 0 };
  const document = parseDocument(text, { logLevel: 'silent' });
  const [error] = document.errors;
  if (error) {
    const cause = error.message.replace(/ at line \d+[^]*/, '').replace(/^\w/, (letter) => letter.toLowerCase());
    return { cause, index: Math.min((error.linePos?.[0].line ?? 1) - 1, lines.length - 1) };
  }
  try {
    const value: unknown = document.toJS();
    return { fields: isRecord(value) ? value : {}, cause: '', index: 0 };
  } catch {
    // An unquoted `*.ts` parses as an alias, and fails only when the alias is looked up.
    const index = lines.findIndex((line) => /[:\-[,]\s*\*/.test(line));
    return { cause: 'a value that starts with * needs quotes', index: Math.max(index, 0) };
  }
}

/** The lines under `key: |` are prose, however much they look like YAML. */
function withQuotes(lines: readonly string[]): string[] {
  let isInBlockText = false;
  return lines.map((line) => {
    const field = FIELD.exec(line);
    if (field) isInBlockText = /^[|>]/.test(field[2] ?? '');
    return isInBlockText ? line : quoteIfBroken(line);
  });
}

function quoteIfBroken(line: string): string {
  const [, label = '', rest = ''] = /^([\w-]+:[ \t]+|\s*-[ \t]+)(.*\S)?\s*$/s.exec(line) ?? [];
  if (rest === '' || parseYaml([`key: ${rest}`]).fields) return line;
  // After a glob, " #" starts a comment. In a sentence it is part of the text.
  const value = /^[*["']/.test(rest) ? rest.replace(/(?<!\s)\s+#[^"']*$/, '') : rest;
  const end = line.slice(label.length + value.length);
  const quote = (text: string) => JSON.stringify(text.replace(/^(["'])((?:(?!\1).)*)\1$/, '$2').replaceAll('\\*', '*'));
  // "[file] [line]" is a hint for arguments, and no list.
  const list = /\]\s+\[/.test(value) ? undefined : /^\[(.*)\]$/.exec(value)?.[1];
  if (list !== undefined) return `${label}[${splitGlobList(list).map(quote).join(', ')}]${end}`;
  return value.startsWith('[') && !value.includes(']') ? line : label + quote(value) + end;
}
