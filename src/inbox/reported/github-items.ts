// Which of GitHub's issues, pull requests and review comments report a miss.
import * as z from 'zod/mini';
import { dayOf } from '../../project/dates';
import type { Reported } from '../reported';
import { excerpt, headline, proseOf } from './excerpt';

const posted = {
  html_url: z.string(),
  body: z.nullish(z.string()),
  created_at: z.iso.datetime(),
  // Null for a deleted account.
  user: z.nullish(z.object({ login: z.string(), type: z.optional(z.string()) })),
};

/** GitHub lists pull requests among the issues. */
const issueSchema = z.object({
  ...posted,
  number: z.number(),
  title: z.string(),
  labels: z.optional(z.array(z.object({ name: z.string() }))),
  type: z.nullish(z.object({ name: z.string() })),
  state_reason: z.nullish(z.string()),
  pull_request: z.optional(z.object({ merged_at: z.nullish(z.iso.datetime()) })),
});

const commentSchema = z.object({
  ...posted,
  id: z.number(),
  pull_request_url: z.string(),
  in_reply_to_id: z.nullish(z.number()),
  path: z.optional(z.string()),
  line: z.nullish(z.number()),
});

type Issue = z.infer<typeof issueSchema>;
type Comment = z.infer<typeof commentSchema>;

const BUG_LABEL = /(?<!not[ -]a[ -])\b(?:bug|bugfix|regression|defect)\b|バグ|不具合/i;
const BUG_TITLE = /^\W*(?:bug|regression)\s*[\]:)]|^[[【](?:バグ|不具合)/i;
const FIX_TITLE = /^\W*(?:hot|bug)?fix(?:e[sd])?\b|^[[【]?(?:修正|バグ修正)|(?:を|の)修正$/i;
const PLEASANTRY =
  /\b(?:lgtm|sgtm|looks? (?:good|great|fine)(?: to me)?|ship it|approved?|(?:nice|great|good)(?: (?:work|job|catch|one))?|thanks?(?: you)?|done|fixed(?: in [\da-f]{7,})?|ok(?:ay)?|agreed?)\b|(?:良|よ)さそう(?:です)?|いいですね|ありがとう(?:ございます)?|(?:修正|対応|確認)しました|です|:[\w+]+:|@[\w-]+/gi;

export function reportsIn(listedIssues: readonly unknown[], listedComments: readonly unknown[]): Reported[] {
  const issues = listedIssues.flatMap((item) => issueSchema.safeParse(item).data ?? []);
  const comments = listedComments.flatMap((item) => commentSchema.safeParse(item).data ?? []);
  const authors = new Map(issues.map(({ number, user }) => [String(number), user?.login]));
  return [...comments.flatMap((comment) => fromComment(comment, authors)), ...issues.flatMap(fromIssue)];
}

function fromComment(comment: Comment, authors: ReadonlyMap<string, string | undefined>): Reported[] {
  const { id, user, body, path, line, html_url: url } = comment;
  const author = authors.get(comment.pull_request_url.split('/').at(-1) ?? '');
  // An author's first comment stays: people review what an agent wrote in their own name.
  const isAuthorsReply = !!comment.in_reply_to_id && (author === undefined || author === user?.login);
  if (isAuthorsReply || user?.type === 'Bot' || user?.login.endsWith('[bot]')) return [];
  const hasSuggestion = body?.includes('```suggestion');
  const words = proseOf(body ?? '') || (hasSuggestion ? `A reviewer rewrote code in ${path}` : '');
  if (!/\p{L}/u.test(words.replace(PLEASANTRY, ''))) return [];
  const [what, text, date] = [headline(words), excerpt(body ?? ''), dayOf(new Date(comment.created_at))];
  return [{ id: `review:${id}`, source: 'review', what, text, date, url, path, line: line ?? undefined }];
}

function fromIssue(issue: Issue): Reported[] {
  const source = sourceOf(issue);
  if (!source) return [];
  const { number, title, body, html_url: url } = issue;
  const what = headline(source === 'fix' ? `Needed a fix: ${title.replace(/^\w*fix(?:\(.*?\))?!?: */i, '')}` : title);
  const text = excerpt(proseOf(body ?? '') || title);
  const date = dayOf(new Date(issue.pull_request?.merged_at ?? issue.created_at));
  return [{ id: `${source}:${number}`, source, what, text, date, url }];
}

function sourceOf({ title, labels = [], type, state_reason, pull_request }: Issue): 'fix' | 'bug' | undefined {
  const isLabelled = [...labels, type].some((label) => BUG_LABEL.test(label?.name ?? ''));
  if (pull_request) {
    const isFix = (isLabelled || FIX_TITLE.test(title)) && !/^\w+\(deps(?:-dev)?\)/.test(title);
    return isFix && pull_request.merged_at ? 'fix' : undefined;
  }
  const isTurnedDown = state_reason === 'not_planned' || state_reason === 'duplicate';
  return (isLabelled || BUG_TITLE.test(title)) && !isTurnedDown ? 'bug' : undefined;
}
