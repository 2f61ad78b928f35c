// Keeps the straight way through a session: nothing that was taken back, and nothing twice.
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isInside } from '../project/paths';
import { type CommandDeed, type Deed, type FileDeed, isOnFile } from './deed';

const INSTALLS = /^(?:install|i|add|get)$/;
const UNINSTALLS = /^(?:uninstall|remove|rm|un)$/;
const CHECKS =
  /^(?:test|tests|pytest|jest|vitest|mocha|rspec|lint|eslint|tsc|mypy|check|vet|clippy|compile|format|fmt)$/;
const MESSAGE_FLAG = /^(?:-a?m|--(?:message|reason|body|title|notes))(?:=|$)/;

export function withoutDeadEnds(deeds: readonly Deed[], root: string): Deed[] {
  const kept = new Set<Deed>();
  const drop = (isDead: (deed: Deed) => boolean) => [...kept].filter(isDead).filter((deed) => kept.delete(deed)).length;
  const scratchFiles = new Set<string>();
  const firstOnFile = new Map<string, FileDeed>();
  const bySwap = new Map<string, Deed>();
  const committed = new Set<Deed>();
  const dropFiles = (place: string) => drop((deed) => isUncommitted(deed) && isAtOrUnder(place, deed.path));
  const isUncommitted = (deed: Deed): deed is Deed & FileDeed => isOnFile(deed) && !committed.has(deed);
  let stashed: Deed[] = [];

  for (const deed of deeds) {
    if (isOnFile(deed)) {
      const made = deed.kind === 'delete' ? [...firstOnFile.values()].filter((each) => isMadeIn(deed.path, each)) : [];
      const reversed = deed.swap && bySwap.get([deed.path, deed.swap[1], deed.swap[0]].join('\0'));
      if (!firstOnFile.has(deed.path)) firstOnFile.set(deed.path, deed);
      if (deed.kind === 'delete') dropFiles(deed.path);
      for (const each of made) scratchFiles.add(each.path);
      if (!isInside(root, deed.path)) scratchFiles.add(deed.path);
      else if (made.length === 0 && !(reversed && kept.delete(reversed))) {
        kept.add(deed);
        scratchFiles.delete(deed.path);
        if (deed.swap) bySwap.set([deed.path, ...deed.swap].join('\0'), deed);
      }
    } else if (deed.kind !== 'run') kept.add(deed);
    else if (deed.words[0] === 'git' && deed.words[1] === 'stash') {
      const isBack = /^(?:pop|apply)$/.test(deed.words[2] ?? '');
      if (isBack) stashed = [];
      else if (deed.words[2] !== 'drop') stashed = [...kept].filter(isUncommitted);
    } else {
      if (deed.words[0] === 'git' && deed.words[1] === 'commit') for (const each of kept) committed.add(each);
      const restored = restoredBy(deed, root, firstOnFile);
      for (const place of restored) dropFiles(place);
      const uninstalls = UNINSTALLS.test(deed.words[1] ?? '') && drop((earlier) => isUninstalledBy(deed, earlier)) > 0;
      if (restored.length === 0 && !uninstalls) kept.add(deed);
    }
  }
  for (const deed of stashed) kept.delete(deed);
  drop((deed) => deed.kind === 'run' && namesScratch(deed, root, scratchFiles));
  return withoutRepeats([...kept]);
}

function isMadeIn(place: string, { kind, path: file }: FileDeed): boolean {
  return (kind === 'create' || kind === 'write') && isAtOrUnder(place, file);
}

/** Each deletion is held against every file so far. These paths are resolved already, so their starts tell. */
function isAtOrUnder(place: string, file: string): boolean {
  return file.startsWith(place) && (file.length === place.length || file[place.length] === path.sep);
}

/** The files and folders that a git command puts back as they were. */
function restoredBy({ words, cwd }: CommandDeed, root: string, touched: ReadonlyMap<string, unknown>): string[] {
  const [program, verb, ...rest] = words;
  if (program !== 'git') return [];
  if (verb === 'reset') return rest.includes('--hard') && touched.size > 0 ? [root] : [];
  if ((verb !== 'restore' && verb !== 'checkout') || rest.includes('--staged') || rest.includes('-b')) return [];
  return rest
    .map((word) => path.resolve(cwd, word))
    .filter((place) => [...touched.keys()].some((file) => isAtOrUnder(place, file)));
}

function isUninstalledBy({ words: [program, , ...removed] }: CommandDeed, earlier: Deed): boolean {
  if (earlier.kind !== 'run') return false;
  const [installer, action = '', ...rest] = earlier.words;
  const names = rest.filter((word) => !word.startsWith('-')).map((word) => word.replace(/(?<=.)[@=<>].*/, ''));
  return (
    installer === program && INSTALLS.test(action) && names.length > 0 && names.every((name) => removed.includes(name))
  );
}

/** A command that works on a throwaway file was a probe. */
function namesScratch({ words, cwd, script }: CommandDeed, root: string, scratchFiles: ReadonlySet<string>): boolean {
  const isTemporary = (file: string) =>
    !isInside(root, file) && ['/tmp', tmpdir()].some((each) => isInside(each, file));
  const files = [script.split(' ', 1)[0] ?? '', ...words.slice(1)].map((word) => path.resolve(cwd, word));
  return isTemporary(cwd) || files.some((file) => scratchFiles.has(file) || isTemporary(file));
}

/** A file stands where it was first changed, and a command where it last ran, after all that it has to follow. */
function withoutRepeats(deeds: readonly Deed[]): Deed[] {
  const chosen = new Map<string, Deed>();
  let commits = 0;
  for (const deed of deeds) {
    const isGit = deed.kind === 'run' && deed.words[0] === 'git';
    // Each commit has its own staging before it.
    const round = isGit && /^(?:add|commit)$/.test(deed.words[1] ?? '') ? commits : '';
    if (isGit && deed.words[1] === 'commit') commits++;
    const key = isOnFile(deed)
      ? deed.path
      : deed.kind === 'tool'
        ? deed.name
        : [round, deed.cwd, ...formOf(deed)].join('\0');
    const earlier = chosen.get(key);
    if (earlier && isOnFile(earlier) && earlier.kind !== 'delete') continue;
    chosen.delete(key);
    // Of a check on everything and then on one file, the first is the one to keep.
    const wasWider = !isGit && earlier?.kind === 'run' && deed.kind === 'run' && isStartOf(earlier.words, deed.words);
    chosen.set(key, wasWider ? { ...earlier, turn: deed.turn } : deed);
  }
  return [...chosen.values()];
}

/** What stays the same when a command is given again for other files, another number or with another message. */
function formOf({ words }: CommandDeed): string[] {
  if (words[0] === 'git' && /^(?:add|push)$/.test(words[1] ?? '')) return words.slice(0, 2);
  const check = words.slice(0, 3).findIndex((word) => CHECKS.test(word));
  if (check >= 0 && !/^(?:make|just)$/.test(words[0] ?? '')) return words.slice(0, check + 1);
  const message = words.findIndex((word) => MESSAGE_FLAG.test(word));
  return words.slice(0, message < 0 ? undefined : message).map((word) => word.replace(/(?<=[.#-]|^)\d+$/, '0'));
}

function isStartOf(start: readonly string[], words: readonly string[]): boolean {
  return start.length <= words.length && start.every((word, index) => word === words[index]);
}
