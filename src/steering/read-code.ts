// Conventions of the code: the known ones, and code that a sentence spells out.
import type { Ban } from './bans';
import type { Convention } from './conventions';
import type { DraftedGuard } from './drafted-guard';
import { treeOf } from './file-tree';
import { keepConvention } from './forbid-text';
import { TEST_GLOBS } from './languages';
import { conventionsSpelled } from './literal-code';
import { conventionsCalled } from './named-conventions';
import { globsIn, type Reading } from './reading';

const EVERYWHERE =
  /^(?:(?:the|any|new|committed|source|final|typescript|ts|python|rust|go) )*(?:code|codebase|files|commits|typescript|python|rust)$/i;
const PRODUCTION = /^(?:production|prod|non-test|shipped|app|application)(?: (?:code|paths|code paths))?$/i;
const NOT_SHIPPED = [...TEST_GLOBS, '**/{scripts,tools,examples,bench,benches,docs}/**', '**/*.{config,stories}.*'];

export async function readCode(reading: Reading): Promise<DraftedGuard[]> {
  const drafts = reading.bans
    .filter(({ verb }) => /^(?:use|import|create|commit|)$/.test(verb))
    .map(async (ban) => {
      const [, thing = '', place] =
        /^((?:`[^`]*`|[^`])+?)(?: for (?:logging|debugging|imports))?(?: (?:in|inside|under|within) (.+))?$/i.exec(
          ban.object,
        ) ?? [];
      const conventions = conventionsFor(thing, ban, reading);
      const scope = conventions.length > 0 ? await scopeOf(place, reading) : undefined;
      if (!scope) return [];
      const tree = await treeOf(reading.project);
      return conventions.flatMap((convention) => keepConvention(convention, tree, scope) ?? []);
    });
  return (await Promise.all(drafts)).flat();
}

function conventionsFor(thing: string, ban: Ban, { hasPreamble }: Reading): Convention[] {
  // "Directly" allows it in the one place that wraps it.
  if (ban.byHand) return [];
  const known = ban.verb === 'import' ? [] : conventionsCalled(thing);
  return known.length > 0 || hasPreamble ? known : conventionsSpelled(thing, ban);
}

/** The globs in which the rule holds. Undefined where it names a place that cannot be found. */
async function scopeOf(place: string | undefined, reading: Reading): Promise<readonly string[] | undefined> {
  const [part, another] = reading.parts.map((label) => label.replace(/^(?:in|inside|under|within) /i, ''));
  const where = place === undefined || EVERYWHERE.test(place) ? part : place;
  if (another !== undefined || (part !== undefined && where !== part)) return undefined;
  if (where === undefined) return reading.scope;
  if (PRODUCTION.test(where)) return [...reading.scope, ...NOT_SHIPPED.map((glob) => `!${glob}`)];
  const globs = await globsIn(where, reading);
  return globs.length > 0 ? globs : undefined;
}
