import path from 'node:path';
import { entryAt } from '../../project/file-kind';
import { isRecord, parseJsonc } from '../../project/jsonc';
import { orNothing } from '../../project/or-nothing';
import { remembered } from '../../project/remembered';
import { readText } from '../../project/text-file';
import { folderAt } from '../../setup/detect-checks';
import { type Page, readPage } from './read-page';

export const MARKDOWN = /\.(?:mdx?|markdown|mdc)$/i;
/** Nobody writes a longer one by hand. */
const LONGEST_PAGE = 1_000_000;

const SITE_CONFIG =
  /(?:^|\/)(?:\.vitepress\/.*|\.vuepress\/.*|(?:docusaurus|astro|source|rspress|next)\.config\.\w+|(?:docs|mint)\.json|_config\.yml|(?:hugo|book)\.toml|conf\.py|_sidebar\.md|mkdocs[\w.]*\.ya?ml)$/;

/** The project's files as its docs see them. Names are compared exactly, as they are on its host. */
export class DocsTree {
  readonly files: ReadonlySet<string>;
  private readonly folders = new Set(['.']);
  private readonly sites = new Set<string>();

  constructor(
    private readonly root: string,
    listed: readonly string[],
  ) {
    this.files = new Set(
      listed.filter((file) => entryAt(path.join(root, file))).map((file) => file.replace(/\/$/, '')),
    );
    for (const file of this.files) {
      for (const folder of foldersOf(file)) this.folders.add(folder);
      if (!SITE_CONFIG.test(file)) continue;
      const site = file.replace(SITE_CONFIG, '');
      for (const folder of site ? [site] : ['docs', 'content', 'src', 'pages', '_posts']) this.sites.add(folder);
    }
  }

  readonly page = remembered((file): Page | undefined => {
    const text = MARKDOWN.test(file) && orNothing(() => readText(path.join(this.root, file)));
    return typeof text === 'string' && text.length <= LONGEST_PAGE ? readPage(text) : undefined;
  });

  /** A package that others install, whose guides are about their projects. */
  readonly isLibrary = remembered((folder) => {
    const { value } = parseJsonc(folderAt(path.join(this.root, folder)).read('package.json'));
    return isRecord(value) && value.private !== true && ['files', 'exports', 'types'].some((key) => key in value);
  });

  /** Also whatever lies in a submodule or behind a symlink, which is not ours to list. */
  has(file: string): boolean {
    return this.files.has(file) || this.folders.has(file) || foldersOf(file).some((folder) => this.files.has(folder));
  }

  isOnSite(file: string): boolean {
    return file.endsWith('.mdx') || foldersOf(file).some((folder) => this.sites.has(folder));
  }
}

/** Outermost first. */
export function foldersOf(file: string): string[] {
  return [...file.matchAll(/\/(?=.)/g)].map(({ index }) => file.slice(0, index));
}
