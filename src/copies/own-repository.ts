import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { entriesIn, entryAt } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import { ignoreLineFor } from '../project/local-files';
import type { Project } from '../project/project';

const BRANCH = 'main';

/** These also hold for git that is run with the user's own config. */
const CONFIG = `[user]
name = Misslog
email = misslog@localhost
[core]
hooksPath = /dev/null
excludesFile = /dev/null
fsmonitor = false
[commit]
gpgSign = false
[gc]
auto = 0
[maintenance]
auto = false
`;

const TWIN_CONFIG = '[core]\nhooksPath = .git/hooks\n';

/** Files go in and come out byte for byte. */
const ATTRIBUTES = '* -text -eol -filter -ident -working-tree-encoding\n';

/** One uncompressed pack is much quicker to write than a file for each object. */
const INTO_ONE_PACK = ['-c', 'core.bigFileThreshold=1', '-c', 'core.compression=0'];

export interface Change {
  readonly path: string;
  readonly kind: 'create' | 'change' | 'delete';
}

/**
 * The repository of a scratch copy. No config, hook, template or variable of the user's reaches it.
 * Whoever works in the copy gets a twin as `.git`, and may change or delete that. Ours lies beside the copy, where no
 * sandbox lets them write, since our git runs outside the sandbox and would start what a config or hook names.
 */
export class OwnRepository {
  private readonly kept: string;
  private readonly twin: string;

  constructor(
    private readonly project: Project,
    private readonly dependencies: readonly string[],
  ) {
    this.kept = `${project.root}.git`;
    this.twin = path.join(project.root, '.git');
  }

  get variables(): NodeJS.ProcessEnv {
    return { ...withoutGitVariables(), GIT_DIR: this.kept, GIT_WORK_TREE: this.project.root };
  }

  git(args: readonly string[], input?: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
    const nowhere = path.join(this.kept, 'no-home');
    const isolated = { HOME: nowhere, XDG_CONFIG_HOME: nowhere, GIT_CONFIG_NOSYSTEM: '1' };
    return git(this.project, args, input, { ...this.variables, ...isolated, ...env });
  }

  gitInTwin(args: readonly string[]): Promise<string> {
    return this.git(args, undefined, { GIT_DIR: this.twin });
  }

  /** Commits every file but the dependencies, which may still be arriving. */
  async create(): Promise<string> {
    await this.git(['init', '--quiet', '--bare', '--template=', `--initial-branch=${BRANCH}`], '', {
      GIT_WORK_TREE: undefined,
    });
    mkdirSync(path.join(this.kept, 'info'));
    const config = path.join(this.kept, 'config');
    writeFileSync(config, readFileSync(config, 'utf8').replace('bare = true', 'bare = false') + CONFIG);
    writeFileSync(path.join(this.kept, 'info/attributes'), ATTRIBUTES);
    writeFileSync(path.join(this.kept, 'info/exclude'), `${this.dependencies.map(ignoreLineFor).join('\n')}\n`);
    const paths = ['.', ...this.dependencies.map((name) => `:(exclude,literal)${name}`)].join('\0');
    await this.git(
      [...INTO_ONE_PACK, 'add', '--all', '--force', '--pathspec-from-file=-', '--pathspec-file-nul'],
      paths,
    );
    await this.git(['commit', '--quiet', '--allow-empty', '--message', 'Start']);
    const [commit] = await Promise.all([this.git(['rev-parse', 'HEAD']), this.renewTwin()]);
    return commit.trim();
  }

  async changesSince(commit: string): Promise<Change[]> {
    return changesIn(await this.compare(commit, ['--name-status', '-z']));
  }

  diffSince(commit: string): Promise<string> {
    return this.compare(commit, ['--patch', '--binary']);
  }

  async resetTo(commit: string, keepIgnored = false): Promise<void> {
    await this.git(['checkout', '--quiet', '--force', '-B', BRANCH, commit]);
    await this.git([
      'clean',
      keepIgnored ? '-ffdq' : '-ffdxq',
      ...this.dependencies.map((name) => `--exclude=${ignoreLineFor(name)}`),
    ]);
    await this.renewTwin();
  }

  /** The copy's own local state stays. */
  private async renewTwin(): Promise<void> {
    const stale = entryAt(this.twin)?.isDirectory()
      ? entriesIn(this.twin).flatMap(({ name }) => (name === 'misslog' ? [] : path.join(this.twin, name)))
      : [this.twin];
    for (const each of stale) rmSync(each, { recursive: true, force: true });
    await cp(this.kept, this.twin, { recursive: true, mode: constants.COPYFILE_FICLONE });
    appendFileSync(path.join(this.twin, 'config'), TWIN_CONFIG);
  }

  /** On a copy of the index, which stays that of the first commit. */
  private async compare(commit: string, format: readonly string[]): Promise<string> {
    const env = { GIT_INDEX_FILE: path.join(this.kept, `index-${randomUUID()}`) };
    try {
      // Git reads only the files that it cannot vouch for by their times, and doubts those as new as the index.
      const index = path.join(this.kept, 'index');
      const written = Math.floor(statSync(index).mtimeMs / 1000);
      copyFileSync(index, env.GIT_INDEX_FILE);
      utimesSync(env.GIT_INDEX_FILE, written, written);
      await this.git(['add', '--all'], '', env);
      return await this.git(['diff-index', '--cached', ...format, commit], '', env);
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }
}

/** From the output of `--name-status -z`, without renames. */
export function changesIn(output: string): Change[] {
  const fields = splitNames(output);
  return fields.flatMap((status, index): Change[] => {
    const kind = status === 'A' ? 'create' : status === 'D' ? 'delete' : 'change';
    return index % 2 === 0 ? [{ path: fields[index + 1] ?? '', kind }] : [];
  });
}

/** Inside a git hook, these name the user's repository and index. Undefined takes a variable away. */
export function withoutGitVariables(): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => /^GIT_(?!EXEC_PATH|SSL_|SSH)/.test(name));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
