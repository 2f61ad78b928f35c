// Changes of one token that still compile, and that a test of that line should notice.
import type { SyntaxNode } from '@lezer/common';
import { lineAt, lineEndOf } from '../project/lines';
import { type Language, parseSource } from '../syntax/parse';
import type { Break, SourceFile } from './source-file';

/** In the order in which they are tried. */
export const WRONG = {
  comparison: 'a flipped comparison',
  constant: 'a changed constant',
  operator: 'a changed operator',
  result: 'a changed return',
};

export const TRIPWIRE_WORDS = 'planted line reached';

/** Each is conditional, since some compilers refuse code that cannot be reached. */
const TRIPWIRES: Record<Language, string> = {
  javascript: `if (Date.now()) throw new Error('${TRIPWIRE_WORDS}');`,
  python: `raise SystemError("${TRIPWIRE_WORDS}")`,
  go: `if true { panic("${TRIPWIRE_WORDS}") };`,
  rust: `if true { panic!("${TRIPWIRE_WORDS}"); }`,
  java: `if (true) throw new Error("${TRIPWIRE_WORDS}");`,
};

const pairs = (list: string) => new Map(list.split(', ').map((pair) => pair.split(' ') as [string, string]));
const FLIPPED = pairs('< >=, <= >, > <=, >= <, == !=, != ==, === !==, !== ===');
const OPPOSITE = pairs('true false, false true, True False, False True');
const OTHER_SUM = pairs('+ -, - +, * +');
const NOTHING: Partial<Record<Language, string>> = { javascript: 'undefined', python: 'None' };

const NEVER_RUNS = /Type$|^TypeAnnotation|^TypeDef|Attribute$|Annotation$|^Decorator|^Import|^Interface/;
/** Flipping one of these would start the program itself. */
const STARTS_PROGRAM = /__name__|require\.main|import\.meta|process\.argv/g;
const FUNCTION = /^(?:Function(?:Declaration|Definition|Decl|Item)|Method(?:Declaration|Decl))$/;

export interface Site {
  readonly what: string;
  /** The name of the function around it. */
  readonly within: string | undefined;
  make(): Break;
}

export async function wrongBehaviourIn(file: SourceFile): Promise<Site[]> {
  const { text, language } = file;
  const textOf = ({ from, to }: SyntaxNode) => text.slice(from, to);
  const testsFrom = language === 'rust' ? (/#\[(?:cfg\(test\)|test)\]/.exec(text)?.index ?? Infinity) : Infinity;
  const starts = [...text.matchAll(STARTS_PROGRAM)].map(({ index }) => index);
  const startsProgram = ({ from, to }: SyntaxNode) => starts.some((at) => at >= from && at < to);
  const sites: Site[] = [];
  (await parseSource(file.path, text.replace(/^\uFEFF/, '\n')))?.iterate({
    enter({ node }) {
      if (node.from >= testsFrom || (NEVER_RUNS.test(node.name) && node.name !== 'JSXAttribute')) return false;
      const change = changeOf(node, language, textOf);
      if (!change || startsProgram(node.parent ?? node)) return true;
      const [what, { from, to }, replacement] = change;
      const make = () => ({
        what,
        file,
        line: lineAt(text, from),
        broken: text.slice(0, from) + replacement + text.slice(to),
        tripwire: tripwireBefore(node, file),
      });
      sites.push({ what, within: functionNameAround(node, textOf), make });
      return true;
    },
  });
  return sites;
}

function changeOf(
  node: SyntaxNode,
  language: Language,
  textOf: (node: SyntaxNode) => string,
): [what: string, place: SyntaxNode, replacement: string] | undefined {
  const swap = (what: string, replacement: string | undefined, place = node): ReturnType<typeof changeOf> =>
    replacement === undefined ? undefined : [what, place, replacement];
  switch (node.name) {
    case 'CompareOp':
      return swap(WRONG.comparison, FLIPPED.get(textOf(node)));
    case 'Bool':
    case 'Boolean':
    case 'BooleanLiteral':
      return swap(WRONG.constant, OPPOSITE.get(textOf(node)));
    case 'Number':
    case 'Integer':
    case 'IntegerLiteral':
      return swap(WRONG.constant, /^(?:0|[1-9]\d{0,8})$/.test(textOf(node)) ? `${+textOf(node) + 1}` : undefined);
    case 'ArithOp': {
      const isSum = node.parent?.name.startsWith('Binary') && !/["'`]/.test(textOf(node.parent));
      return swap(WRONG.operator, isSum ? OTHER_SUM.get(textOf(node)) : undefined);
    }
    case 'ReturnStatement': {
      const value = node.firstChild?.nextSibling;
      // Without its object a caller just crashes, often before it has closed what it opened.
      if (!value || /^(?:;|undefined|null|None)$|^\{/.test(textOf(value)) || value.nextSibling?.name === ',')
        return undefined;
      return swap(WRONG.result, NOTHING[language], value);
    }
  }
  return undefined;
}

function functionNameAround(node: SyntaxNode, textOf: (node: SyntaxNode) => string): string | undefined {
  const around = closest(node, (each) => FUNCTION.test(each.name));
  return (
    around &&
    /(\w+)\s*(?:<[^(]*>)?\(/.exec(
      textOf(around)
        .slice(0, 300)
        .replace(/^func \(.*?\)/, ''),
    )?.[1]
  );
}

function tripwireBefore(node: SyntaxNode, { text, language }: SourceFile): string | undefined {
  const statement = closest(node, ({ parent }) => /^(?:Block|Body|ConstructorBody|Script)$/.test(parent?.name ?? ''));
  if (!statement) return undefined;
  const above = text.slice(0, statement.from);
  const indent = above.slice(Math.max(...['\n', '\r', '\uFEFF'].map((start) => above.lastIndexOf(start))) + 1);
  const gap = language !== 'python' ? ' ' : indent.trim() === '' ? lineEndOf(text) + indent : '; ';
  return above + TRIPWIRES[language] + gap + text.slice(statement.from);
}

function closest(node: SyntaxNode | null, matches: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  while (node && !matches(node)) node = node.parent;
  return node ?? undefined;
}
