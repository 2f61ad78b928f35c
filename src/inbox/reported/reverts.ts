import { askGit, splitNames } from '../../project/git';
import type { Project } from '../../project/project';
import type { Reported } from '../reported';
import { excerpt, headline } from './excerpt';

const RECENT_COMMITS = 1000;

const REVERT = /^(?:(?:Revert|Reapply) "(.*)"|revert(?:\(.*?\))?!?:? +(.+))/i;
const TARGET = /^This reverts commit ([\da-f]{7,})/m;
const BOILERPLATE = /^(?:This reverts commit|changes made to [\da-f]{7}|Reverts \S*#\d+|[\w-]+-by:).*/gim;

interface Commit {
  readonly hash: string;
  readonly date: string;
  readonly subject: string;
  readonly body: string;
}

export async function readReverts(project: Project): Promise<Reported[]> {
  const commits = await recentCommits(project);
  const undone = new Set<Commit>();
  return commits.flatMap((commit, index) => {
    // Newest first: a revert that was itself reverted undoes nothing.
    if (!isRevert(commit) || undone.has(commit)) return [];
    const target = targetOf(commit, commits.slice(index + 1));
    if (target) undone.add(target);
    const restores = target ? isRevert(target) : /^(?:Reapply|Revert "Revert) "/.test(commit.subject);
    return restores ? [] : reportOf(commit, target);
  });
}

async function recentCommits(project: Project): Promise<Commit[]> {
  const options = ['-z', '--no-merges', '--no-show-signature', '--topo-order', '--format=%H%n%as%n%s%n%b'];
  const log = await askGit(project, ['log', `--max-count=${RECENT_COMMITS}`, ...options]);
  return splitNames(log).map((record) => {
    const [hash = '', date = '', subject = '', ...body] = record.split('\n');
    // A squashed pull request ends in its number.
    return { hash, date, subject: subject.replace(/(?: \(#\d+\))+$/, ''), body: body.join('\n') };
  });
}

function isRevert({ subject, body }: Commit): boolean {
  return REVERT.test(subject) || TARGET.test(body);
}

function namedBy({ subject }: Commit): string | undefined {
  const [, quoted, plain] = REVERT.exec(subject) ?? [];
  return (quoted ?? plain)?.replace(/ \(#\d+\)$/, '');
}

/** A rebase or a squash leaves the hash in the message pointing nowhere, and then the subject has to do. */
function targetOf(revert: Commit, older: readonly Commit[]): Commit | undefined {
  const named = TARGET.exec(revert.body)?.[1];
  // Git words the revert of `Revert "x"` as `Reapply "x"`.
  const title = revert.subject.startsWith('Reapply') ? revert.subject.replace('Reapply', 'Revert') : namedBy(revert);
  return older.find(({ hash }) => named && hash.startsWith(named)) ?? older.find(({ subject }) => subject === title);
}

function reportOf(revert: Commit, target: Commit | undefined): Reported {
  const reason = revert.body.replace(BOILERPLATE, '').trim();
  return {
    id: `revert:${revert.hash}`,
    source: 'revert',
    what: headline(`Had to be reverted: ${target?.subject ?? namedBy(revert) ?? revert.subject}`),
    text: excerpt(reason ? `${revert.subject}: ${reason}` : revert.subject),
    date: revert.date,
  };
}
