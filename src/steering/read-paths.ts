// Files that are off limits.
import path from 'node:path';
import { pathMatcher } from '../project/globs';
import { groupBy } from '../project/group-by';
import type { Ban } from './bans';
import { maskCode } from './code-spans';
import { type DraftedGuard, fileMatching } from './drafted-guard';
import { globFor, treeOf } from './file-tree';
import { migrationFolders, withoutIndex } from './migrations';
import { LOCK_FILES } from './package-manager';
import { guardPaths, type Only } from './protect-paths';
import { globsIn, globsNamed, nameIn, type Reading } from './reading';

interface Target {
  readonly globs: readonly string[];
  readonly only: Only;
}

const BUILT = /^\/?(dist|build|out|target|node_modules|coverage|\.next|\.nuxt|\.svelte-kit|\.venv)\/?\**$/;
const TOOL_WRITTEN =
  /(?:^|\/)(?:dist|build|out|target|node_modules|vendor|coverage|gen|\.next|__snapshots__|components\/ui)\/|generated|[._](?:gen|g|pb|pb2|freezed|min)\.|[.-]lock\b|go\.sum|\.snap$/i;
const SAYS_TOOL =
  /generat|\b(?:built|build|compiled|overwritten|synced|managed|vendored|produced|derived|output|mirror\w*|cop(?:y|ies|ied))\b|自動生成/i;
const MIGRATIONS =
  /^(?:(?:the|any|an?) )?((?:(?:existing|old|older|past|previous|historical|committed|merged|shipped|shared|released|deployed|(?:already[- ])?applied) )+)?(?:(?:database|db|sql|prisma|alembic|flyway|django|drizzle|supabase) )?migrations?(?: (?:files?|scripts?|folder|directory))?(?: (?:in|under) (\S+))?( (?:that|which|once|after) (?:\w+ ){1,4}(?:applied|merged|committed|shipped|deployed|run))?$/i;

export async function readPaths(reading: Reading): Promise<DraftedGuard[]> {
  const edited = new Set(reading.bans.filter(({ verb }) => verb === 'edit').map(({ object }) => object));
  const bans = reading.bans.filter(({ verb, object }) => verb === 'edit' || (verb === 'delete' && !edited.has(object)));
  const found = await Promise.all(bans.map(async (ban) => (await migrationsIn(ban, reading)) ?? filesIn(ban, reading)));
  const targets = found.filter((target) => holdsEverywhere(target, reading));
  return [...groupBy(targets, ({ only }) => only ?? '').values()].map((group) =>
    guardPaths([...new Set(group.flatMap(({ globs }) => globs))], group[0]?.only),
  );
}

/** The front end's steering may say "do not touch `server/`", and mean only while working on the front end. */
function holdsEverywhere({ globs: [glob], only }: Target, { scope, parts, bans }: Reading): boolean {
  if (glob === undefined || only === 'by-hand' || only === 'existing') return glob !== undefined;
  const isItsOwnLabel = (part: string) => bans.some(({ object }) => part.includes(object));
  return parts.every(isItsOwnLabel) && pathMatcher(scope)(fileMatching(glob));
}

async function migrationsIn({ verb, object, byHand }: Ban, reading: Reading): Promise<Target | undefined> {
  const [isMigrations, old, place, applied] = MIGRATIONS.exec(object) ?? [];
  if (!isMigrations) return undefined;
  const isGenerated = (byHand || SAYS_TOOL.test(maskCode(reading.meant))) && !(old ?? applied);
  const folders = place ? await globsIn(place, reading) : await migrationFolders(reading);
  return {
    globs: await withoutIndex(folders, reading),
    only: verb === 'delete' ? 'deleted' : isGenerated ? 'by-hand' : 'existing',
  };
}

async function filesIn({ verb, object, byHand }: Ban, reading: Reading): Promise<Target> {
  if (verb === 'delete') return { globs: byHand ? [] : await globsIn(object, reading), only: 'deleted' };
  if (/^(?:(?:the|any|generated) )*lock ?files?$/i.test(object)) {
    const tree = await treeOf(reading.project);
    const present = Object.keys(LOCK_FILES).filter((file) => tree.endingIn(file).length > 0);
    return { globs: present.map((file) => `**/${file}`), only: 'by-hand' };
  }
  const name = nameIn(object);
  if (name === undefined) return { globs: [], only: undefined };
  if (/^\.env(?:\.local|\.production)?$/.test(name))
    return { globs: [globFor(path.posix.join(reading.folder, name))], only: undefined };
  const built = BUILT.exec(name)?.[1];
  if (built) return { globs: [await builtFolder(built, reading)], only: 'by-hand' };
  const isToolWritten = TOOL_WRITTEN.test(`${name}/`) || TOOL_WRITTEN.test(name);
  const found = await globsNamed(name, reading, isToolWritten);
  const globs = found.length === 0 && (isToolWritten || byHand) ? await notYetWritten(name, reading) : found;
  if (byHand || isToolWritten || SAYS_TOOL.test(maskCode(reading.meant))) return { globs, only: 'by-hand' };
  const sparesNew =
    (/\bexisting /i.test(object) && globs[0]?.endsWith('**') === true) || /migrations?\/\*\*$/i.test(globs[0] ?? '');
  return sparesNew ? { globs: await withoutIndex(globs, reading), only: 'existing' } : { globs, only: undefined };
}

/** A generated folder that git ignores is known by its parent. */
async function notYetWritten(name: string, reading: Reading): Promise<string[]> {
  const [, parent, own = ''] = /^([^*]+\/)([^*/]+)\/\**$/.exec(name) ?? [];
  const parents = parent ? await globsNamed(parent, reading) : [];
  return parents.map((glob) => glob.replace(/\*\*$/, () => globFor(`${own}/`)));
}

/** What is built is often not there yet. A folder of that name deeper in the tree may hold sources. */
async function builtFolder(name: string, { project, folder }: Reading): Promise<string> {
  const hasNamesake = (await treeOf(project)).endingIn(`${name}/`).length > 0;
  return folder || hasNamesake ? globFor(`${folder}/${name}/`.replace(/^\//, '')) : `**/${name}/**`;
}
