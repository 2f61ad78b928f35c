// Whatever in a copy leads back to the original is turned to lead into the copy.
import { readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { entryAt, isFolder } from '../project/file-kind';
import { isInside, realPath } from '../project/paths';
import type { Move } from './copy-files';

/** Installers write absolute paths into scripts, and into what makes an install editable. */
const SCRIPT_FOLDERS = new Set(['bin', '.bin', 'Scripts']);
const NAMES_PATHS =
  /\.(?:pth|egg-link)$|^(?:_+editable_.*\.py|pyvenv\.cfg|direct_url\.json|\.modules\.yaml|\.pnpm-workspace-state.*)$/;
const LARGEST_SCRIPT = 2 ** 18;

export interface Leads {
  readonly links: string[];
  readonly texts: string[];
}

/** Reads the original, so that it can run while the copying does. Gives paths in the copy. */
export async function findLeads({ from, to }: Move, leads: Leads): Promise<void> {
  const holdsScripts = SCRIPT_FOLDERS.has(path.basename(from));
  const folders: Move[] = [];
  for (const entry of await readdir(from, { withFileTypes: true }).catch(() => [])) {
    const { name } = entry;
    if (entry.isDirectory()) folders.push({ from: from + path.sep + name, to: to + path.sep + name });
    else if (entry.isSymbolicLink()) leads.links.push(to + path.sep + name);
    else if (holdsScripts || NAMES_PATHS.test(name)) leads.texts.push(to + path.sep + name);
  }
  await Promise.all(folders.map((folder) => findLeads(folder, leads)));
}

/** `moves` say where each part of the copy came from, the innermost first. A link to anywhere else keeps its target. */
export function redirectLink(link: string, moves: readonly Move[]): void {
  const own = moves.find(({ to }) => isInside(to, link));
  if (!own || !entryAt(link)?.isSymbolicLink()) return;
  const [written, place] = [readlinkSync(link), path.relative(own.to, path.dirname(link))];
  if (!path.isAbsolute(written) && path.join(place, written).split(path.sep)[0] !== '..') return;

  const target = path.resolve(own.from, place, written);
  const [inCopy] = [target, realPath(target)].flatMap((each) =>
    moves.filter(({ from }) => isInside(from, each)).map(({ from, to }) => path.join(to, path.relative(from, each))),
  );
  const wanted = inCopy ? path.relative(path.dirname(link), inCopy) || '.' : target;
  if (wanted === written) return;
  rmSync(link);
  symlinkSync(wanted, link, isFolder(target) ? 'junction' : 'file');
}

export function redirectFile(file: string, moves: readonly Move[]): void {
  const entry = entryAt(file);
  if (!entry?.isFile() || entry.size > LARGEST_SCRIPT) return;
  const bytes = readFileSync(file);
  if (bytes.includes(0)) return;
  const redirected = redirectText(bytes.toString(), moves);
  if (redirected === bytes.toString()) return;
  // A new file, as the old one may be read-only.
  rmSync(file);
  writeFileSync(file, redirected, { mode: entry.mode });
}

/** Only whole paths count: with the project at /app, neither /app2 nor /srv/app is one. */
export function redirectText(text: string, moves: readonly Move[]): string {
  const spellings = (folder: string) => [folder, JSON.stringify(folder).slice(1, -1), pathToFileURL(folder).href];
  const targets = new Map(
    moves.flatMap(({ from, to }) =>
      spellings(from).map((spelling, index) => [spelling, spellings(to)[index]] as const),
    ),
  );
  const present = [...targets.keys()].filter((spelling) => text.includes(spelling));
  if (present.length === 0) return text;
  const choices = present.map((spelling) => spelling.replace(/[^\w/]/g, '\\$&')).join('|');
  const pattern = new RegExp(`(?<![\\w./-])(?:${choices})(?![\\w.-])`, 'g');
  return text.replace(pattern, (spelling) => targets.get(spelling) ?? spelling);
}
