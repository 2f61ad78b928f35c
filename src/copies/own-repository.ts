import { mkdirSync, writeFileSync, appendFileSync, rmSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { git, splitNames } from '../project/git';
import { ignoreLineFor } from '../project/local-files';
import type { Project } from '../project/project';

const BRANCH = 'main';

/** These also hold for an agent that runs git in the copy with the user's own config. */
const CONFIG = `[user]
name = Misslog
email = misslog@localhost
[core]
hooksPath = .git/hooks
excludesFile = .git/info/exclude
fsmonitor = false
[commit]
gpgSign = false
[gc]
auto = 0
[maintenance]
auto = false
`;

/** Files go in and come out byte for byte. */
const ATTRIBUTES = '* -text -eol -filter -ident -working-tree-encoding\n';

/** One uncompressed pack is much quicker to write than a file for each object. */
const INTO_ONE_PACK = ['-c', 'core.bigFileThreshold=1', '-c', 'core.compression=0'];

export interface Change {
  readonly path: string;
  readonly kind: 'create' | 'change' | 'delete';
}

/** The repository of a scratch copy. No config, hook, template or variable of the user's reaches it. */
export class OwnRepository {
  private readonly gitDir: string;

  constructor(
    private readonly project: Project,
    private readonly dependencies: readonly string[],
  ) {
    this.gitDir = path.join(project.root, '.git');
  }

  git(args: readonly string[], input?: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
    const nowhere = path.join(this.gitDir, 'no-home');
    const isolated = { HOME: nowhere, XDG_CONFIG_HOME: nowhere, GIT_CONFIG_NOSYSTEM: '1' };
    // Were the copy's own repository deleted, git would look for one in the folders above.
    const place = { GIT_DIR: this.gitDir, GIT_WORK_TREE: this.project.root };
    return git(this.project, args, input, { ...withoutGitVariables(), ...isolated, ...place, ...env });
  }

  /** Commits every file but the dependencies, which may still be arriving. */
  async create(): Promise<string> {
    await this.git(['init', '--quiet', '--template=', `--initial-branch=${BRANCH}`], '', {
      GIT_WORK_TREE: undefined,
      GIT_DIR: undefined,
    });
    mkdirSync(path.join(this.gitDir, 'info'));
    appendFileSync(path.join(this.gitDir, 'config'), CONFIG);
    writeFileSync(path.join(this.gitDir, 'info/attributes'), ATTRIBUTES);
    writeFileSync(path.join(this.gitDir, 'info/exclude'), `${this.dependencies.map(ignoreLineFor).join('\n')}\n`);
    const paths = ['.', ...this.dependencies.map((name) => `:(exclude,literal)${name}`)].join('\0');
    await this.git(
      [...INTO_ONE_PACK, 'add', '--all', '--force', '--pathspec-from-file=-', '--pathspec-file-nul'],
      paths,
    );
    await this.git(['commit', '--quiet', '--allow-empty', '--message', 'Start']);
    return (await this.git(['rev-parse', 'HEAD'])).trim();
  }

  async changesSince(commit: string): Promise<Change[]> {
    const fields = splitNames(await this.compare(commit, ['--name-status', '-z']));
    return fields.flatMap((status, index): Change[] => {
      const kind = status === 'A' ? 'create' : status === 'D' ? 'delete' : 'change';
      return index % 2 === 0 ? [{ path: fields[index + 1] ?? '', kind }] : [];
    });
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
  }

  /** Uses an index of its own, so that looking changes nothing for whoever works in the copy. */
  private async compare(commit: string, format: readonly string[]): Promise<string> {
    const env = { GIT_INDEX_FILE: path.join(this.gitDir, `index-${randomUUID()}`) };
    try {
      await this.git(['read-tree', commit], '', env);
      await this.git(['add', '--all'], '', env);
      return await this.git(['diff-index', '--cached', ...format, commit], '', env);
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }
}

/** Inside a git hook, these name the user's repository and index. Undefined takes a variable away. */
export function withoutGitVariables(): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => /^GIT_(?!EXEC_PATH|SSL_|SSH)/.test(name));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
