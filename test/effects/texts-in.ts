import { readdirSync } from 'node:fs';
import { isFile } from '../../src/project/file-kind';
import type { Scratch } from '../support/scratch';

/** Every file but git's own, with its text. */
export function textsIn(scratch: Scratch): Record<string, string | undefined> {
  const names = readdirSync(scratch.root, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => !name.startsWith('.git/') && isFile(scratch.path(name)));
  return Object.fromEntries(files.map((name) => [name, scratch.read(name)]));
}
