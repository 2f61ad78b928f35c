import startSqlite from 'sql.js';
import { messageOf, MisslogError } from '../../project/errors';
import type { Fields } from './payload';
import { snapshotOf } from './sqlite-snapshot';

export type Query = (sql: string) => Fields[];

/** Runs queries on a copy of a database in memory. Nothing on disk is created, changed or locked. */
export async function readDatabase<Result>(file: string, use: (query: Query) => Result): Promise<Result> {
  try {
    const [{ Database }, snapshot] = await Promise.all([startSqlite(), snapshotOf(file)]);
    const database = new Database(snapshot);
    try {
      return use((sql) =>
        database
          .exec(sql)
          .flatMap(({ columns, values }) =>
            values.map((row) => Object.fromEntries(columns.map((name, at) => [name.toLowerCase(), row[at]]))),
          ),
      );
    } finally {
      database.close();
    }
  } catch (error) {
    throw error instanceof MisslogError ? error : new MisslogError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}
