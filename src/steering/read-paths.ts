// Files that are off limits, and files that must not appear.
import { groupBy } from '../project/group-by';
import type { Ban } from './clauses';
import { maskCode } from './code-spans';
import type { DraftedGuard } from './drafted-guard';
import { globFor, treeOf } from './file-tree';
import { narrowed } from './languages';
import { LOCK_FILES } from './package-manager';
import { forbidNewFiles, guardPaths, type Only } from './protect-paths';
import { globsIn, globsNamed, nameIn, type Reading } from './reading';

interface Target {
  readonly globs: readonly string[];
  readonly only: Only;
}

const BUILT = /^\/?(?:dist|build|out|target|node_modules|coverage|\.next|\.nuxt|\.svelte-kit|\.venv)\/?\**$/;
const TOOL_WRITTEN =
  /(?:^|\/)(?:dist|build|out|target|node_modules|vendor|coverage|gen|\.next|__snapshots__|components\/ui)\/|generated|[._](?:gen|g|pb|pb2|freezed|min)\.|[.-]lock\b|go\.sum|\.snap$/i;
const SAYS_TOOL =
  /generat|\b(?:built|build|compiled|overwritten|synced|managed|vendored|produced|derived|output|mirror\w*|cop(?:y|ies|ied))\b|自動生成/i;
const MIGRATIONS =
  /^(?:(?:the|any|an?) )?((?:existing|old|older|past|previous|historical|committed|merged|shipped|released|deployed|(?:already[- ])?applied) )?(?:(?:database|db|sql|prisma|alembic|flyway|django|drizzle|supabase) )?migrations?(?: (?:files?|scripts?|folder|directory))?(?: (?:in|under) (\S+))?( (?:that|which|once|after) (?:\w+ ){1,4}(?:applied|merged|committed|shipped|deployed|run))?$/i;
/** Beside the migrations, these change with each new one. */
const MIGRATION_INDEX =
  /\/(?:meta\/|(?:index|mod|lib|env|__init__|migrations?)\.\w+$|README\.md$|atlas\.sum$|migration_lock\.toml$|\w+ModelSnapshot\.cs$)/;
const ROOT =
  /(?: (?:in|at|to|into) (?:the )?(?:(?:project|repo|repository)(?:'s)? )?(?:root|top[- ]level)(?: (?:directory|folder|level|of the \w+))?)$/i;

export async function readPaths(reading: Reading): Promise<DraftedGuard[]> {
  const edited = new Set(reading.bans.filter(({ verb }) => verb === 'edit').map(({ object }) => object));
  const bans = reading.bans.filter(({ verb, object }) => verb === 'edit' || (verb === 'delete' && !edited.has(object)));
  const targets = (await Promise.all(bans.map((ban) => targetOf(ban, reading)))).filter(
    ({ globs }) => globs.length > 0,
  );
  const protecting = [...groupBy(targets, ({ only }) => only ?? '').values()].map((group) =>
    guardPaths([...new Set(group.flatMap(({ globs }) => globs))], group[0]?.only),
  );
  const strays = await Promise.all(reading.bans.map((ban) => strayFiles(ban, reading)));
  return [...protecting, ...strays.filter((globs) => globs.length > 0).map(forbidNewFiles)];
}

async function targetOf({ verb, object, byHand }: Ban, reading: Reading): Promise<Target> {
  const name = nameIn(object);
  if (verb === 'delete' && !MIGRATIONS.test(object))
    return { globs: byHand ? [] : await globsIn(object, reading), only: 'deleted' };
  const saysTool = SAYS_TOOL.test(maskCode(reading.meant));
  const [isMigrations, old, place, applied] = MIGRATIONS.exec(object) ?? [];
  if (isMigrations) {
    const only = verb === 'delete' ? 'deleted' : (byHand || saysTool) && !(old ?? applied) ? 'by-hand' : 'existing';
    return {
      globs: await withoutIndex(place ? await globsIn(place, reading) : await migrationFolders(reading), reading),
      only,
    };
  }
  if (/^(?:(?:the|any|generated) )*lock ?files?$/i.test(object)) {
    const globs = await Promise.all(Object.keys(LOCK_FILES).map((file) => globsNamed(`**/${file}`, reading)));
    return { globs: globs.flat(), only: 'by-hand' };
  }
  if (name === undefined) return { globs: [], only: undefined };
  const isToolWritten = TOOL_WRITTEN.test(`${name}/`) || TOOL_WRITTEN.test(name);
  const found = await globsNamed(name, reading, isToolWritten);
  // What is built is often not there yet.
  const globs =
    found.length === 0 && BUILT.test(name)
      ? [`${reading.folder ? globFor(`${reading.folder}/`) : '**'}/${/[\w.-]+/.exec(name)?.[0]}/**`]
      : found;
  if (
    !byHand &&
    !saysTool &&
    /^existing |\bexisting files|migrations?\/\**$/i.test(`${object.replace(/^(?:the|any) /, '')} ${globs[0]}`)
  ) {
    return { globs: await withoutIndex(globs, reading), only: 'existing' };
  }
  return { globs, only: byHand || saysTool || isToolWritten ? 'by-hand' : undefined };
}

async function migrationFolders({ project, folder }: Reading): Promise<string[]> {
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

async function withoutIndex(globs: readonly string[], { project }: Reading): Promise<string[]> {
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

async function strayFiles({ verb, object, byHand }: Ban, reading: Reading): Promise<string[]> {
  if (byHand || reading.parts.length > 0 || !(verb === 'create' || (verb === '' && /^new /i.test(object)))) return [];
  const [, kind = '', place] =
    /^(?:(?:any|an?|new|additional|extra|more) )*(?:(\S+) )?(?:files?|anything(?: new)?)(?: (?:in|under|to|inside) (.+))?$/i.exec(
      object.replace(ROOT, ''),
    ) ?? [undefined, 'unread'];
  const extension = /^`?markdown`?$/i.test(kind) ? 'md' : /^`?\*?\.(\w+)`?$/.exec(kind)?.[1];
  if (kind !== '' && !extension) return [];
  if (ROOT.test(object)) return reading.folder || place ? [] : extension ? [`*.${extension}`] : ['*', '!*/*'];
  const places = place ? await globsIn(place, reading) : reading.scope;
  if (place && places.length === 0) return [];
  return extension ? narrowed(places, [extension]) : place ? [...places] : [];
}
