import { posix } from 'node:path';
import * as z from 'zod';
import { didYouMean } from '../impact/closest';
import { MisslogError } from '../project/errors';
import { oneLine } from '../project/wording';
import { type Entry, inScope } from '../search/entry';
import type { Found } from '../search/search';
import { count, tool, words } from './tool';

/** harness-kit's names, and ours for them. */
export const SCOPES = {
  all: 'all',
  memory: 'memories',
  lessons: 'lessons',
  briefs: 'briefs',
  misses: 'misses',
} as const;

export const SCOPE_HELP = '"memory" is lessons, briefs and the agents\' own memories. "all" adds the logged misses.';

const scope = z
  .enum(Object.keys(SCOPES) as (keyof typeof SCOPES)[])
  .default('all')
  .describe(SCOPE_HELP);

function nameOf({ id, kind, path = '' }: Entry): string {
  return kind === 'lesson' || kind === 'brief' ? posix.basename(path).replace(/\.md$/i, '') : id;
}

function headingOf(entry: Entry) {
  const { kind, agent, title, path } = entry;
  return { name: nameOf(entry), kind, agent: agent ?? undefined, summary: title, path };
}

export function resultsJson({ results, ...how }: Found): object {
  return { ...how, results: results.map((each) => ({ ...headingOf(each), score: each.score, snippet: each.snippet })) };
}

export const MEMORY_TOOLS = [
  tool({
    name: 'memory-list',
    description: "Lists the committed lessons and architecture briefs, the agents' memories, and the logged misses.",
    input: z.object({ scope }),
    async answer(input, knowledge) {
      const statuses = new Map(knowledge.lessons().map(({ path, status }) => [path, status]));
      const entries = (await knowledge.search.entries()).filter(inScope(SCOPES[input.scope]));
      const isCommitted = ({ path = '' }: Entry) => Number(statuses.has(path));
      return {
        total: entries.length,
        entries: entries
          .toSorted((a, b) => isCommitted(b) - isCommitted(a))
          .map((entry) => ({ ...headingOf(entry), status: statuses.get(entry.path ?? '') })),
      };
    },
  }),
  tool({
    name: 'memory-read',
    description: 'Gives the text of one lesson, brief, memory or miss.',
    input: z.object({ name: words('A name or a path from memory-list.'), scope }),
    // The name is only compared with those that are listed, and never made into a path.
    async answer({ name, scope: within }, { search }) {
      const entries = (await search.entries()).filter(inScope(SCOPES[within]));
      const [entry, ...others] = entries.filter((each) => {
        const own = nameOf(each);
        return [own, `${own}.md`, own.replace(/\.lesson$/, ''), each.id, each.kind !== 'miss' && each.path].includes(
          name,
        );
      });
      if (!entry) {
        const hint = didYouMean(name, entries.map(nameOf)) || ' memory-list gives the names.';
        throw new MisslogError(`Nothing in the scope "${within}" is called "${oneLine(name, 200)}".${hint}`);
      }
      const sameName = others.length > 0 ? others.map(({ path }) => path) : undefined;
      return { ...headingOf(entry), sameName, content: entry.content };
    },
  }),
  tool({
    name: 'memory-search',
    description: 'Searches lessons, briefs, memories and misses by their words, the best match first.',
    input: z.object({ query: words('Words to look for.'), scope, limit: count(20, 'The most results.') }),
    async answer({ query, scope: within, limit }, { search }) {
      return resultsJson(await search.find(query, { scope: SCOPES[within], limit, by: 'text', masksSecrets: true }));
    },
  }),
];
