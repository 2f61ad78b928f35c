import { readFileSync } from 'node:fs';
import path from 'node:path';
import { judgedText, MAX_JUDGED_BYTES } from '../effects/file-text';
import { readImports } from '../graph/read-imports';
import { entryAt } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { isReadable, scriptName, scriptOf } from './components';
import type { KnownFile } from './snapshot';

const OTHER_CODE = new Set(
  `c cc clj cpp cs cxx dart elm erl ex exs fs groovy h hpp hs ipynb java jl kt kts lua m mdx ml mm php pl pm pyx
  r rb rs scala swift zig`.split(/\s+/),
);
const INSTALLED = /(?:^|\/)(?:node_modules\/|site-packages\/|vendor\/.*\.go$)/;

/** A file's imports as they are written, or why they are not known. A file that is no code has neither. */
export async function readFile(project: Project, file: string): Promise<Pick<KnownFile, 'imports' | 'notRead'>> {
  if (!isReadable(file)) {
    const extension = path.extname(file).toLowerCase();
    return OTHER_CODE.has(extension.slice(1)) ? { notRead: `written in ${extension}` } : {};
  }
  if (INSTALLED.test(file)) return { notRead: 'part of an installed package' };
  const absolute = path.join(project.root, file);
  const entry = entryAt(absolute);
  if (entry && !entry.isFile()) return { notRead: 'a link' };
  if (entry && entry.size > MAX_JUDGED_BYTES) return { notRead: `larger than ${MAX_JUDGED_BYTES / 2 ** 20} MB` };
  const bytes = orNothing(() => readFileSync(absolute));
  if (!bytes) return { notRead: 'unreadable' };
  const text = judgedText(bytes);
  if (text === undefined) return { notRead: 'binary' };
  // A slice of a string keeps the whole of it in memory, and a copy does not.
  return { imports: structuredClone([...(await readImports(scriptName(file), scriptOf(file, text)))]) };
}
