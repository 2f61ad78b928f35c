import { type Files, Scratch } from './scratch';

export const SEED = 'db/seed/rooms.sql';

export const SEED_GUARD = { kind: 'paths', paths: ['db/seed/**'], fix: 'Write a migration instead.' };

/** Fails, at its place, for each line of src/ that holds the word BUG. */
export const BUG_CHECK = { run: '! grep -rn BUG src', on: ['stop'], fix: 'Take the bug out.' };

export interface Listed {
  readonly id: string;
  readonly agents: string[];
  readonly hits: number | null;
  readonly misses: number;
  readonly problems: { message: string }[];
  readonly history: { type: string; text: string }[];
}

/** A committed repository in which `misslog init` has installed the hooks and accepted the config. */
export async function setUpRepository(config: object = {}, files: Files = {}): Promise<Scratch> {
  const scratch = Scratch.repository({
    [SEED]: 'insert into rooms values (1);\n',
    'src/app.js': 'export const app = 1;\n',
    '.misslog/config.json': { version: 1, agents: ['kiro', 'claude'], ...config },
    ...files,
  });
  await scratch.json('init', '--yes');
  return scratch.commit();
}

export async function listedItem(scratch: Scratch, id: string): Promise<Listed> {
  const item = (await scratch.json<{ items: Listed[] }>('list')).items.find((each) => each.id === id);
  if (!item) throw new Error(`"${id}" is not listed.`);
  return item;
}
