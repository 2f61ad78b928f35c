import { posix } from 'node:path';
import { isRecord, parseJsonc } from '../project/jsonc';
import { foldersAbove } from '../project/paths';
import { remembered } from '../project/remembered';
import { lookUp, stringsIn } from './patterns';
import type { SourceTree } from './source-tree';

const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|out|lib)\/(?:(?:esm?|cjs|types)\/)?/;

/** What the project's package.json files say about a specifier. */
export class Packages {
  constructor(private readonly tree: SourceTree) {}

  /** A missing or broken file says nothing. */
  readonly json = remembered((file) => {
    const { value } = parseJsonc(this.tree.read(file) ?? '');
    return isRecord(value) ? value : {};
  });

  /** The places for `#name`, from the nearest package's `imports`. */
  privatePaths(importer: string, specifier: string): string[] {
    const folder = this.folderOf(importer);
    const paths = lookUp(this.manifest(folder).imports, specifier)?.paths ?? [];
    return sourcesFirst(
      folder,
      paths.filter((each) => each.startsWith('./')),
    );
  }

  /** The places for a specifier that names the importer's own package, or another of its workspace. */
  async workspacePaths(importer: string, specifier: string): Promise<string[]> {
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const root = foldersAbove(importer).findLast(this.isWorkspace);
    const own = this.folderOf(importer);
    const isSelf = this.manifest(own).name === name && 'exports' in this.manifest(own);
    const folder = isSelf ? own : root && (await this.members(root)).get(name);
    if (!folder) return [];
    const { exports, source, module, main, types } = this.manifest(folder);
    const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
    const exported = lookUp(hasSubpaths ? exports : { '.': exports }, `.${rest}`)?.paths ?? [];
    const usual = rest
      ? [`.${rest}`, `src${rest}`]
      : [...stringsIn([source, module, main, types]), 'src/index', 'index'];
    return sourcesFirst(folder, [...exported, ...usual]);
  }

  private folderOf(file: string): string {
    return foldersAbove(file).find((folder) => this.tree.has(posix.join(folder, 'package.json'))) ?? '.';
  }

  private manifest(folder: string): Record<string, unknown> {
    return this.json(posix.join(folder, 'package.json'));
  }

  private readonly isWorkspace = (folder: string) =>
    'workspaces' in this.manifest(folder) || this.tree.has(posix.join(folder, 'pnpm-workspace.yaml'));

  private readonly members = remembered(async (root) => {
    const folders = (await this.tree.named('package.json'))
      .filter((file) => foldersAbove(file).includes(root) && !/(?:^|\/)(?:node_modules|_*fixtures_*)\//.test(file))
      .map((file) => posix.dirname(file))
      // Of two packages with one name, the deeper is more likely a sample.
      .sort((a, b) => b.split('/').length - a.split('/').length);
    return new Map(folders.map((folder) => [this.manifest(folder).name, folder]));
  });
}

/** A manifest names what is built, while the project's own files are those that it is built from. */
function sourcesFirst(folder: string, paths: readonly string[]): string[] {
  const sources = paths.map((each) => each.replace(BUILD_FOLDER, 'src/').replace(/\.d\.[cm]?ts$|\.[cm]js$/, ''));
  const [built, own] = [
    paths.filter((each) => BUILD_FOLDER.test(each)),
    paths.filter((each) => !BUILD_FOLDER.test(each)),
  ];
  return [...new Set([...sources, ...own, ...built])].map((each) => posix.join(folder, each));
}
