// What a memory names that could have gone since: files, scripts and symbols.
import { withoutFrontMatter } from '../lessons/lesson';
import { splitLines } from '../project/lines';
import { codeIn, splitProse } from '../steering/code-spans';
import { SOURCE } from '../steering/languages';

export interface Mention {
  readonly kind: 'file' | 'script' | 'symbol';
  /** A script's is its command, such as `npm run build`. */
  readonly name: string;
  readonly line: number;
}

/** Such a clause may well name what is not there. */
const OF_ABSENCE =
  /\b(?:no longer|removed|deleted|dropped|renamed|replaced|moved|formerly|used to|obsolete|deprecated|does ?n.?o?t exist|there is no|(?:never|not|n['’]t|avoid) (?:create|add|use|write|introduce|commit)|instead of|rather than|planned|todo|to be|such as|for example|like)\b|\be\.g\.|^\W*(?:create|add|no) [`"]|削除|廃止/i;
const ENDINGS = [...SOURCE, ...'md json yaml yml toml sql sh css html txt'.split(' ')].join('|');
const FILE = new RegExp(String.raw`^(?:[\w@.[\]()-]+\/)*[\w[][\w.[\]-]*\.(?:${ENDINGS})$|^(?:[\w.-]+\/)+$`);
const NOT_A_FILE =
  /^(?:[\w-]+\.)+(?:com|org|io|dev|net)\/|^\.\.\/|(?:^|\/)(?:node|next|nuxt|vue|react|three|chart|d3|express)\.js(?:\/|$)|^(?:console|process|res|req|response)\.\w+$/i;
/** Without `run`, a word may also be a program or one of the manager's own commands. */
const SCRIPT =
  /\b(?:(?:npm|pnpm|yarn|bun) run (?!-)[\w:.-]*\w|(?:pnpm|yarn) (?:\w+:[\w:-]*\w|lint|build|dev|typecheck|format|seed|e2e)\b)(?![\w:*<-])/g;
/** Names in capitals are left out: most are variables of the environment or codes of errors, and never were the project's. */
export const SYMBOL = /\b(?:[a-z][a-z\d]*[A-Z]\w*|[A-Z][a-z\d]+[A-Z]\w*|[a-z][a-z\d]*_\w*[a-z\d])\b/g;
const STYLE = /^(?:snake_case|camelCase|PascalCase|TypeScript|JavaScript|GitHub|node_modules)$/;

/** No name is this long, and the patterns would take quadratic time over encoded data. */
const OVERLONG = /\S{300,}/g;

export function mentionsIn(content: string): Mention[] {
  let isFenced = false;
  return splitLines(withoutFrontMatter(content).replace(OVERLONG, '…')).flatMap((text, index) => {
    if (/^\s*(?:```|~~~)/.test(text)) isFenced = !isFenced;
    const clauses = isFenced
      ? []
      : splitProse(text, /[.;!?] /g).filter(
          (clause) => !OF_ABSENCE.test(clause.replace(/(?<=`)[^`]*`|(?<!\S)\S*\/\S*/g, '')),
        );
    const names = {
      file: clauses.flatMap(filesIn),
      script: (isFenced ? [text] : clauses).flatMap(scriptsIn),
      symbol: clauses.flatMap(symbolsIn),
    };
    return (['file', 'script', 'symbol'] as const).flatMap((kind) =>
      names[kind].map((name) => ({ kind, name, line: index + 1 })),
    );
  });
}

function filesIn(clause: string): string[] {
  const words = clause.split(/\s+|\]\(/).map((word) => word.replace(/^[("'`[]+|[)"'`.,;:!?]+$/g, ''));
  // Without backticks, only a name with a folder and an ending is surely a file.
  return [...codeIn(clause), ...words.filter((word) => /\/.*\.\w/.test(word))]
    .map((name) => name.replace(/^\.\/|(?::[\d:-]+|#L[\dL-]+)$/g, ''))
    .filter((name) => FILE.test(name) && !NOT_A_FILE.test(name));
}

function scriptsIn(clause: string): string[] {
  return [...(clause.match(SCRIPT) ?? []), ...codeIn(clause).filter((text) => /^make [a-z][\w-]*$/.test(text))];
}

function symbolsIn(clause: string): string[] {
  return [...codeIn(clause), ...(clause.match(/\b\w+\(\)/g) ?? [])]
    .map((text) => /^(?:\w+\.)?(\w+)(?:\(.*\))?$/.exec(text)?.[1] ?? '')
    .filter((name) => name.match(SYMBOL)?.[0] === name && !STYLE.test(name) && !(name in globalThis));
}
