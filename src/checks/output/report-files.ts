import { readFile, stat } from 'node:fs/promises';
import glob from 'fast-glob';
import { decode } from '../../project/text-file';

const MAX_REPORT_BYTES = 64 * 2 ** 20;

/** Call before a run. What it returns gives the texts of the reports that were written since, and of no older one. */
export async function watchReports(pattern: string, cwd: string): Promise<() => Promise<string[]>> {
  const before = await stampsOf(pattern, cwd);
  return async () => {
    const texts: string[] = [];
    for (const [file, stamp] of await stampsOf(pattern, cwd)) {
      if (before.get(file) !== stamp) texts.push(await readFile(file).then(decode, () => ''));
    }
    return texts;
  };
}

/** Files are compared with themselves and not with the clock, which a file system need not share. */
async function stampsOf(pattern: string, cwd: string): Promise<Map<string, string>> {
  const ignore = pattern.includes('node_modules') ? [] : ['**/{node_modules,.git}/**'];
  const options = { cwd, ignore, absolute: true, dot: true, followSymbolicLinks: false, suppressErrors: true };
  const stamps = new Map<string, string>();
  for (const file of (await glob(pattern, options)).sort()) {
    const stats = await stat(file, { bigint: true }).catch(() => undefined);
    if (stats && stats.size <= MAX_REPORT_BYTES) stamps.set(file, `${stats.ino} ${stats.size} ${stats.mtimeNs}`);
  }
  return stamps;
}
