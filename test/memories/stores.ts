import startSqlite from 'sql.js';
import { MemoryReader } from '../../src/memories/memory-reader';
import { type Tracked, trackMemories } from '../../src/memories/versions';
import type { Scratch } from '../support/scratch';

export const KIRO_DATABASE = '~/.kiro/memories/memories.db';
const KIRO_TABLE = `CREATE TABLE memories (id TEXT PRIMARY KEY, memory_type TEXT DEFAULT 'SEMANTIC',
  scopes TEXT DEFAULT '["Global"]', title TEXT, summary TEXT, content TEXT DEFAULT 'A fact.', why TEXT, how_to_apply TEXT,
  session_id TEXT, created_at TEXT, updated_at)`;

export async function kiroDatabase(
  rows: readonly Record<string, string | number>[],
  table = KIRO_TABLE,
): Promise<Buffer> {
  const database = new (await startSqlite()).Database();
  database.run(`${table}; BEGIN`);
  for (const row of rows) {
    const columns = Object.keys(row);
    database.run(
      `INSERT INTO memories (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
      Object.values(row),
    );
  }
  database.run('COMMIT');
  return Buffer.from(database.export());
}

export function claudeFile({ root }: Scratch, name: string): string {
  return `~/.claude/projects/${root.replace(/[^a-z\d]/gi, '-')}/memory/${name}`;
}

export function read({ project }: Scratch) {
  return new MemoryReader(project).read();
}

export async function titles(scratch: Scratch): Promise<string[]> {
  return (await read(scratch)).memories.map(({ title, scope }) => `${title}: ${scope}`).sort();
}

export async function track(scratch: Scratch): Promise<Tracked[]> {
  return trackMemories(scratch.project, await read(scratch));
}

export async function tracked(scratch: Scratch, title: string): Promise<Tracked> {
  const memory = (await track(scratch)).find((each) => each.title === title);
  if (!memory) throw new Error(`No memory is called "${title}".`);
  return memory;
}

export async function states(scratch: Scratch): Promise<string[]> {
  return (await track(scratch)).map(({ title, state }) => `${title}: ${state}`).sort();
}
