import { type Language, languageOf, parseSource } from '../../../syntax/parse';
import { type Code, contains, isSyntaxError, NOTHING } from './code';
import { withGoPrecedence, withPythonPrecedence } from './precedence';
import { lower } from './lower';

const blank = (text: string) => text.replace(/[^\n]/g, ' ');
const GO_CONSTANTS: Record<string, string> = { true: 'True', false: 'False' };

/**
 * Valid code that a grammar stumbles on, respelt at the same length so that every offset stays true. A look-behind
 * that ends in a repeat comes after a sign, or it would be tried at every character.
 */
const RESPELLINGS: Record<Language, [RegExp, (found: string) => string][]> = {
  javascript: [[/!(?=:)(?<=\blet \w+!)/g, blank]],
  python: [
    [/yield(?<=^[ \t]+yield)(?=[ \t]*(?:#.*)?\r?$)/gm, () => 'pass '],
    [/(?<=\bwith )\([^#:]{1,600}\)(?=:)/g, (managers) => ` ${managers.slice(1, -1).replace(/\s|,(?=\s*$)/g, ' ')} `],
    [/(?<= as )\([\w, ]+\)(?=[:, ])/g, (targets) => '_'.padEnd(targets.length)],
  ],
  go: [
    [/\b(?:true|false)(?=[ \t]*(?:\/\/.*)?\r?$)/gm, (word) => GO_CONSTANTS[word] ?? word],
    [/(?<=\bfor )range\b/g, blank],
  ],
  java: [[/<(?<=\b[A-Z]\w{0,60}<)[\w ,.?[\]<>]{0,200}>>/g, blank]],
  // The insides of a macro are not parsed, so those that tests use become calls, arrays and modules.
  rust: [
    [/\b(?:\w*assert\w*|panic|unreachable|todo|unimplemented)!(?=\s*\()/g, (macro) => macro.replace('!', ' ')],
    [/\bvec!(?=\[)/g, blank],
    [/\b(?:proptest::)?(?:proptest|quickcheck)!(?=\s*\{)/g, (macro) => 'mod props'.padEnd(macro.length)],
    [/(?<=\bfn \w+\()\s*(?:mut |ref )?\w+ in [^]{0,600}?(?=\)\s*\{\s)/g, blank],
  ],
};

export async function readCode(path: string, text: string): Promise<Code> {
  const language = languageOf(path);
  const source = (language ? RESPELLINGS[language] : []).reduce((all, [from, to]) => all.replace(from, to), text);
  const whole = await lowered(path, source);
  if (language === 'go') return withGoPrecedence(whole);
  if (language !== 'python') return whole;
  if (!contains(whole, isSyntaxError)) return withPythonPrecedence(whole);

  // With no braces to go by, one error derails the rest of a Python file, unless each definition is parsed alone.
  const parts = [];
  let offset = 0;
  for (const definition of source.split(/(?<=\n\r?\n)(?=@|def |async def |class )/)) {
    parts.push(...shifted(await lowered(path, definition), offset).parts);
    offset += definition.length;
  }
  return withPythonPrecedence({ ...whole, parts });
}

async function lowered(path: string, source: string): Promise<Code> {
  const tree = await parseSource(path, source);
  return tree ? lower(tree.topNode, source) : NOTHING;
}

function shifted(code: Code, by: number): Code {
  const shift = (inner: Code) => shifted(inner, by);
  return {
    ...code,
    from: code.from + by,
    to: code.to + by,
    parts: code.parts.map(shift),
    marks: code.marks?.map(shift),
  };
}
