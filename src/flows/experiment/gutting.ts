// The cheapest way to improve most numbers is to throw the work away. Without tests, only the text can show that.
import type { Tree } from '@lezer/common';
import { type Language, languageOf, parseSource } from '../../syntax/parse';

const WORD = /[\p{L}\p{N}_$]+/gu;
/** Below this many words, a share says nothing. */
const FEWEST_WORDS = 6;
/** A file that still offers all that it did may have found a much shorter way. */
const LEAST_SHARE = { ofAny: 1 / 3, withItsExports: 1 / 5 };

const PROSE = /\.(?:mdx?|markdown|txt|rst|adoc)$/i;
const COMMENT = /^[ \t]*(?:(?:\/\/|#(?![\w!])|-- ).*|\/\*[^]*?\*\/|<!--[^]*?-->)/gm;
const CODE_FRAME = /^[ \t>\d]*[|│].*/gm;
const LITTER = /^\s*(?:console\.\w+\(|debugger\b|print\()|\b(?:TODO|FIXME|XXX)\b/;
const DECLARATION = /^\s*(?:var|let|const|import) +([\w$]+)\b.*[^{([,]$/;
const FUNCTION = /^(?:(?:Function|Method)(?:Decl|Declaration|Definition|Expression|Item)|ArrowFunction)$/;
const STUB =
  /^(?:pass|(?:return ?)?(?:null|undefined|none|nil|true|false|\d+)?|todo|unimplemented|(?:throw|raise|panic) .*(?:not ?implemented|todo).*)$/i;

/** In the first group that matched. */
const EXPORTS: Record<Language, RegExp> = {
  javascript:
    /\bexport +(?:(?:declare|abstract|async) +)*(?:(default)\b|(?:function\*?|class|const|let|var|enum|interface|type) +([\w$]+)|\{([^}]*)\})|\bexports\.([\w$]+) *=|\bmodule\.exports *= *(?:\{([\w$,\s]*)\}|([\w$]+) *;?$)/gm,
  python: /^(?:async +)?(?:def|class) +([a-zA-Z]\w*)/gm,
  go: /^(?:func(?: \([^)]*\))?|type|var|const) +([A-Z]\w*)/gm,
  rust: /\bpub +(?:async +)?(?:fn|struct|enum|trait|const|type) +(\w+)/g,
  java: /\bpublic +(?:[\w<>[\],.]+ +){0,5}(\w+) *[({]/g,
};

export interface Aim {
  /** The metric's command. A line that holds one of its words, as with `grep -c`, is what should go. */
  readonly command: string;
  /** What the metric printed. A name that it complains of may go. */
  readonly output: string;
  /** The text of the files that the change adds, into which code may have moved. */
  readonly added: string;
  /** The file with the changes that were kept. What has gone from it was judged then. */
  readonly latest: string;
}

/** `before` is the file as the run found it. Follows the file's name in a sentence. Undefined where the file still does its job, as far as its text tells. */
export async function howGutted(file: string, before: string, after: string, aim: Aim): Promise<string | undefined> {
  if (!after.trim()) return before.trim() ? 'was emptied' : undefined;
  const [old, now] = [await outline(file, before), await outline(file, after)];
  const [all, kept] = [wordsOf(old.code), wordsOf(now.code)];
  if (kept.length === 0 && all.length > 0) return 'has nothing left but comments or punctuation';

  const left = [...kept, ...wordsOf(aim.added)];
  const known = new Set([...left, ...wordsOf(aim.output.replace(CODE_FRAME, ''))]);
  const latest = new Set(wordsOf(aim.latest));
  const exported = exportsOf(file, old.code);
  const lost = exported.find((name) => latest.has(name) && !known.has(name));
  if (lost) return `no longer has "${lost}"`;
  const isHollow = now.stubs > old.stubs || (now.working === 0 && exported.length > 0 && !aim.added);
  if (isHollow && now.working < old.working) return 'has a function whose body was taken out';

  const least = exported.length > 0 ? LEAST_SHARE.withItsExports : LEAST_SHARE.ofAny;
  if (all.length < FEWEST_WORDS || left.length >= all.length * least) return undefined;
  const earlier = new Set(all);
  const isReplaced = left.filter((word) => earlier.has(word)).length < left.length / 2;
  return isReplaced || left.length < neededWords(old.code, aim) * least ? 'has lost most of its content' : undefined;
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function exportsOf(file: string, code: string): string[] {
  const language = languageOf(file);
  const found = language ? [...code.matchAll(EXPORTS[language])] : [];
  return found.flatMap((match) => wordsOf(match.slice(1).find(Boolean) ?? '')).filter((name) => name !== 'as');
}

/** Without debugging lines, unused declarations, and the lines that the metric counts. */
function neededWords(code: string, { command }: Aim): number {
  const counted = new Set(wordsOf(command.replace(/\S*[/.]\w{1,4}(?=\s|$)/g, '')).filter(({ length }) => length > 2));
  const uses = new Map<string, number>();
  for (const word of wordsOf(code)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const mayGo = (line: string) =>
    LITTER.test(line) ||
    uses.get(DECLARATION.exec(line)?.[1] ?? '') === 1 ||
    wordsOf(line).some((word) => counted.has(word));
  return wordsOf(code.replace(/^.+/gm, (line) => (mayGo(line) ? '' : line))).length;
}

/** The text without its comments, and how many of its functions do something and nothing. */
async function outline(file: string, text: string): Promise<{ code: string; working: number; stubs: number }> {
  const tree = await parseSource(file, text);
  if (!tree) return { code: PROSE.test(file) ? text : text.replace(COMMENT, ''), working: 0, stubs: 0 };
  const code = withoutComments(tree, text);
  const counts = { working: 0, stubs: 0 };
  tree.iterate({
    enter({ name, node }) {
      const body = FUNCTION.test(name) ? node.lastChild : null;
      if (!body) return;
      const lines = code.slice(body.from, body.to).split(/[\n;{]/);
      const words = wordsOf(lines.filter((line) => !LITTER.test(line)).join('\n'));
      counts[STUB.test(words.join(' ')) ? 'stubs' : 'working']++;
    },
  });
  return { code, ...counts };
}

/** Spaces take their place, which keeps the tree's offsets true. */
function withoutComments(tree: Tree, text: string): string {
  let code = '';
  tree.iterate({
    enter({ name, from, to }) {
      if (name.endsWith('Comment') && from >= code.length)
        code += text.slice(code.length, from) + text.slice(from, to).replace(/./g, ' ');
    },
  });
  return code + text.slice(code.length);
}
