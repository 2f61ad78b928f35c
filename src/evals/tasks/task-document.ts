// A task.md as its front matter and its body.
import { isNode, LineCounter, parseDocument } from 'yaml';
import { splitGlobList } from '../../project/globs';
import { isRecord, type JsonPath } from '../../project/jsonc';
import { lineAt } from '../../project/lines';
import { orNothing } from '../../project/or-nothing';
import { counted } from '../../project/wording';

/** A `---` that is indented much more than the first is part of a command. */
const PARTS = /^((?:[^\S\n]*\n)*([^\S\n]*)---[ \t]*\n)([^]*?)^\2?(?: {0,3}|\t)---[ \t]*$([^]*)/my;
const ONE_LINE_VALUE = /^( *(?:- +)?)(run|model|person|rule|changed|unchanged|misses)(: +)(.*\S) *$/;
/** Every value is text, so that a hash such as 0012e45 and the command `true` stay as they were typed. */
const AS_TEXT = { schema: 'failsafe', logLevel: 'silent' } as const;

const LONGEST_MATTER = 20_000;

export interface TaskDocument {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly body: string;
  readonly bodyLine: number;
  /** That of the nearest part which is there. */
  readonly lineOf: (path: JsonPath) => number;
}

export interface SyntaxFlaw {
  readonly line: number;
  readonly message: string;
}

export function parseTaskDocument(saved: string): TaskDocument | SyntaxFlaw {
  const text = saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [, opening, , matter = '', body = ''] = new RegExp(PARTS).exec(text) ?? [];
  if (!opening) {
    const message = /^\s*---/.test(text)
      ? 'The front matter has no closing "---".'
      : 'A task opens with front matter that lists its "graders", between two lines of "---".';
    return { line: 1, message };
  }
  if (matter.length > LONGEST_MATTER)
    return { line: 1, message: `The front matter has more than ${counted(LONGEST_MATTER, 'character')}.` };
  const lineCounter = new LineCounter();
  const lineFrom = (offset: number) => lineAt(text, opening.length) - 1 + lineCounter.linePos(offset).line;
  const document = parseDocument(asMeant(matter), { ...AS_TEXT, lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) return { line: lineFrom(error.pos[0]), message: `The front matter is not valid YAML: ${error.message}.` };
  // Through JSON, since an alias can make a value that holds itself.
  const fields = orNothing((): unknown => JSON.parse(JSON.stringify(document.toJS() ?? {})));
  if (!isRecord(fields)) {
    const message = 'The front matter must hold fields such as "graders", and a value that starts with * needs quotes.';
    return { line: lineFrom(0), message };
  }
  const lineOf = (path: JsonPath): number => {
    const node = path.length > 0 && document.getIn(path, true);
    if (isNode(node) && node.range) return lineFrom(node.range[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : lineFrom(0);
  };
  return { fields, body: body.trim(), bodyLine: lineAt(text, text.length - body.length), lineOf };
}

/** Quotes what people type without quotes and YAML would misread: `run: ! grep x`, `model: Is #3 met?`, `[*.md]`. */
function asMeant(matter: string): string {
  const lines = matter.split('\n').map((line) => line.replace(/^[\t -]+/, (indent) => indent.replaceAll('\t', '  ')));
  let blockIndent = Infinity;
  const quoted = lines.map((line, index) => {
    if (line.trim() === '' || line.search(/\S/) > blockIndent) return line;
    const [, lead = '', key, colon, value = ''] = ONE_LINE_VALUE.exec(line) ?? [];
    const next = key && lines.find((each, at) => at > index && each.trim() !== '');
    const goesOn = /^[|>]/.test(value) || (next ?? '').replace(/#.*/, '').search(/\S/) > lead.length;
    blockIndent = key && goesOn ? lead.length : Infinity;
    if (!key) return line.replace(/^( *- +)([*!]\S+)/, (_, dash: string, glob: string) => dash + JSON.stringify(glob));
    const meant = goesOn ? undefined : meantBy(key, value);
    return meant === undefined ? line : `${lead}${key}${colon}${JSON.stringify(meant)}`;
  });
  return quoted.join('\n');
}

/** Undefined where YAML reads it well. */
function meantBy(key: string, typed: string): string | string[] | undefined {
  if (/^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?: +#.*)?$|^# /.test(typed)) return undefined;
  const value = typed.replace(/ +# [^"']*$/, '');
  if (key === 'run' || key === 'model' || key === 'person' || key === 'rule') return value;
  if (value.startsWith('[') && !value.endsWith(']')) return undefined;
  if (/^\[ *(?:(?:"[^"]*"|'[^']*'),? *)*\]$/.test(value)) return undefined;
  return splitGlobList(value.replace(/^\[(.*)\]$/, '$1')).map((part) => part.replace(/^(["'])(.*)\1$/, '$2'));
}
