// A branch is made from objects and an index of our own. The person's tree, index and HEAD take no part.
import path from 'node:path';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { askGit, git } from '../../project/git';
import { ownGitDir, type Project } from '../../project/project';

const OUR_IDENTITY = ['-c', 'user.name=Misslog', '-c', 'user.email=misslog@localhost'];

/** The commit's tree with these files as the copy has them, through the project's own line ends and filters. */
export async function treeOf(
  project: Project,
  commit: string,
  copy: ScratchCopy,
  files: readonly string[],
): Promise<string> {
  const env = {
    GIT_DIR: ownGitDir(project),
    GIT_WORK_TREE: copy.root,
    GIT_INDEX_FILE: path.join(copy.root, '.git/index-for-branch'),
  };
  const settings = ['splitIndex', 'sparseCheckout', 'fsmonitor', 'safecrlf'].flatMap((name) => [
    '-c',
    `core.${name}=false`,
  ]);
  const run = (args: string[], input?: string) => git(copy.project, [...settings, ...args], input, env);
  await run(['read-tree', commit]);
  await run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], files.join('\0'));
  return (await run(['write-tree'])).trim();
}

export async function createBranch(
  project: Project,
  branch: string,
  { tree, parent, message }: { readonly tree: string; readonly parent: string; readonly message: string },
): Promise<void> {
  const identity = (await askGit(project, ['var', 'GIT_COMMITTER_IDENT'])) ? [] : OUR_IDENTITY;
  const commit = await git(project, [...identity, 'commit-tree', tree, '-p', parent], message);
  // The empty old value refuses a branch that exists.
  await git(project, ['update-ref', `refs/heads/${branch}`, commit.trim(), '']);
}
