// Code that breaks a convention of the project.
import type { PastCall } from '../../replay/past-calls';
import { maskCode } from '../../steering/code-spans';
import { treeOf } from '../../steering/file-tree';
import { conventionIn, forbidText, wholeWords } from '../../steering/forbid-text';
import { inUse, narrowed, SOURCE } from '../../steering/languages';
import { LOCK_FILES, usePackageManager } from '../../steering/package-manager';
import { hasException } from '../../steering/qualifiers';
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
const WE_USE = /(?:[,;]|,? (?:but|when|where|although|though)) (?:we (?:use|prefer)|this (?:repo|project) uses) /i;
const MANAGER = /(?<![\w.-])(?:p?npm|yarn|bun|pip3?|uv|poetry)(?![\w-]|\.\w)/g;
const SOMEWHERE = /\b(?:in|inside|under) (?!(?:the |new |production |our )*(?:code|codebase|source|diff|PR)\b)/i;

export async function draftForPackageManager({ project, miss }: Case): Promise<Idea | undefined> {
  const mentions = [...miss.what.matchAll(MANAGER)];
  const isUsed = ({ index }: RegExpExecArray) => {
    const before = miss.what.slice(0, index);
    return (
      /(?:^|\b(?:used?|using|ran|runs?|with|via) )`?$/i.test(before) &&
      !isDenied(before) &&
      !/\b(?:we|should) use `?$/i.test(before)
    );
  };
  const named = mentions.filter(isUsed).map(([name]) => name);
  if (named.length === 0) return undefined;
  const others = [...new Set(mentions.map(([name]) => name))].filter((name) => !named.includes(name));
  // The words win over the lock file, which may be the very one that the agent left behind.
  const wanted = sole(
    others.length > 0 ? others : (await treeOf(project)).files.flatMap((file) => LOCK_FILES[file] ?? []),
  );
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
  const what = miss.what.replace(WE_USE, ' instead of ');
  const start = what.search(WROTE);
  if (start < 0 || isDenied(what.slice(0, start))) return undefined;
  // What should have been used is not what to forbid.
  const [written = ''] = what.split(/\b(?:instead of|rather than|not)\b/i);
  const tree = await treeOf(project);
  const places = placesIn(tree, written);
  const folders = places.filter((glob) => glob.endsWith('**'));
  const isLimited = hasException(known.direction ?? '') || (places.length === 0 && SOMEWHERE.test(maskCode(written)));
  if (isLimited) return undefined;
  const usual = await conventionIn(project, written.trim(), folders);
  if (usual) return guarding(usual);

  const [, quoted, dotted] = WROTE_CODE.exec(what.slice(start)) ?? [];
  const code = [quoted, dotted].find(
    (text) => text !== undefined && placesIn(tree, text).length === 0 && !SOURCE.includes(text.split('.').at(-1) ?? ''),
  );
  const text = answer ?? code?.replace(/\)$/, '');
  if (text === undefined) {
    // Where a file was put shows in no text.
    if (
      !WROTE_ONE_FOR_ANOTHER.test(miss.what) ||
      /\b(?:to|in|into|under) \S*\/\S* (?:instead of|rather than) (?:using |in )?\S*[/_]/.test(what)
    )
      return undefined;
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
  const sources = narrowed(folders, inUse(SOURCE, tree, folders));
  const guard = forbidText(
    text,
    [sources, folders].find((globs) => globs.length > 0),
  );
  const instead = /\b(?:instead of|rather than) (.+?)[.]?$/i.exec(what)?.[1];
  if (new RegExp(wholeWords(text)).test(instead ?? ''))
    return { reason: 'The text to forbid is part of the one to use' };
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
