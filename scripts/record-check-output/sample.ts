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
