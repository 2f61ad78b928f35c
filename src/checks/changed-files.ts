import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { listFiles, withoutIgnored } from '../project/git';
import { escapeGlob } from '../project/globs';
import type { Project } from '../project/project';
import { matchingFiles } from './file-list';
import type { Check } from './schema';

const MAX_HASHED_BYTES = 2 ** 20;

/** A person saved it in the editor, or a watcher saw it written. */
export type Touch = 'saved' | 'written';

/** Of the files that an editor hears of, finds those that give a check cause to run. */
export class ChangedFiles {
  private readonly digests = new Map<string, string>();

  constructor(private readonly project: Project) {}

  async among(touched: ReadonlyMap<string, Touch>, checks: readonly Check[]): Promise<Record<Touch, string[]>> {
    const changed: Record<Touch, string[]> = { saved: [], written: [] };
    const files = checks.length > 0 ? await this.withFoldersOpened([...touched.keys()]) : [];
    const matching = [...new Set(checks.flatMap((check) => matchingFiles(check, files)))];
    for (const file of matching.length > 0 ? await withoutIgnored(this.project, matching) : []) {
      const isNew = await this.hasNewContent(file);
      if (touched.get(file) === 'saved') changed.saved.push(file);
      else if (isNew) changed.written.push(file);
    }
    return changed;
  }

  /** A new folder is reported without the files that were written into it at once. */
  private async withFoldersOpened(files: string[]): Promise<string[]> {
    const folders = files.filter((file) => isFolder(path.join(this.project.root, file)));
    const globs = folders.map((folder) => `${escapeGlob(folder)}/**`);
    return globs.length > 0 ? [...files, ...(await listFiles(this.project, globs))] : files;
  }

  /** The watcher reports each save a second time, and a formatter rewrites files without changing them. */
  private async hasNewContent(file: string): Promise<boolean> {
    const absolute = path.join(this.project.root, file);
    const entry = entryAt(absolute);
    if (entry?.isDirectory()) return false;
    const isHashable = entry?.isFile() && entry.size <= MAX_HASHED_BYTES;
    const bytes = isHashable ? await readFile(absolute).catch(() => 'gone') : `${entry?.mtimeMs}`;
    const digest = createHash('sha1').update(bytes).digest('base64');
    const isNew = this.digests.get(file) !== digest;
    this.digests.set(file, digest);
    return isNew;
  }
}
