// GitHub's REST API through `gh`, which knows the person's account and the repository's remote.
import { MisslogError } from '../../project/errors';
import { parseJson } from '../../project/json';
import type { Project } from '../../project/project';
import { oneLine } from '../../project/wording';

const TIMEOUT_MS = 60_000;
const NOT_SIGNED_IN = 4;

export const PAGE_SIZE = 100;

export class RateLimit extends MisslogError {}

export interface Page {
  readonly items: readonly unknown[];
  readonly hasNext: boolean;
}

/** One page a call: `gh --paginate` cannot stop early, and hides when a rate limit ends. */
export async function fetchPage(project: Project, list: string, page: number, signal: AbortSignal): Promise<Page> {
  const { execa } = await import('execa');
  const endpoint = `repos/{owner}/{repo}/${list}&per_page=${PAGE_SIZE}&page=${page}`;
  const { code, exitCode, failed, timedOut, stdout, stderr } = await execa('gh', ['api', '--include', endpoint], {
    cwd: project.root,
    // Forced colours would reach the JSON.
    env: { GH_FORCE_TTY: '', CLICOLOR_FORCE: '0', NO_COLOR: '1', GH_NO_UPDATE_NOTIFIER: '1' },
    stdin: 'ignore',
    timeout: TIMEOUT_MS,
    cancelSignal: signal,
    reject: false,
  });
  signal.throwIfAborted();
  // Windows looks for a program through its shell, which has only words for a missing one.
  if (code === 'ENOENT' || stderr.includes('is not recognized as')) {
    throw new MisslogError('Reading GitHub needs its "gh" command. Install it from https://cli.github.com.');
  }
  if (timedOut) throw new MisslogError('GitHub did not answer within a minute.');
  const [, headers = '', body = ''] = /^([^]*?)\r?\n\r?\n([^]*)/.exec(stdout) ?? [];
  if (failed) throw failureOf(exitCode, headers, stderr);
  const items = parseJson(body);
  if (!Array.isArray(items)) throw new MisslogError('GitHub answered with something other than a list.');
  return { items, hasNext: /^link:.*rel="next"/im.test(headers) };
}

function failureOf(exitCode: number | undefined, headers: string, stderr: string): MisslogError {
  if (exitCode === NOT_SIGNED_IN || stderr.includes('(HTTP 401)')) {
    return new MisslogError('You are not signed in to GitHub. Run "gh auth login".');
  }
  if (/no git remotes|none of the git remotes/.test(stderr)) {
    return new MisslogError('This repository has no remote on a GitHub host that gh is signed in to.');
  }
  if (/rate limit|\(HTTP 429\)/i.test(stderr)) {
    return new RateLimit(`GitHub's rate limit was reached. It resets ${resetOf(headers)}.`);
  }
  if (stderr.includes('(HTTP 404)')) {
    return new MisslogError('GitHub does not show this repository to your account. Check "gh auth status".');
  }
  return new MisslogError(`Cannot read from GitHub: ${oneLine(stderr, 300)}`);
}

/** The limit on bursts says how long to wait, and the hourly one when it ends. */
function resetOf(headers: string): string {
  const valueOf = (name: string) => new RegExp(`^${name}: *(\\d+)`, 'im').exec(headers)?.[1];
  const [wait, end] = [valueOf('retry-after'), valueOf('x-ratelimit-reset')];
  if (wait) return `in ${wait} seconds`;
  if (!end || valueOf('x-ratelimit-remaining') !== '0') return 'in a few minutes';
  return `at ${new Date(Number(end) * 1000).toTimeString().slice(0, 5)}`;
}
