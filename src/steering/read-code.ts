// Conventions of the code: the known ones, and code that a sentence spells out.
import type { Ban } from './clauses';
import { type Convention, CONVENTIONS } from './conventions';
import { type DraftedGuard, slugOf } from './drafted-guard';
import { treeOf } from './file-tree';
import { escapeRegex, keepConvention, wholeWords } from './forbid-text';
import { SCRIPT, SOURCE, TEST_GLOBS } from './languages';
import { globsIn, type Reading } from './reading';

const KIND =
  '(?: (?:types?|statements?|calls?|keyword|declarations?|casts?|casting|assertions?|blocks?|clauses?|macros?|operator|function|methods|code|usage|annotations?))*';
const NAMED = CONVENTIONS.map((convention) => ({
  convention,
  pattern: new RegExp(`^(?:(?:the|an?|typescript|ts|debug|stray|leftover|new) )*(?:${convention.said})${KIND}$`, 'i'),
}));
const EVERYWHERE =
  /^(?:(?:the|any|new|committed|source|final|typescript|ts|python|rust|go) )*(?:code|codebase|files|commits|typescript|python|rust)$/i;
const PRODUCTION = /^(?:production|prod|non-test|shipped|app|application)(?: (?:code|paths|code paths))?$/i;
const NOT_SHIPPED = [...TEST_GLOBS, '**/{scripts,tools,examples,bench,benches,docs}/**', '**/*.{config,stories}.*'];
const PACKAGES =
  /^(?:moment|lodash|underscore|axios|jquery|styled-components|node-fetch|ramda|dayjs|date-fns|enzyme|redux|@[\w-]+\/[\w.-]+)$/;

export async function readCode(reading: Reading): Promise<DraftedGuard[]> {
  const drafts = reading.bans
    .filter(({ verb }) => /^(?:use|import|create|commit|)$/.test(verb))
    .map(async (ban) => {
      const [, thing = '', place] =
        /^((?:`[^`]*`|[^`])+?)(?: for (?:logging|debugging))?(?: (?:in|inside|under|within) (.+))?$/i.exec(
          ban.object,
        ) ?? [];
      const conventions = conventionsFor(thing, ban);
      const scope = conventions.length > 0 ? await scopeOf(place, reading) : undefined;
      if (!scope) return [];
      const tree = await treeOf(reading.project);
      return conventions.flatMap((convention) => keepConvention(convention, tree, scope) ?? []);
    });
  return (await Promise.all(drafts)).flat();
}

function conventionsFor(thing: string, { verb, byHand }: Ban): Convention[] {
  const bare = thing.replace(/[`"']|\((?:\.\.\.|…)?\);?/g, '');
  const known = NAMED.filter(({ pattern }) => pattern.test(bare)).map(({ convention }) => convention);
  // "Directly" allows it in the one place that wraps it.
  if (byHand) return [];
  if (known.length > 0) return verb === 'import' ? [] : known;
  const [, code, isPackage] =
    /^(?:the )?`([^`]+)`(?:( library| package| module)| calls?| function)?$/.exec(thing) ?? [];
  const name = code ?? thing.toLowerCase().replace(/\.js$/, '');
  if (
    PACKAGES.test(name) ||
    (code && /^[\w@/.-]+$/.test(code) && (isPackage ?? verb === 'import') && /^[a-z@]/.test(code))
  )
    return importsOf(name);
  if (!code || verb === 'commit' || verb === 'import') return [];
  const call = /^(\.?[A-Za-z_][\w.:]*)\((?:\.\.\.|…)?\)$/.exec(code)?.[1];
  if (!call) return [];
  const match = `${call.startsWith('.') || call.includes('.') ? '' : '(?<!\\.)'}${wholeWords(`${call}(`)}`;
  return [
    {
      name: slugOf(call),
      label: `\`${code}\``,
      said: '',
      extensions: SOURCE,
      match,
      example: `${call.replace(/^\./, 'a.')}();`,
      instead: '',
    },
  ];
}

function importsOf(name: string): Convention[] {
  const common = { name: slugOf(name), label: `\`${name}\``, said: '', instead: '' };
  const match = `\\b(?:from|import|require)[ (]+['"]${escapeRegex(name)}['"/]`;
  const script = { ...common, extensions: SCRIPT, match, example: `import a from '${name}';` };
  const python = {
    ...common,
    extensions: ['py'],
    match: `(?<=^ *)(?:from|import) ${wholeWords(name)}`,
    example: `import ${name}`,
  };
  return PACKAGES.test(name) || !/^[\w.]+$/.test(name) ? [script] : [script, python];
}

/** The globs in which the rule holds. Undefined where it names a place that cannot be found. */
export async function scopeOf(place: string | undefined, reading: Reading): Promise<readonly string[] | undefined> {
  const [part, another] = reading.parts.map((label) => label.replace(/^(?:in|inside|under|within) /i, ''));
  const where = place === undefined || EVERYWHERE.test(place) ? part : place;
  if (another !== undefined || (part !== undefined && where !== part)) return undefined;
  if (where === undefined) return reading.scope;
  if (PRODUCTION.test(where)) return [...reading.scope, ...NOT_SHIPPED.map((glob) => `!${glob}`)];
  const globs = await globsIn(where, reading);
  return globs.length > 0 ? globs : undefined;
}
