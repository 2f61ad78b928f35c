// Code that breaks a convention of the project.
import type { PastCall } from '../../replay/past-calls';
import { treeOf } from '../../steering/file-tree';
import { conventionIn, forbidText } from '../../steering/guards-for';
import { inUse, narrowed, SOURCE } from '../../steering/languages';
import { LOCK_FILES, usePackageManager } from '../../steering/package-manager';
import { ask, type Case, enforcing, guarding, type Idea, sole } from './case';
import { isDenied } from './complaint';
import { placesIn } from './places';
import { ruleFrom } from './rule-text';

const WROTE =
  /\b(?:use[ds]?|using|add(?:ed|s)?|left|leaves|wr[io]tes?|put|import(?:ed|s)?|call(?:ed|s)|sprinkled|introduced|cast|typed|littered|swallow(?:ed|s)|hard-?coded)\b|使[っい]|残し/i;
const CODE = '`([^`]+)`|((?:[\\w$]+\\.)+[\\w$]+(?:\\(\\))?|\\w+\\(\\))';
const WROTE_CODE = new RegExp(
  `^(?:${WROTE.source}) (?:an? |the |raw |bare |plain )*(?:${CODE})(?=\\W*$| (?:again|everywhere|directly|instead|rather|in|calls?)\\b)`,
  'i',
);
const WROTE_ONE_FOR_ANOTHER =
  /\b(?:instead of|rather than)\b|\b(?:convention|style|naming|deprecated|banned|forbidden)\b/i;
const PACKAGE_MANAGER =
  /\b(?:instead of|rather than|we use|should use|(?:project|repo\w*) uses|in an?) `?(pnpm|yarn|npm|bun|uv|poetry)\b/i;

export async function draftForPackageManager({ project, miss }: Case): Promise<Idea | undefined> {
  const named = miss.what.match(/(?<![\w.-])(?:p?npm|yarn|bun|pip3?|uv|poetry)(?![\w-]|\.\w)/g) ?? [];
  if (named.length === 0) return undefined;
  const { files } = await treeOf(project);
  const locked = /\b(?:install|add|used?)/i.test(miss.what)
    ? sole(files.flatMap((file) => LOCK_FILES[file] ?? []))
    : undefined;
  const wanted = PACKAGE_MANAGER.exec(miss.what)?.[1] ?? locked;
  const guard = wanted === undefined ? undefined : usePackageManager(wanted);
  const isBroken =
    guard &&
    named.some((name) => 'match' in guard.guard && new RegExp(guard.guard.match ?? '').test(`${name} install`));
  return isBroken ? guarding(guard) : undefined;
}

/** Layers are the project's to declare, so only a guard that is there can be held to them. */
export function draftForLayers({ config, miss }: Case): Idea | undefined {
  const [id, guard] = [...config.guards].find(([, { kind }]) => kind === 'layers') ?? [];
  const isSaid =
    /\bimport\w*\b.*\blayer|\blayer\w*\b.*\b(?:import|violat|boundar)|\b(?:broke|crossed|violated)\b.{0,15}\blayer/i;
  return id && guard && isSaid.test(miss.what) ? guarding(enforcing(id, guard)) : undefined;
}

export async function draftForConvention(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  const start = miss.what.search(WROTE);
  if (start < 0 || isDenied(miss.what.slice(0, start))) return undefined;
  // What should have been used is not what to forbid.
  const [written = ''] = miss.what.split(/\b(?:instead of|rather than|not)\b/i);
  const usual = await conventionIn(project, written.trim());
  if (usual) return guarding(usual);

  const tree = await treeOf(project);
  const places = placesIn(tree, written);
  const [, quoted, dotted] = WROTE_CODE.exec(miss.what.slice(start)) ?? [];
  const code = [quoted, dotted].find((text) => text !== undefined && placesIn(tree, text).length === 0);
  const text = answer ?? code?.replace(/\)$/, '');
  if (text === undefined) {
    if (!WROTE_ONE_FOR_ANOTHER.test(miss.what)) return undefined;
    const said =
      written
        .slice(start)
        .replace(WROTE, '')
        .toLowerCase()
        .match(/\w{3,}/g) ?? [];
    const options = turns
      .flat()
      .flatMap(namesAddedBy)
      .filter((name) => said.some((word) => name.toLowerCase().includes(word)));
    const question = ask(known, 'Is there a text in new code that shows this mistake?', options);
    return { question, reason: 'Its words name no text to watch for' };
  }
  const folders = places.filter((glob) => glob.endsWith('**'));
  const guard = forbidText(text, narrowed(folders, inUse(SOURCE, tree, folders)));
  const instead = /\b(?:instead of|rather than) (.+?)[.]?$/i.exec(miss.what)?.[1];
  const fix = [guard.guard.fix, instead && `Use ${instead}.`].filter(Boolean).join(' ');
  return { guards: [{ ...guard, guard: { ...guard.guard, fix } }], rule: ruleFrom(miss.what) };
}

function namesAddedBy({ effects }: PastCall): string[] {
  const namesIn = (text = '') => text.match(/[A-Za-z_$][\w$.]*\(?/g) ?? [];
  return effects.changes
    .flatMap(({ before, after, fragments }) => fragments ?? [{ before, after }])
    .flatMap(({ before, after }) => {
      const old = new Set(namesIn(before()));
      return namesIn(after()).filter((name) => !old.has(name));
    });
}
