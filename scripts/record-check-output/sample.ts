import path from 'node:path';
import { REPOSITORY } from '../tool-cache';

/** A small project, and the commands whose output on it is recorded, by the name of the recording. */
export interface Sample {
  readonly files: Record<string, string>;
  readonly runs: Record<string, string>;
}

/** Stands for the sample's folder in a recording. */
export const PROJECT = '/PROJECT';

/** A recording is the output, and then a line with the exit code. */
export function recordingFile(name: string): string {
  return path.join(REPOSITORY, 'test/fixtures/check-output', `${name}.txt`);
}

/** Its properties fail until the files of `repair` are written. */
export interface PropertySample extends Sample {
  readonly repair: Record<string, string>;
}

/** A sample's test file with its counterexamples kept, as the real runner has proven it. */
export function keptFile(name: string): string {
  return path.join(REPOSITORY, 'test/fixtures/counterexamples', `${name}.txt`);
}

/** Whether the script's arguments ask for this recording. None asks for all. */
export function isWanted(name: string): boolean {
  const prefixes = process.argv.slice(2);
  return prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix));
}
