// Files that must not appear.
import type { Ban } from './bans';
import type { DraftedGuard } from './drafted-guard';
import { narrowed } from './languages';
import { forbidNewFiles } from './protect-paths';
import { globsIn, type Reading } from './reading';

const ROOT =
  /(?: (?:in|at|to|into) (?:the )?(?:(?:project|repo|repository)(?:'s)? )?(?:root|top[- ]level)(?: (?:directory|folder|level|of the \w+))?)$/i;

export async function readStrayFiles(reading: Reading): Promise<DraftedGuard[]> {
  const strays = await Promise.all(reading.bans.map((ban) => strayFiles(ban, reading)));
  return strays.filter((globs) => globs.length > 0).map(forbidNewFiles);
}

async function strayFiles({ verb, object, byHand }: Ban, reading: Reading): Promise<string[]> {
  if (byHand || reading.parts.length > 0 || !(verb === 'create' || (verb === '' && /^new /i.test(object)))) return [];
  const [, kind = '', place] =
    /^(?:(?:any|an?|new|additional|extra|more) )*(?:(\S+) )?(?:files?|anything(?: new)?)(?: (?:in|under|to|inside) (.+))?$/i.exec(
      object.replace(ROOT, ''),
    ) ?? [undefined, 'unread'];
  const extension = /^`?markdown`?$/i.test(kind)
    ? 'md'
    : /^`?(?:\*|(?=\.(?:md|txt|sh|py|[jt]sx?)\b))\.(\w+)`?$/.exec(kind)?.[1];
  if (kind !== '' && !extension) return [];
  if (ROOT.test(object)) return reading.folder || place ? [] : extension ? [`*.${extension}`] : ['*', '!*/*'];
  const places = place ? await globsIn(place, reading) : reading.scope;
  if (place && !places[0]?.endsWith('**')) return [];
  return extension ? narrowed(places, [extension]) : place ? [...places] : [];
}
