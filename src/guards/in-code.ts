import { parseSource } from '../syntax/parse';

const PROSE_NODE = /String$|StringLiteral|TextBlock|StringContent|JSXText|AttributeValue|RegExp|Comment$/;
const CLOSED_STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;
const OPENS_PROSE = /["'`]|\/\/|\/\*(?!.*\*\/)|<!--|(?:^|\s)# |^\s*\* /;

/** Tells whether an offset is outside comments and strings. In a language with no parser, its own line decides. */
export async function codeTest(path: string, text: string): Promise<(offset: number) => boolean> {
  const tree = await parseSource(path, text);
  if (tree) return (offset) => !PROSE_NODE.test(tree.resolveInner(offset, 1).name);
  return (offset) => {
    const near = text.slice(Math.max(offset - 500, 0), offset);
    return !OPENS_PROSE.test(near.slice(near.lastIndexOf('\n') + 1).replace(CLOSED_STRING, ''));
  };
}
