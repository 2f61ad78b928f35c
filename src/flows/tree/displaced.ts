// The person's work that the agent overwrote, and the way back for all of it, which the person has to ask for.
import { statSync } from 'node:fs';
import path from 'node:path';
import { textOnDisk } from '../../effects/file-text';
import { entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import { ownPath } from '../../project/paths';
import { type FileEdit, planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { decode, encodeLike, readBytes } from '../../project/text-file';
import { GONE } from '../../project/tree-schema';
import type { Displaced } from '../runs/run';
import type { Kept } from './kept-files';
import { carriedOver, isUndone, sharedBase } from './line-changes';
import { isTrusted } from './trusted-files';
import type { TreeHistory } from './tree-history';

export interface Loss extends Displaced {
  readonly kept: Kept;
  /** What the person's work was a change of. */
  readonly base: string;
}

/** The latest such version of each file. */
export async function findDisplaced(project: Project, history: TreeHistory): Promise<Loss[]> {
  const rewritten = [...history.kept.versions].filter(([, versions]) => versions.length > 1).map(([file]) => file);
  await history.loadCommitted(rewritten);
  return rewritten.flatMap((file) => {
    const losses = lossesIn(project, history, file);
    return losses.findLast(({ isSure }) => isSure) ?? losses.at(-1) ?? [];
  });
}

/** Oldest first. The history's `loadCommitted` comes first. */
export function lossesIn(project: Project, history: TreeHistory, file: string): Loss[] {
  const versions = history.kept.versions.get(file) ?? [];
  const isGone = versions.at(-1)?.stamp === GONE;
  // Builds rewrite ignored files all the time.
  if (Object.hasOwn(history.start.tree.ignored, file) && !isGone && !/(?:^|\/)\./.test(file)) return [];
  const now = isGone ? '' : plainText(project, file);
  const committed = history.committedText(file)?.() ?? '';
  return versions.flatMap((kept, index): Loss[] => {
    const [next, isSure] = [versions[index + 1], !history.mayBeAgents(kept)];
    if (!kept.copy || kept.isPutBack || !next || !history.mayBeAgents(next)) return [];
    // What stood when a call ended is the agent's to rewrite. A checkout or a clean may take anybody's work.
    const isRevised = history.callDuring(kept) !== history.callDuring(next) && now !== committed;
    if (!isSure && (isRevised || isTrusted(file))) return [];
    const agents = versions.slice(0, index).findLast((each) => history.mayBeAgents(each) && history.textOf(each)?.());
    const base = (isSure && agents ? history.textOf(agents)?.() : undefined) ?? committed;
    const text = history.textOf(kept)?.();
    const isLost = text === undefined || now === undefined ? !history.kept.isAsCopied(kept) : isUndone(base, text, now);
    return isLost ? [{ path: file, copy: kept.copy, isSure, kept, base }] : [];
  });
}

/** The agent's changes stay where they do not overlap. What is no text, or is now a link, gives no edit. */
export function planReturn(project: Project, history: TreeHistory, { path: file, copy, base }: Loss): FileEdit[] {
  const source = history.kept.fileOf(copy);
  const [kept, present] = [exactBytes(source), exactBytes(path.join(project.root, file))];
  if (!kept || present === undefined || entryAt(path.join(project.root, file))?.isSymbolicLink()) return [];
  const own = decode(kept);
  const entry = { mode: statSync(source).mode & 0o777, mark: kept.toString('hex', 0, 2) };
  if (present === null) return [{ path: ownPath(file), before: null, after: own, entry }];
  return planFile(project, ownPath(file), (now) => {
    const shared = sharedBase(base, own, now ?? '');
    // With nothing in common, a merge would set the two versions one after the other.
    return shared === '' ? own : (carriedOver(shared, own, now ?? '') ?? own);
  });
}

/** Undefined for a symlink too: writing through one would change another file. */
export function plainText({ root }: Project, file: string): string | undefined {
  return entryAt(path.join(root, file))?.isFile() ? textOnDisk(path.join(root, file)) : undefined;
}

/** Null where there is no file, and undefined where its bytes would not survive as text. */
export function exactBytes(file: string): Buffer | null | undefined {
  const bytes = orNothing(() => readBytes(file));
  return bytes && (decode(bytes).includes('\0') || !encodeLike(bytes, decode(bytes)).equals(bytes)) ? undefined : bytes;
}
