import path from 'node:path';
import { unescape } from 'node:querystring';
import { once } from '../../effects/effects';
import { textOnDisk } from '../../effects/file-text';
import { goResolver } from '../../graph/resolve-go';
import { SourceTree } from '../../graph/source-tree';
import { isFile } from '../../project/file-kind';
import { askGit, listFiles, splitNames, WITHOUT_EVALS } from '../../project/git';
import { foldersAbove, isInside, realPath, relativePath } from '../../project/paths';
import type { Project } from '../../project/project';
import { remembered } from '../../project/remembered';

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages)\//;

/** Finds the project's files by the names that a tool gave them. All results are from the root. */
export class ProjectFiles {
  readonly tree: SourceTree;
  private readonly folders: string[];

  constructor(
    private readonly project: Project,
    workingFolders: readonly string[],
    private readonly output: string,
  ) {
    const read = (file: string) => textOnDisk(path.join(project.root, file));
    this.tree = new SourceTree({ read, files: once(() => listFiles(project)) });
    const own = workingFolders.map((folder) => relativePath(project.root, folder) || '.');
    this.folders = [...new Set([...own, ...own.flatMap(foldersAbove)])];
  }

  /** From a folder that the command works in, or from one above it, where a workspace's tools count from. */
  readonly exactly = remembered((name) => {
    const { root } = this.project;
    const file = name.startsWith('file:') ? unescape(name.replace(/^file:(?:\/\/)?(?:\/(?=\w:))?|\?.*/g, '')) : name;
    const found = this.folders.map((folder) => path.resolve(root, folder, file)).find(isFile);
    const real = found && realPath(found);
    const own = real && isInside(root, real) ? relativePath(root, real) : undefined;
    return own && !INSTALLED.test(own) ? own : undefined;
  });

  /** Every file that the name may stand for, likeliest first: a script may have run the tool in another folder. */
  readonly candidates = remembered(async (name) => {
    const exact = this.exactly(name);
    if (/^(?:[/\\]|\w+:)/.test(name) || INSTALLED.test(name)) return exact ? [exact] : [];
    const ending = path.posix.normalize(name.replaceAll('\\', '/'));
    const others = (await this.tree.named(path.posix.basename(ending))).filter((file) => file.endsWith(`/${ending}`));
    const named = others.filter((file) => this.isNamed(file.slice(0, -ending.length - 1)));
    return [...new Set([...(exact ? [exact] : []), ...named, ...others])].filter((file) => !INSTALLED.test(file));
  });

  /** Undefined where several are as likely. */
  async likeliest(name: string): Promise<string | undefined> {
    const exact = this.exactly(name);
    if (exact) return exact;
    const [first, second] = await this.candidates(name);
    return !second || this.isNamed(first?.slice(0, -name.length - 1) ?? '') ? first : undefined;
  }

  readonly holding = remembered(async (text) =>
    splitNames(await askGit(this.project, ['grep', '-lIzF', '--untracked', '-e', text, '--', WITHOUT_EVALS])),
  );

  readonly linesOf = remembered((file) => this.tree.read(file)?.split('\n') ?? []);

  readonly goFolder = remembered(async (specifier) => {
    const importer = path.posix.join(this.folders[0] ?? '.', 'file.go');
    const [file] = (await goResolver(this.tree)(importer, { specifier, line: 1 }))?.files ?? [];
    return file && path.posix.dirname(file);
  });

  /** Package managers and runners print the folder that they work in. */
  private readonly isNamed = remembered((folder) => this.namedFolders().has(path.join(this.project.root, folder)));

  private readonly namedFolders = once(() => {
    const { root } = this.project;
    return new Set(this.output.split(root).map((after) => root + (/^\S*/.exec(after)?.[0] ?? '')));
  });
}
