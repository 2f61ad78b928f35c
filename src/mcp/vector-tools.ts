import * as z from 'zod';
import { MisslogError } from '../project/errors';
import { orNothing } from '../project/or-nothing';
import { listed, oneLine } from '../project/wording';
import { localModel } from '../runners/servers';
import type { Scope } from '../search/entry';
import { Search } from '../search/search';
import type { Knowledge } from './knowledge';
import { resultsJson, SCOPE_HELP, SCOPES } from './memory-tools';
import { count, NO_INPUT, tool, words } from './tool';

const SCOPE_NAMES = listed(Object.keys(SCOPES), 'or');

const scope = z.string().max(200).default('all').describe(`${SCOPE_NAMES}, or several with commas. ${SCOPE_HELP}`);

const indexInput = z.object({
  scope,
  provider: words('ollama or lmstudio.').optional(),
  model: words(
    "An embedding model on the user's own server, for this connection. The user's, unless given.",
  ).optional(),
  host: words("Must be the user's own server, and so can be left out.").optional(),
  force: z.boolean().optional().describe('Embeds again what already has a vector.'),
});

export const VECTOR_TOOLS = [
  tool({
    name: 'vector-status',
    description: 'Says which embedding model is set, and how many entries have a vector. It contacts no server.',
    input: NO_INPUT,
    answer: (_input, { search }) => search.vectorStatus(),
  }),
  tool({
    name: 'vector-index',
    description:
      "Embeds lessons, briefs, memories and misses on the user's own Ollama or LM Studio. It writes only Misslog's cache.",
    input: indexInput,
    async answer(input, knowledge, signal) {
      const search = await chosenSearch(knowledge, input);
      let embedded = 0;
      for (const each of scopesIn(input.scope))
        embedded += (await search.indexVectors({ scope: each, force: input.force, signal })).embedded;
      knowledge.search = search;
      return { ...(await search.vectorStatus()), embedded };
    },
  }),
  tool({
    name: 'vector-search',
    description:
      'Searches lessons, briefs, memories and misses by meaning. Without an embedding model it goes by words, and says so.',
    input: z.object({
      query: words('What to look for.'),
      scope,
      top: count(10, 'The most results.'),
      minScore: z.number().min(0).max(1).optional().describe('The least similarity.'),
    }),
    async answer({ query, scope: within, top, minScore }, { search }, signal) {
      const options = { by: 'meaning', limit: top, minScore, masksSecrets: true, signal } as const;
      const found = [];
      for (const each of scopesIn(within)) found.push(await search.find(query, { ...options, scope: each }));
      const results = new Map(found.flatMap((each) => each.results).map((result) => [result.id, result]));
      const best = [...results.values()].sort((a, b) => b.score - a.score).slice(0, top);
      return resultsJson({ by: 'text', ...found[0], results: best });
    },
  }),
];

function scopesIn(list: string): Scope[] {
  return [...new Set(list.split(',').map((name) => name.trim() || 'all'))].map((name) => {
    if (Object.hasOwn(SCOPES, name)) return SCOPES[name as keyof typeof SCOPES];
    throw new MisslogError(`"scope" takes ${SCOPE_NAMES}, but got "${name}".`);
  });
}

/** An agent may pick a model, but only the person's own environment says where texts go. */
async function chosenSearch({ project, search }: Knowledge, input: z.output<typeof indexInput>): Promise<Search> {
  const [usualServer, usualModel] = search.model ? localModel(search.model, 'The embedding model') : [];
  const name = input.model ?? usualModel?.name;
  if (name === undefined) return search;
  const id = `${input.provider ?? usualServer?.id ?? 'ollama'}:${name}`;
  const [server, { relayedTo }] = localModel(id, '"provider" with "model"');
  if (relayedTo && id !== search.model)
    throw new MisslogError(
      `${name} runs at ${relayedTo}. Only the user can choose a model that is not on their server.`,
    );
  const chosen = id === search.model ? search : new Search(project, id);
  const destination = (await chosen.vectorStatus()).destination ?? '';
  const [, own = ''] = / at ([^\s,]+)/.exec(destination) ?? [];
  if (input.host === undefined || hostOf(input.host) === hostOf(own)) return chosen;
  throw new MisslogError(
    `Nothing was sent to ${oneLine(input.host, 200)}. Texts go only to ${destination}, which the user can change with ${server.hostVariable}.`,
  );
}

function hostOf(address: string): string | undefined {
  const host = orNothing(() => new URL(address.includes('://') ? address : `http://${address}`).host);
  return host?.replace(/^localhost(?=:|$)/, '127.0.0.1');
}
