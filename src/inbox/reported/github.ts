import path from 'node:path';
import * as z from 'zod/mini';
import { MisslogError } from '../../project/errors';
import { type Project, requireRepository, requireTrust } from '../../project/project';
import { StoredFormat } from '../../project/stored';
import type { Reported } from '../reported';
import { fetchPage, PAGE_SIZE, RateLimit } from './gh';
import { reportsIn } from './github-items';

const MAX_PAGES = 5;
const ISSUES = 'issues?state=all&sort=updated&direction=desc';
const COMMENTS = 'pulls/comments?sort=created&direction=desc';

const stored = new StoredFormat<{ reported: Reported[] }>(
  1,
  z.object({
    reported: z.array(
      z.object({
        id: z.string(),
        source: z.enum(['review', 'fix', 'bug']),
        what: z.string(),
        text: z.string(),
        date: z.optional(z.string()),
        url: z.optional(z.string()),
        path: z.optional(z.string()),
        line: z.optional(z.number()),
      }),
    ),
  }),
);

const fileOf = (project: Project) => path.join(project.cloneState, 'inbox', 'github.json');

export function readFetched(project: Project): Reported[] {
  return stored.read(fileOf(project))?.reported ?? [];
}

/** The one use of the network, and only for a person who asks. `count` is all that is now stored from GitHub. */
export async function fetchReported(
  project: Project,
  signal: AbortSignal,
): Promise<{ count: number; notice?: string }> {
  requireTrust(project);
  requireRepository(project, 'Reading from GitHub');
  const issues: unknown[] = [];
  const comments: unknown[] = [];
  let notice: string | undefined;
  let earlier: Reported[] = [];
  try {
    const hasMore = [
      await collect(project, ISSUES, issues, signal),
      await collect(project, COMMENTS, comments, signal),
    ];
    if (hasMore.includes(true)) {
      notice = `Only the latest ${MAX_PAGES * PAGE_SIZE} issues and pull requests, and as many review comments, were read.`;
    }
  } catch (error) {
    const isPartial = error instanceof RateLimit || (error instanceof MisslogError && issues.length > 0);
    if (!isPartial) throw error;
    notice = `${error.message} What was read until then is kept.`;
    earlier = readFetched(project);
  }
  // An item can be on two pages, when another is added between the calls.
  const reported = [...new Map([...earlier, ...reportsIn(issues, comments)].map((each) => [each.id, each])).values()];
  await stored.write(fileOf(project), { reported });
  return { count: reported.length, notice };
}

/** Adds page after page, so that a failure loses none. Tells whether the list goes on. */
async function collect(project: Project, list: string, items: unknown[], signal: AbortSignal): Promise<boolean> {
  for (let number = 1; number <= MAX_PAGES; number++) {
    const page = await fetchPage(project, list, number, signal);
    items.push(...page.items);
    if (!page.hasNext) return false;
  }
  return true;
}
