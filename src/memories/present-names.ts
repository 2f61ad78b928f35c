import { statSync } from 'node:fs';
import path from 'node:path';
import { entryAt } from '../project/file-kind';
import { listFiles, withoutIgnored } from '../project/git';
import { isRecord, parseJsonc } from '../project/jsonc';
import { orNothing } from '../project/or-nothing';
import { pace } from '../project/pace';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { FileTree } from '../steering/file-tree';
import { type Mention, SYMBOL } from './mentions';

const MAX_BYTES = 2 ** 20;
/** Prose may name what is long gone, and a lock file what was never ours. */
const NO_CODE = /\.(?:md|mdc|txt|rst|lock|png|jpe?g|gif|ico|svg|pdf|woff2?|zip|gz|wasm)$|-lock\.\w+$/i;

/** Tells which of the things that memories name the project no longer has. Only changed files are read again. */
export class PresentNames {
  private readonly symbolsByFile = new Map<string, { readonly stamp: string; readonly symbols: readonly string[] }>();

  constructor(private readonly project: Project) {}

  async missingAmong(mentions: readonly Mention[]): Promise<(mention: Mention) => boolean> {
    if (mentions.length === 0) return () => false;
    const named = (wanted: Mention['kind']) =>
      new Set(mentions.flatMap(({ kind, name }) => (kind === wanted ? [name] : [])));
    const tree = new FileTree(this.project.root, await listFiles(this.project));
    // What git ignores, such as a build's output, comes and goes.
    const files = named('file');
    for (const file of files.size > 0 ? tree.files : []) for (const name of namesOf(file)) files.delete(name);
    const absent = [...files].filter((name) => !entryAt(path.join(this.project.root, name)));
    const missing = {
      file: new Set(absent.length > 0 ? await withoutIgnored(this.project, absent) : []),
      script: this.missingScripts(tree, named('script')),
      symbol: await this.missingSymbols(tree, named('symbol')),
    };
    return ({ kind, name }) => missing[kind].has(name);
  }

  private missingScripts(tree: FileTree, commands: ReadonlySet<string>): Set<string> {
    if (commands.size === 0) return new Set();
    const texts = (name: string) => tree.endingIn(name).map((file) => this.read(file));
    const scripts = texts('package.json').flatMap((text) => {
      const { value } = parseJsonc(text);
      return isRecord(value) && isRecord(value.scripts) ? Object.keys(value.scripts) : [];
    });
    const makefiles = ['Makefile', 'makefile', 'GNUmakefile'].flatMap(texts).join('\n');
    // Targets that come from an included file or a pattern cannot be listed.
    const hasTarget = (name: string) =>
      new RegExp(`^(?:-?include |%:|[^\\n:=#]*(?<![\\w-])${name}(?![\\w-])[^\\n:=]*:)`, 'm').test(makefiles);
    const isThere = (command: string, name = command.split(' ').at(-1) ?? '') =>
      command.startsWith('make ') ? hasTarget(name) : scripts.includes(name);
    return new Set([...commands].filter((command) => !isThere(command)));
  }

  private async missingSymbols(tree: FileTree, wanted: Set<string>): Promise<Set<string>> {
    const pause = pace();
    for (const file of tree.files.filter((name) => !NO_CODE.test(name))) {
      if (wanted.size === 0) break;
      await pause();
      for (const symbol of this.symbolsIn(file)) wanted.delete(symbol);
    }
    return wanted;
  }

  private symbolsIn(file: string): readonly string[] {
    const { size = Infinity, mtimeMs } = orNothing(() => statSync(path.join(this.project.root, file))) ?? {};
    const [stamp, known] = [`${size} ${mtimeMs}`, this.symbolsByFile.get(file)];
    if (known?.stamp === stamp) return known.symbols;
    // Joined and split anew, since a match would keep its whole file in memory.
    const symbols = size > MAX_BYTES ? [] : [...new Set(this.read(file).match(SYMBOL))].join(' ').split(' ');
    this.symbolsByFile.set(file, { stamp, symbols });
    return symbols;
  }

  private read(file: string): string {
    return orNothing(() => readText(path.join(this.project.root, file))) ?? '';
  }
}

/** Each end of its path, and of the path of each folder above it. */
function namesOf(file: string): string[] {
  const parts = file.split(/(?<=\/)/);
  return parts.flatMap((_, last) =>
    parts.slice(0, last + 1).map((_part, first) => parts.slice(first, last + 1).join('')),
  );
}
