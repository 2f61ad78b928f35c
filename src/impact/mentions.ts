import type { Pause } from '../project/pace';

const WORD = /[\w-]+(?:\.[\w-]+)*/g;
const LONGEST_PATH = 250;

/**
 * Finds the files that a text names: by path, by an end of it that no other file has, or as a module (`cart/total`,
 * `cart.total`). A bare `total` is a word like any other.
 */
export async function mentionFinder(files: readonly string[], pause: Pause): Promise<(text: string) => string[]> {
  const whole = new Set(files);
  /** Null for a name that several files have. */
  const byName = new Map<string, string | null>();
  const lastWords = new Set<string | undefined>();
  for (const file of files) {
    await pause();
    for (const name of namesOf(file)) {
      byName.set(name, whole.has(name) ? name : byName.has(name) ? null : file);
      lastWords.add(name.match(WORD)?.at(-1));
    }
  }

  /** The longest name that ends where the text does. */
  const fileAtEnd = (text: string): string[] => {
    for (const { index } of text.matchAll(/(?<![\w.-])\S/g)) {
      const [before, name] = [text.slice(0, index), text.slice(index)];
      const named = byName.get(name);
      if (named === undefined) continue;
      // `old/cart.ts` is not `src/cart.ts`, while `/home/me/shop/src/cart.ts` is.
      const isElsewhere = /\w\/$/.test(before) && !(whole.has(name) && name.includes('/'));
      return named !== null && !isElsewhere ? [named] : [];
    }
    return [];
  };

  return (written) => {
    const text = written.replaceAll('\\_', '_').replaceAll('\\', '/');
    const found = [...text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
      const end = index + word.length;
      const isName = lastWords.has(word) && text[end] !== '/';
      return isName ? fileAtEnd(text.slice(Math.max(end - LONGEST_PATH, 0), end)) : [];
    });
    return [...new Set(found)];
  };
}

function namesOf(file: string): string[] {
  const parts = file.split('/');
  const ends = parts.map((_, at) => parts.slice(at).join('/'));
  const modules = ends.slice(0, -1).map((end) => end.replace(/\.(?:[cm]?[jt]sx?|py)$/, ''));
  const dotted = file.endsWith('.py') ? modules.map((module) => module.replaceAll('/', '.')) : [];
  return [...new Set([...ends, ...modules, ...dotted])].filter((name) => /[./]|^[A-Z]\w+file$/.test(name));
}
