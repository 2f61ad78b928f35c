// What a memory names that could have gone since: files, scripts and symbols.
import { codeIn } from '../steering/code-spans';
import { SOURCE } from '../steering/languages';
import type { Sentence } from '../steering/sentences';

export interface Mention {
  readonly kind: 'file' | 'script' | 'symbol';
  /** A script's is its command, such as `npm run build`. */
  readonly name: string;
  readonly line: number;
}

/** Such a sentence may well name what is not there. */
const OF_ABSENCE =
  /\b(?:no longer|removed|deleted|dropped|renamed|replaced|moved|formerly|used to|legacy|old|obsolete|does ?n.?o?t exist|there is no|never|do ?n.?o?t|avoid|instead of|rather than|not|create|add|will|plan|todo|e\.g|such as|for example|like)\b|削除|廃止|禁止|しない/i;
const ENDINGS = [...SOURCE, ...'md json yaml yml toml sql sh css html txt'.split(' ')].join('|');
const FILE = new RegExp(String.raw`^(?:\.\/)?(?:[\w@.[\]()-]+\/)*[\w.[\]-]+\.(?:${ENDINGS})$|^(?:[\w.-]+\/)+$`);
const NOT_A_FILE =
  /^(?:[\w-]+\.)+(?:com|org|io|dev|net)\/|^\.\.\/|^(?:node|next|vue|three|chart|d3|express)\.js$|^(?:console|process|res|req|response)\.\w+$/i;
const SCRIPT = /\b(?:npm|pnpm|yarn|bun) run [\w:.-]*\w(?![\w:*<-])/g;
export const SYMBOL = /\b(?:[a-z][a-z\d]*[A-Z]\w*|[A-Z][a-z\d]+[A-Z]\w*|[A-Za-z][A-Za-z\d]*_\w*[A-Za-z\d])\b/g;

export function mentionsIn(sentences: readonly Sentence[]): Mention[] {
  return sentences
    .filter(({ meant }) => !OF_ABSENCE.test(meant.replace(/`[^`]*`|\S*\/\S*/g, '')))
    .flatMap(({ meant, line }): Mention[] => {
      const code = codeIn(meant);
      const words = meant.split(/\s+/).map((word) => word.replace(/^[("'`]+|[)"'`.,;:!?]+$/g, ''));
      // Without backticks, only a name with a folder and an ending is surely a file.
      const files = [...code, ...words.filter((word) => /\/.*\.\w+(?::\d+)?$/.test(word))]
        .map((name) => name.replace(/:\d+$/, ''))
        .filter((name) => FILE.test(name) && !NOT_A_FILE.test(name));
      const scripts = [...(meant.match(SCRIPT) ?? []), ...code.filter((text) => /^make [a-z][\w-]*$/.test(text))];
      const symbols = [...code, ...(meant.match(/\b\w+\(\)/g) ?? [])]
        .map((text) => /^(?:\w+\.)?(\w+)(?:\(.*\))?$/.exec(text)?.[1] ?? '')
        .filter((name) => name.match(SYMBOL)?.[0] === name);
      const of = (kind: Mention['kind'], names: string[]) => [...new Set(names)].map((name) => ({ kind, name, line }));
      return [...of('file', files), ...of('script', scripts), ...of('symbol', symbols)];
    });
}
