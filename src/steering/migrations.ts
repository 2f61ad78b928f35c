import { globFor, treeOf } from './file-tree';
import type { Reading } from './reading';

/** Beside the migrations, these change with each new one. */
const MIGRATION_INDEX =
  /\/(?:meta\/|(?:index|mod|lib|env|__init__|migrations?)\.\w+$|README\.md$|atlas\.sum$|migration_lock\.toml$|\w+ModelSnapshot\.cs$)/;

export async function migrationFolders({ project, folder }: Reading): Promise<string[]> {
  const tree = await treeOf(project);
  const found = ['migrations/', 'Migrations/', 'db/migrate/', 'db/migration/', 'alembic/versions/', 'drizzle/'].flatMap(
    (name) => tree.endingIn(name),
  );
  const isOwn = (entry: string) =>
    entry.startsWith(folder) && !/(?:^|\/)(?:docs?|tests?|__tests__|fixtures|vendor|node_modules|\.\w+)\//.test(entry);
  // Migrations are numbered or dated, which the code that runs them is not.
  const holdsMigrations = (entry: string) =>
    tree.files.some((file) => file.startsWith(entry) && /\d/.test(file.slice(entry.length)));
  const own = found.filter((entry) => isOwn(entry) && holdsMigrations(entry));
  return own.filter((entry) => !own.some((inner) => inner !== entry && inner.startsWith(entry))).map(globFor);
}

export async function withoutIndex(globs: readonly string[], { project }: Reading): Promise<string[]> {
  const { files } = await treeOf(project);
  const indexes = globs.flatMap((glob) => {
    const base = glob.replace(/\/\*\*$/, '');
    return files.flatMap((file) => {
      const index = file.startsWith(`${base}/`) ? MIGRATION_INDEX.exec(file.slice(base.length)) : null;
      return index?.index === 0 ? [`!${globFor(base + index[0])}`] : [];
    });
  });
  return [...globs, ...new Set(indexes)];
}
