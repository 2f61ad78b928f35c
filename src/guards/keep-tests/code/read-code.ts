import { languageOf, parseSource } from '../../../syntax/parse';
import { type Code, NOTHING } from './code';
import { lower } from './lower';

const blank = (text: string) => text.replace(/[^\n]/g, ' ');

export async function readCode(path: string, text: string): Promise<Code> {
  const source = languageOf(path) === 'rust' ? withoutTestMacros(text) : text;
  const tree = await parseSource(path, source);
  return tree ? lower(tree.topNode, source) : NOTHING;
}

/** Respells the macros that tests use as plain Rust of the same length, so that their insides are parsed. */
function withoutTestMacros(text: string): string {
  return text
    .replace(/\b(\w*assert\w*|panic|unreachable|todo|unimplemented)!(?=\s*\()/g, '$1 ')
    .replace(/\bvec!(?=\[)/g, blank)
    .replace(/\b(?:proptest::)?(?:proptest|quickcheck)!(?=\s*\{)/g, (macro) => 'mod props'.padEnd(macro.length))
    .replace(/(?<=\bfn \w+\()\s*(?:mut |ref )?\w+ in [^]{0,600}?(?=\)\s*\{\s)/g, blank);
}
