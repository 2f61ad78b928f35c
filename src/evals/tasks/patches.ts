import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { changesIn } from '../../copies/own-repository';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { messageOf, MisslogError } from '../../project/errors';
import { decode } from '../../project/text-file';
import { asSentence, oneLine } from '../../project/wording';

const HEADER = /^(?:diff --git |--- .*\r?\n\+\+\+ )[^\n]*/m;

/** Undoes what an editor or a shell did to a diff in saving it. Undefined where it holds no diff. */
export function tidyPatch(saved: Buffer): Buffer | undefined {
  const isWide = /^(?:fffe|feff)/.test(saved.toString('hex', 0, 2));
  // Latin-1 keeps every byte, whatever encoding the patched files have.
  const text = (isWide ? Buffer.from(decode(saved)) : saved).toString('latin1').replace(/^\xEF\xBB\xBF/, '');
  const header = HEADER.exec(text)?.[0];
  if (header === undefined) return undefined;
  // Git ends its own lines with LF, so a CR in the rest belongs to the files.
  const lines = header.endsWith('\r') ? text.replaceAll('\r\n', '\n') : text;
  // Empty lines stand for blank context that was trimmed off the end, and git ignores those that it does not need.
  return Buffer.from(`${lines.trimEnd() === lines ? lines : lines.replace(/(?<!\n)\n+$/, '')}\n\n\n\n`, 'latin1');
}

/**
 * Makes each file of the patch what the patch makes of it in the copy's first commit, whatever has become of it
 * since. Other files stay as they are.
 */
export async function applyToStart(copy: ScratchCopy, name: string, patch: Buffer): Promise<void> {
  const spare = path.join(path.dirname(copy.root), `patch-${randomUUID()}`);
  const index = { GIT_INDEX_FILE: `${spare}.index` };
  const git = (args: readonly string[], input = '') => copy.ownGit(args, input, index);
  const apply = (...options: string[]) => git(['apply', '--cached', '--whitespace=nowarn', ...options, spare]);
  try {
    writeFileSync(spare, patch);
    await git(['read-tree', copy.commit]);
    // The checkout may have other line ends than the patch.
    await apply()
      .catch(() => apply('--ignore-whitespace'))
      .catch((error: unknown) => {
        const cause = oneLine(messageOf(error).replace(/^git apply failed:|error: /g, ''), 200);
        throw new MisslogError(`${name} does not apply to the task's start: ${asSentence(cause)}`);
      });
    const changes = changesIn(await git(['diff-index', '--cached', '--name-status', '-z', copy.commit, '--']));
    for (const { path: file, kind } of changes) if (kind === 'delete') copy.remove(file);
    const written = changes.flatMap(({ path: file, kind }) => (kind === 'delete' ? [] : file));
    // Git replaces a link or a folder that is in the way, and writes through none.
    await git(['checkout-index', '--force', '-z', '--stdin'], written.join('\0'));
  } finally {
    for (const file of [spare, index.GIT_INDEX_FILE]) rmSync(file, { force: true });
  }
}
