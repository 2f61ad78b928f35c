import { MisslogError } from '../project/errors';
import { listed, oneLine } from '../project/wording';
import { localModel } from '../runners/servers';
import { type Scope, SCOPES } from '../search/entry';
import { MODEL_VARIABLE, Search } from '../search/search';
import { wholeNumber } from './arguments';
import { command } from './command';
import { toned } from './lines';

const SCOPE_NAMES = listed(Object.keys(SCOPES), 'or');

export const searchCommand = command({
  usage: 'search <query...>',
  summary: 'search the memories, lessons, briefs and misses',
  options: {
    '--scope <scope>': SCOPE_NAMES,
    '--limit <count>': 'how many to show (default: 20)',
    '--model <model>': `search by meaning with ollama:NAME or lmstudio:NAME (default: $${MODEL_VARIABLE})`,
    '--text': 'search by text although a model is set',
  },
  example: 'misslog memory search flaky time zone',

  async run({ project, terminal, args, options, signal }) {
    const { scope = 'all', model, text } = options;
    if (!Object.hasOwn(SCOPES, scope)) throw new MisslogError(`--scope must be ${SCOPE_NAMES}, but it is "${scope}".`);
    const limit = wholeNumber('--limit', options.limit) ?? 20;
    if (model !== undefined) localModel(model, '--model');
    const wanted = { scope: scope as Scope, limit, by: text ? ('text' as const) : undefined, signal };
    const { results, by, note } = await terminal.withProgress('Embedding', (onProgress) =>
      new Search(project, model).find(args.join(' '), { ...wanted, onProgress, masksSecrets: true, isOnlyQuery: true }),
    );
    const lines = results.flatMap(({ id, kind, agent, title, snippet, path, line }) => [
      toned('bold', oneLine(title, 120)),
      toned('dim', `  ${[id, agent ?? kind, path && (line ? `${path}:${line}` : path)].filter(Boolean).join('  ')}`),
      ...(snippet ? [`  ${snippet}`] : []),
    ]);
    return {
      json: { memories: results, by, note: note ?? null },
      lines: [...(note ? [toned('yellow', note)] : []), ...(lines.length > 0 ? lines : ['Nothing was found.'])],
    };
  },
});
