import type { SyntaxNode, Tree } from '@lezer/common';
import { RecentlyRead } from '../project/recently-read';
import { type Language, languageOf, parseSource } from '../syntax/parse';

export interface Import {
  /** As it is written: `../api`, `..api.views` or `example.com/shop/api`. */
  readonly specifier: string;
  /** The name in Python's `from package import name`, which may be a module itself. */
  readonly member?: string;
  readonly line: number;
}

type Found = Omit<Import, 'line'> & { readonly offset: number };

const BEFORE_STATIC = /(?<![\w$.])(?:from|import)\s*$/;
const BEFORE_CALLED = /(?<![\w$#]|(?<!\.)\.)(?:import|require)\s*\(\s*$/;
/** Up to the quote that opens a specifier, or to a comment before it. */
const MAY_IMPORT = /\b(?:from|import|require)[\s(]*(?:['"`]|\/[/*])/g;
const GO_MAY_IMPORT = /\bimport\s*(?:[\w.]+\s*)?["`(/]/g;

/** A replay meets each text as one change's result and as the next one's start, and again whenever it waits for git. */
const recent = new RecentlyRead<Promise<readonly Import[]>>(4_000_000);

const READERS: Partial<Record<Language, (tree: Tree, text: string) => Found[]>> = {
  javascript: javascriptImports,
  python: pythonImports,
  go: goImports,
};

export function hasImportReader(file: string): boolean {
  const language = languageOf(file);
  return language !== undefined && language in READERS;
}

/** The imports of a JavaScript, TypeScript, Python or Go file, in order. Any other file has none. */
export function readImports(file: string, text: string): Promise<readonly Import[]> {
  return recent.get(file, text, () => parseImports(file, text));
}

async function parseImports(file: string, text: string): Promise<Import[]> {
  const language = languageOf(file);
  const read = language && READERS[language];
  if (!read || !/import|require|from/.test(text)) return [];
  const end = language === 'javascript' ? endOfImports(text) : language === 'go' ? endOfGoImports(text) : undefined;
  // The grammar has no `typeof import('x')` among its types, and may drop the string as it recovers.
  const parsable = text.replace(/\btypeof(?= import\()/g, '      ');
  const tree = await parseSource(file, parsable, language, end);
  if (!tree) return [];
  let [line, lineEnd] = [1, text.indexOf('\n')];
  return read(tree, text).map(({ offset, ...found }) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return { ...found, line };
  });
}

/** Most of a JavaScript file comes after its last import, and is not worth parsing. Undefined where that is unsure. */
function endOfImports(text: string): number | undefined {
  const last = [...text.matchAll(MAY_IMPORT)].at(-1);
  if (!last) return 0;
  const end = text.indexOf('\n', last.index + last[0].length);
  return end < 0 || last[0].includes('/') ? undefined : end;
}

/** The same for Go, where the imports come before the first declaration. */
function endOfGoImports(text: string): number | undefined {
  const last = [...text.matchAll(GO_MAY_IMPORT)].at(-1);
  if (!last) return 0;
  const declaration = text.slice(last.index).search(/^(?:func|type|var|const) /m);
  return declaration < 0 ? undefined : last.index + declaration;
}

/**
 * Takes only strings and comments from the tree, and goes by the code before each string. That stays right where newer
 * syntax, such as `export { type A, type B }`, or a half-written line upsets the rest of the tree.
 */
function javascriptImports(tree: Tree, text: string): Found[] {
  const found: Found[] = [];
  let [code, end] = ['', 0];
  for (const node of nodesNamed(tree, 'String', 'TemplateString', 'LineComment', 'BlockComment')) {
    const { name, from, to } = node;
    if (node.getChild('Interpolation')) continue;
    code += text.slice(end, from);
    end = to;
    if (name.endsWith('Comment')) {
      code += ' '.repeat(to - from);
      continue;
    }
    const specifier = text.slice(from + 1, to - 1);
    if (name === 'String' && BEFORE_STATIC.test(code)) {
      const keyword = [...code.matchAll(/\b(?:import|export)\b/g)].at(-1)?.index ?? code.length;
      found.push({ specifier, offset: from - code.length + keyword });
    } else if (BEFORE_CALLED.test(code) && !/^\s*\+/.test(text.slice(to, to + 20))) {
      found.push({ specifier, offset: from });
    }
    code = '';
  }
  return found;
}

function pythonImports(tree: Tree, text: string): Found[] {
  return nodesNamed(tree, 'ImportStatement', 'CallExpression').flatMap(({ name, from: offset, to }): Found[] => {
    if (name === 'CallExpression') {
      const call = /^(?:(?:importlib\.)?import_module|__import__)\(\s*(["'])(\w[\w.]*)\1\s*[,)]/;
      const specifier = call.exec(text.slice(offset, to))?.[2];
      return specifier ? [{ specifier, offset }] : [];
    }
    const statement = text.slice(offset, to).replace(/#.*|[\\()]/g, ' ');
    const [, source, list = ''] = /^(?:from\b(.*?))?\bimport\b(.*)/s.exec(statement) ?? [];
    const names = list.split(',').flatMap((item) => /\S+/.exec(item)?.[0] ?? []);
    return names.map((member) =>
      source === undefined ? { specifier: member, offset } : { specifier: source.replace(/\s/g, ''), member, offset },
    );
  });
}

function goImports(tree: Tree, text: string): Found[] {
  return nodesNamed(tree, 'ImportSpec').flatMap((spec) => {
    const name = spec.getChild('String');
    return name ? [{ specifier: text.slice(name.from + 1, name.to - 1), offset: name.from }] : [];
  });
}

function nodesNamed(tree: Tree, ...names: string[]): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const cursor = tree.cursor();
  while (cursor.next()) if (names.includes(cursor.name)) nodes.push(cursor.node);
  return nodes;
}
