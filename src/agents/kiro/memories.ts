// Kiro's IDE and CLI share SQLite databases: one for the machine, and one for each account that has signed in.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entriesIn, isFile } from '../../project/file-kind';
import { parseJson } from '../../project/json';
import { listed } from '../../project/wording';
import { settingsIn } from '../formats/hook-conditions';
import { fileStore, type Memories, type MemoryEntry, titleOf } from '../formats/memories';
import { type Fields, fieldsOf, nameOf } from '../formats/payload';
import { repositoryScope } from './memories-scope';

const DATABASE = 'memories/memories.db';
const NEEDED = ['id', 'scopes', 'title', 'content'];
const FIELDS = ['title', 'summary', 'content', 'why', 'how_to_apply'];

export const kiroMemories: Memories = {
  async stores(place) {
    const identities = path.join(place.home, 'identities');
    const accounts = entriesIn(identities).flatMap((entry) =>
      entry.isFile() ? [] : path.join(identities, entry.name),
    );
    const files = [place.home, ...accounts].map((folder) => path.join(folder, DATABASE));
    // Asking for the remote starts git, which those who have no database are spared.
    const ours = files.some(isFile) ? repositoryScope(await place.origin()) : undefined;
    return files.map((file) => ({
      ...fileStore(file, () => readMemories(file, ours), ours),
      companions: [`${file}-wal`],
    }));
  },

  async whyNone(place) {
    const settings = settingsIn(settingsFile(place.home));
    const mode = nameOf(settings['memory.mode'], fieldsOf(settings.memory).mode);
    const isOff = mode !== undefined && mode !== 'read_write';
    const origin = await place.origin();
    const reasons = [
      isOff && `Memory is off in Kiro's CLI: memory.mode is "${mode}" in its cli.json, and only "read_write" saves.`,
      !origin && 'There is no git remote named "origin", and Kiro needs one to keep memories for a repository.',
      origin &&
        !repositoryScope(origin) &&
        'Kiro keeps memories for a repository only where its git remote "origin" is on GitHub, GitLab or Bitbucket.',
    ].filter(Boolean);
    if (reasons.length > 0) return reasons.join(' ');
    return mode
      ? undefined
      : 'Kiro has no memories of this repository. Memory may be off: its IDE and its CLI each have a switch.';
  },

  alsoWatch: ({ home, gitDir }) => [
    settingsFile(home),
    path.join(home, 'identities'),
    ...(gitDir ? [path.join(gitDir, 'config')] : []),
  ],
};

function settingsFile(home: string): string {
  return path.join(home, 'settings', 'cli.json');
}

async function readMemories(file: string, ours: string | undefined): Promise<MemoryEntry[]> {
  const { readDatabase } = await import('../formats/sqlite');
  return readDatabase(file, (query) => {
    const columns = query('PRAGMA table_xinfo(memories)').map(({ name }) => String(name).toLowerCase());
    const missing = NEEDED.filter((name) => !columns.includes(name));
    if (missing.length === 0) return query('SELECT * FROM memories').map((row) => entryOf(row, ours));
    const lack = columns.length > 0 ? `its "memories" table lacks ${listed(missing)}` : 'it has no "memories" table';
    throw new MisslogError(`${file} has a schema that Misslog does not know: ${lack}. A newer Misslog may read it.`);
  });
}

function entryOf(row: Fields, ours: string | undefined): MemoryEntry {
  const text = (column: string) => textIn(row[column]).trim();
  const scopes = [parseJson(text('scopes')) ?? text('scopes')].flat().map((scope) => textIn(scope).toLowerCase());
  const title = titleOf(text('title') || text('summary') || text('content') || text('id'));
  const section = (heading: string, column: string) => text(column) && `## ${heading}\n\n${text(column)}`;
  const summary = text('summary') === text('content') ? '' : text('summary');
  const parts = [
    `# ${title}`,
    summary,
    text('content'),
    section('Why', 'why'),
    section('How to apply', 'how_to_apply'),
  ];
  return {
    key: text('id'),
    title,
    content: `${parts.filter(Boolean).join('\n\n')}\n`,
    fields: Object.fromEntries(FIELDS.filter((column) => column in row).map((column) => [column, text(column)])),
    type: text('memory_type').toLowerCase().replaceAll('_', ' ') || 'note',
    scope: scopes.includes('global') ? 'global' : ours && scopes.includes(ours) ? 'repository' : 'elsewhere',
    updatedAt: timeOf(text('updated_at') || text('created_at')),
    session: nameOf(row.session_id),
  };
}

/** A column may hold any type, whatever it was declared as. */
function textIn(value: unknown): string {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** ISO 8601, SQLite's own form, which is in UTC, or a count of seconds or any thousandth of them. */
function timeOf(text: string): number | undefined {
  if (!/^\d{1,20}(?:\.\d+)?$/.test(text))
    return Date.parse(text.replace(/^(\S+)[ T]([\d:.]+)$/, '$1T$2Z')) || undefined;
  let milliseconds = Number(text) * 1000;
  while (milliseconds > 1e14) milliseconds /= 1000;
  return Math.round(milliseconds) || undefined;
}
