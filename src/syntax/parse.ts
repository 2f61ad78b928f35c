import type { Parser, Tree } from '@lezer/common';

export type Language = 'javascript' | 'python' | 'go' | 'rust' | 'java';

const EXTENSIONS: [RegExp, Language][] = [
  [/\.[cm]?[jt]sx?$/, 'javascript'],
  [/\.pyi?$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

/** A very large file takes seconds, in which the editor's other work has to go on. */
const STEPS_AT_ONCE = 20_000;

/** Each is loaded when a file of its language is first parsed. */
const PARSERS: Record<Language, (path: string) => Promise<Parser>> = {
  async javascript(path) {
    // In a .ts file, `<T>x` is a cast and not a tag.
    const dialect = path.endsWith('.tsx') ? 'ts jsx' : path.endsWith('ts') ? 'ts' : 'jsx';
    return (await import('@lezer/javascript')).parser.configure({ dialect });
  },
  python: async () => (await import('@lezer/python')).parser,
  go: async () => (await import('@lezer/go')).parser,
  rust: async () => (await import('@lezer/rust')).parser,
  java: async () => (await import('@lezer/java')).parser,
};

/** TypeScript counts as JavaScript. */
export function languageOf(path: string): Language | undefined {
  return EXTENSIONS.find(([extension]) => extension.test(path))?.[1];
}

/** The parsers read on past errors, so a half-written file still has a tree. It may end soon after `neededUpTo`. */
export async function parseSource(
  path: string,
  text: string,
  language = languageOf(path),
  neededUpTo?: number,
): Promise<Tree | undefined> {
  if (!language) return undefined;
  const parse = (await PARSERS[language](path)).startParse(text);
  if (neededUpTo !== undefined) parse.stopAt(neededUpTo);
  let tree: Tree | null = null;
  for (let step = 1; !tree; step++) {
    tree = parse.advance();
    if (step % STEPS_AT_ONCE === 0) await new Promise(setImmediate);
  }
  return tree;
}
