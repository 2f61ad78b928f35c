// What the agent left in the copy, as edits of the targets. All else is about to be put back.
import path from 'node:path';
import type { FileChange } from '../../effects/effects';
import { asJudged } from '../../effects/file-text';
import { entryAt } from '../../project/file-kind';
import { withoutIgnored } from '../../project/git';
import { orNothing } from '../../project/or-nothing';
import { realPath } from '../../project/paths';
import type { FileEdit } from '../../project/plan';
import { decode, encodeLike, readBytes } from '../../project/text-file';
import { BY_PRODUCT } from '../../project/tree';
import { type Aim, howGutted } from './gutting';
import type { Workbench } from './workbench';

const OF_TOOLS = /^\.git(?:\/|$)|\/\.(?:cache|tmp|vite[\w-]*)\//;

export interface Attempt {
  /** From the start of the run, so with the changes that were kept. */
  readonly edits: FileEdit[];
  /** The other files that the agent changed. */
  readonly strays: string[];
  /** A sentence, where a target is in no state to be measured. */
  readonly flaw?: string;
}

export interface Scope {
  readonly targets: ReadonlySet<string>;
  /** The files of the copy that the pathspecs match now. */
  readonly matching: () => Promise<string[]>;
}

export async function readAttempt(
  bench: Workbench,
  { targets, matching }: Scope,
  kept: readonly FileEdit[],
  touched: readonly string[],
): Promise<Attempt> {
  const at = (file: string) => path.join(bench.copy.root, file);
  const edits = new Map(kept.map((edit) => [edit.path, edit]));
  const files = touched.filter((file) => !OF_TOOLS.test(file) && !BY_PRODUCT.test(file));
  const others = files.filter((file) => !targets.has(file) && !edits.has(file) && !entryAt(at(file))?.isDirectory());
  // A new dotfile is a tool's config, or a list of what it should ignore.
  const created = others.filter((file) => !bench.had(file) && !path.basename(file).startsWith('.'));
  const matched = new Set(created.length > 0 ? await matching() : []);
  const added = new Set(created.filter((file) => matched.has(file)));

  let flaw: string | undefined;
  for (const file of touched.filter((each) => targets.has(each) || edits.has(each) || added.has(each))) {
    const isPlain = entryAt(at(file))?.isFile() && realPath(at(file)) === at(file);
    const [old, now] = [bench.original(file), isPlain ? orNothing(() => readBytes(at(file))) : null];
    const isText = (bytes: Buffer | null) => !bytes || encodeLike(old, decode(bytes)).equals(bytes);
    if (now === null) flaw = `${file} was deleted.`;
    else if (now && old?.equals(now)) edits.delete(file);
    else if (!now || !isText(old) || !isText(now))
      flaw = `${file} is not text that Misslog can write: UTF-8 or UTF-16.`;
    else edits.set(file, { path: file, before: old && decode(old), ...edits.get(file), after: decode(now) });
  }
  const strays = others.filter((file) => !added.has(file));
  const shown = strays.length > 0 ? await withoutIgnored(bench.copy.project, strays) : [];
  return { edits: [...edits.values()], strays: shown, flaw };
}

/** A sentence about the first target that was emptied or gutted. */
export async function guttingIn(
  edits: readonly FileEdit[],
  kept: readonly FileEdit[],
  aim: Pick<Aim, 'command' | 'output'>,
): Promise<string | undefined> {
  const added = edits.map(({ before, after }) => (before === null ? after : '')).join('\n');
  for (const { path: file, before, after } of changesOf(edits.filter((edit) => !kept.includes(edit)))) {
    const latest = kept.find((edit) => edit.path === file)?.after ?? before() ?? '';
    const how = await howGutted(file, before() ?? '', after() ?? '', { ...aim, added, latest });
    if (how) return `${file} ${how}.`;
  }
  return undefined;
}

export function changesOf(edits: readonly FileEdit[]): FileChange[] {
  return edits.map(({ path: file, before, after }) => ({
    path: file,
    kind: before === null ? 'create' : 'change',
    before: () => asJudged(before ?? ''),
    after: () => asJudged(after ?? ''),
  }));
}
