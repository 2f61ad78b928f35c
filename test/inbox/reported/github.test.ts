import assert from 'node:assert/strict';
import path from 'node:path';
import { fetchReported, readReported } from '../../../src/inbox/reported/read-reported';
import { MisslogError } from '../../../src/project/errors';
import { Scratch } from '../../support/scratch';

interface Answer {
  readonly stdout?: string;
  readonly stderr?: string;
  readonly exitCode?: number;
}

/** Gives the answers in turn, and notes what it was asked. */
const FAKE_GH = `#!${process.execPath}
const fs = require('node:fs');
const [answer, ...rest] = JSON.parse(fs.readFileSync(__dirname + '/answers.json', 'utf8'));
fs.writeFileSync(__dirname + '/answers.json', JSON.stringify(rest));
fs.appendFileSync(__dirname + '/asked.txt', process.argv.slice(2).join(' ') + '\\n');
process.stdout.write(answer.stdout ?? '');
process.stderr.write(answer.stderr ?? '');
process.exitCode = answer.exitCode;
`;

// As gh 2.102 prints them: the status line ends in LF, and the headers in CRLF.
const http = (status: string, headers: string[], body: unknown) =>
  `HTTP/2.0 ${status}\n${['Content-Type: application/json', ...headers, '', JSON.stringify(body)].join('\r\n')}`;
const page = (items: object[], hasNext = false): Answer => ({
  stdout: http('200 OK', [`Link: <https://example.invalid/?page=2>; rel="${hasNext ? 'next' : 'prev'}"`], items),
});
const refusal = (status: number, message: string, ...headers: string[]): Answer => ({
  stdout: http(String(status), headers, { message }),
  stderr: `gh: ${message} (HTTP ${status})\n`,
  exitCode: 1,
});

const POSTED = { html_url: 'https://example.invalid/1', created_at: '2027-01-04T12:00:00Z' };
const MERGED = { pull_request: { merged_at: '2027-01-05T12:00:00Z' } };
const issue = (number: number, title: string, more = {}) => ({
  ...POSTED,
  number,
  title,
  user: { login: 'author' },
  ...more,
});
const bug = (number: number, more = {}) => issue(number, 'It crashes', { labels: [{ name: 'type: bug' }], ...more });
const comment = (id: number, body: string, more = {}) => ({
  ...POSTED,
  id,
  body,
  user: { login: 'reviewer', type: 'User' },
  pull_request_url: 'https://example.invalid/pulls/1',
  ...more,
});

describe('misses reported on GitHub', () => {
  let scratch: Scratch;
  let bin: Scratch;
  let searchPath: string | undefined;
  beforeEach(() => {
    [scratch, bin] = [Scratch.repository(), Scratch.folder().write({ gh: FAKE_GH }, 0o755)];
    searchPath = process.env.PATH;
    process.env.PATH = [bin.root, searchPath].join(path.delimiter);
  });
  afterEach(() => (process.env.PATH = searchPath));

  const fetch = (...answers: Answer[]) => {
    bin.write({ 'answers.json': answers });
    return fetchReported(scratch.project, new AbortController().signal);
  };
  const read = () => readReported(scratch.project, 'docs/failure-log.md');
  const ids = async () => (await read()).map(({ id }) => id);
  const failsWith = (fetching: Promise<unknown>, message: RegExp) =>
    assert.rejects(fetching, (error) => error instanceof MisslogError && message.test(error.message));

  it('asks GitHub only when told to', async () => {
    assert.deepEqual(await read(), []);
    assert.equal(bin.has('asked.txt'), false);
  });

  it('keeps merged fixes and bug reports', async () => {
    const issues = [
      issue(1, 'fix(cart): totals ignore tax', { ...MERGED, body: '<!-- Say why -->Tax was dropped.' }),
      issue(2, 'Fix totals', { pull_request: { merged_at: null } }),
      issue(3, 'Fixture for carts', MERGED),
      issue(4, 'fix(deps): update a library', MERGED),
      bug(5, { user: null, body: null }),
      bug(6, { state_reason: 'not_planned' }),
      issue(7, 'Slow', { type: { name: 'Bug' } }),
      issue(8, 'More logs', { labels: [{ name: 'debug' }] }),
      { number: 'nine' },
    ];
    assert.equal((await fetch(page(issues), page([]))).count, 3);
    assert.deepEqual(await ids(), ['fix:1', 'bug:5', 'bug:7']);
    const [fix] = await read();
    assert.deepEqual(
      [fix?.what, fix?.text, fix?.url],
      ['Needed a fix: totals ignore tax', 'Tax was dropped.', POSTED.html_url],
    );
  });

  it("keeps review comments, without bots, the author's replies and approval", async () => {
    const author = { user: { login: 'author' } };
    const comments = [
      comment(1, '> total\n\nThis swallows the error.', { path: 'cart.ts', line: 4 }),
      comment(2, 'It is caught above.', { ...author, in_reply_to_id: 1 }),
      comment(3, 'Not on retries.', { in_reply_to_id: 1 }),
      comment(4, 'The agent left a stub here.', author),
      comment(5, 'Consider a constant.', { user: { login: 'linter[bot]', type: 'Bot' } }),
      comment(6, 'LGTM, thanks! :+1:'),
      comment(7, 'よさそうです👍'),
      comment(8, 'LGTM, but drop the cast'),
      comment(9, '```suggestion\nlet a;\n```', { path: 'cart.ts' }),
    ];
    await fetch(page([issue(1, 'Add carts', MERGED)]), page(comments));
    assert.deepEqual(await ids(), ['review:1', 'review:3', 'review:4', 'review:8', 'review:9']);
    const [first] = await read();
    assert.deepEqual([first?.what, first?.path, first?.line], ['This swallows the error.', 'cart.ts', 4]);
  });

  it('follows pages, counts an item once, and says where it stopped', async () => {
    const pages = [1, 2, 2, 3, 4].map((number) => page([bug(number)], true));
    const { count, notice } = await fetch(...pages, page([]));
    assert.equal(count, 4);
    assert.match(notice ?? '', /Only the latest 500/);
    assert.deepEqual(
      bin
        .read('asked.txt')
        .match(/(?<=&page=)\d/g)
        ?.join(''),
      '123451',
    );
  });

  it('keeps what it has at a rate limit, and says when that ends', async () => {
    await fetch(page([bug(1)]), page([]));
    const reset = `X-Ratelimit-Reset: ${new Date(2027, 0, 4, 9, 30).getTime() / 1000}`;
    const limit = refusal(403, 'API rate limit exceeded for user ID 1.', 'X-Ratelimit-Remaining: 0', reset);
    assert.match((await fetch(page([bug(2)], true), limit)).notice ?? '', /resets at 09:30/);
    const burst = refusal(429, 'You have exceeded a secondary rate limit.', 'Retry-After: 60');
    assert.match((await fetch(burst)).notice ?? '', /resets in 60 seconds/);
    assert.deepEqual(await ids(), ['bug:1', 'bug:2']);
  });

  it('forgets what a whole fetch no longer finds', async () => {
    await fetch(page([bug(1)]), page([]));
    assert.deepEqual(await fetch(page([]), page([])), { count: 0, notice: undefined });
  });

  it('says what is missing, and loses nothing', async () => {
    await fetch(page([bug(1)]), page([]));
    await failsWith(
      fetch({ stderr: 'To get started with GitHub CLI, please run:  gh auth login\n', exitCode: 4 }),
      /not signed in/,
    );
    await failsWith(fetch(refusal(401, 'Bad credentials')), /not signed in/);
    await failsWith(
      fetch({ stderr: 'unable to expand placeholder in path: no git remotes found\n', exitCode: 1 }),
      /no remote/,
    );
    await failsWith(fetch(refusal(404, 'Not Found')), /does not show this repository/);
    await failsWith(fetch({ stderr: 'error connecting to the host\n', exitCode: 1 }), /error connecting/);
    await failsWith(fetch({ stdout: http('200 OK', [], {}) }), /other than a list/);
    assert.deepEqual(await ids(), ['bug:1']);
    process.env.PATH = scratch.root;
    await failsWith(fetch(), /Install it/);
  });

  it('stores nothing without trust or once cancelled', async () => {
    bin.write({ 'answers.json': [page([bug(1)]), page([])] });
    await failsWith(fetchReported({ ...scratch.project, trusted: false }, new AbortController().signal), /not trusted/);
    await assert.rejects(fetchReported(scratch.project, AbortSignal.abort()), { name: 'AbortError' });
    assert.deepEqual(await ids(), []);
  });
});
