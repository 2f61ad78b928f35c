import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Scratch } from './scratch';

/** Puts programs first on this process's PATH, by the names given. */
export function putOnPath(scratch: Scratch, programs: Record<string, string>): void {
  mkdirSync(scratch.path('~/bin'), { recursive: true });
  for (const [name, file] of Object.entries(programs)) symlinkSync(file, scratch.path(`~/bin/${name}`));
  process.env.PATH = [scratch.path('~/bin'), process.env.PATH].join(path.delimiter);
}
