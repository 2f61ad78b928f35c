import { readFileSync } from 'node:fs';
import path from 'node:path';
import { entryAt, isFile } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { realPath } from '../project/paths';
import type { Project } from '../project/project';
import { decode } from '../project/text-file';
import { type Effects, type FileChange, once } from './effects';

/** Guards do not read larger files, which nobody writes by hand. */
export const MAX_JUDGED_BYTES = 2 * 2 ** 20;

/** The text as guards see it. Git's copy and the checkout's may differ in line ends, which is no change. */
export function judgedText(bytes: Buffer): string | undefined {
  return asJudged(decode(bytes));
}

export function asJudged(text: string): string | undefined {
  return text.includes('\0') ? undefined : text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

export function textOnDisk(file: string): string | undefined {
  const isReadable = isFile(file) && (entryAt(realPath(file))?.size ?? 0) <= MAX_JUDGED_BYTES;
  // One file that is locked, or has just gone, must not keep the others from being judged.
  return isReadable ? orNothing(() => judgedText(readFileSync(file))) : undefined;
}

/** The effects of some changes, with the disk standing in for every other file. */
export function effectsOf(project: Project, changes: readonly FileChange[], isFinal: boolean): Effects {
  const files = once(async () => {
    const listed = await (await import('../project/git')).listFiles(project);
    return listed.filter((file) => entryAt(path.join(project.root, file)));
  });
  return withChanges({ read: (file) => textOnDisk(path.join(project.root, file)), files }, changes, isFinal);
}

/** The same, with any `others` standing in. */
export function withChanges(
  others: Pick<Effects, 'read' | 'files'>,
  changes: readonly FileChange[],
  isFinal: boolean,
): Effects {
  const byPath = once(() => new Map(changes.map((change) => [change.path, change])));
  return {
    commands: [],
    changes,
    isFinal,
    read(file) {
      const change = byPath().get(file);
      if (change) return change.kind === 'delete' ? undefined : change.after();
      return others.read(file);
    },
    async files() {
      const all = new Set([...(await others.files()), ...byPath().keys()]);
      return [...all].filter((file) => byPath().get(file)?.kind !== 'delete');
    },
  };
}
