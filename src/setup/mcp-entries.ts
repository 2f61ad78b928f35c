// Our entry in an agent's list of MCP servers, in a file that may hold the user's own servers and settings too.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import type { McpConfig } from '../agents/formats/mcp-config';
import { fieldsOf } from '../agents/formats/payload';
import { MisslogError } from '../project/errors';
import { parseJsonc } from '../project/jsonc';
import { removeJson, setJson } from '../project/jsonc-edit';
import { appendLines, splitLines } from '../project/lines';
import { orNothing } from '../project/or-nothing';

export const MCP_LAUNCHER_PATH = '.misslog/mcp.sh';
export const SERVER_NAME = 'misslog';

/**
 * An entry is one program for every system, with no shell. Git is on every machine that has the repository, and it runs
 * an alias in sh, at the root, on Windows too. There is no `$` in it, which each agent would expand in its own way.
 */
const START = { command: 'git', args: ['-c', `alias.misslog-mcp=!. ./${MCP_LAUNCHER_PATH}`, 'misslog-mcp'] };

const VARIABLES = ['MISSLOG_HOME', 'MISSLOG_EMBED_MODEL', 'OLLAMA_HOST', 'LMSTUDIO_HOST', 'LM_API_TOKEN'];

const isToml = ({ file }: McpConfig) => file.endsWith('.toml');

/** Whose entry goes by our name. Throws where the text cannot be parsed. */
export function entryIn(config: McpConfig, text: string): 'ours' | 'theirs' | undefined {
  const entry = serversIn(config, text)[SERVER_NAME];
  if (entry === undefined) return undefined;
  return JSON.stringify(entry).includes(MCP_LAUNCHER_PATH) ? 'ours' : 'theirs';
}

export function withEntry(config: McpConfig, text: string): string {
  const entry = { ...START, ...config.fields?.(VARIABLES) };
  if (!isToml(config)) return setJson(text, [config.key, SERVER_NAME], entry);
  const table = stringify({ [config.key]: { [SERVER_NAME]: entry } }).trim();
  const added = appendLines(text, [...(text.trim() ? [''] : []), ...table.split('\n')]);
  if (orNothing(() => entryIn(config, added))) return added;
  throw new MisslogError(`"${config.key}" must be written as [${config.key}.NAME] tables, so that one can be added.`);
}

/** Null where nothing else was in it. */
export function withoutEntry(config: McpConfig, text: string): string | null {
  if (isToml(config)) return withoutTable(config, text);
  const rest = removeJson(text, [config.key, SERVER_NAME]);
  const tidy = new RegExp(`"${config.key}"\\s*:\\s*\\{\\s*\\}`).test(rest) ? removeJson(rest, [config.key]) : rest;
  const kept = Object.keys(serversIn(config, rest)).length === 0 ? tidy : rest;
  return /^\s*\{\s*\}\s*$/.test(kept) ? null : kept;
}

/** Takes out our table and those below it. Comments stay. */
function withoutTable(config: McpConfig, text: string): string | null {
  const header = new RegExp(`^\\s*\\[\\s*["']?${config.key}["']?\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]]`);
  const kept: string[] = [];
  let isOurs = false;
  for (const line of splitLines(text)) {
    if (/^\s*\[/.test(line)) isOurs = header.test(line);
    if (header.test(line) && kept.at(-1)?.trim() === '') kept.pop();
    if (!isOurs || /^\s*(?:#|$)/.test(line)) kept.push(line);
  }
  const rest = kept.join('');
  const others = (each: string) => {
    const servers = Object.entries(serversIn(config, each)).filter(([name]) => name !== SERVER_NAME);
    return { ...settingsIn(config, each), [config.key]: servers };
  };
  if (orNothing(() => !entryIn(config, rest) && isDeepStrictEqual(others(rest), others(text))))
    return rest.trim() ? rest : null;
  throw new MisslogError(`The server "${SERVER_NAME}" is no longer a table of its own. Take it out by hand.`);
}

function serversIn(config: McpConfig, text: string) {
  return fieldsOf(settingsIn(config, text)[config.key]);
}

function settingsIn(config: McpConfig, text: string) {
  if (isToml(config)) return fieldsOf(parse(text.replace(/^\uFEFF/, '')));
  const { value, syntaxError } = parseJsonc(text);
  if (syntaxError) throw new MisslogError(`Line ${syntaxError.line}: ${syntaxError.message}`);
  return fieldsOf(value);
}
