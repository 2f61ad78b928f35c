import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { isFile } from './file-kind';
import { orNothing } from './or-nothing';
import type { Project } from './project';
import { replaceFileSync } from './replace-file';
import { sha256 } from './sha256';

const OPENING_LENGTH = `["${sha256('')}",`.length;

/**
 * JSON that only saves time, and so never fails. A seal over its text stands in for a schema: a file that is damaged,
 * or that another version of Misslog wrote, reads as none.
 */
export class CacheFile<Value> {
  /** `key` is all else that the value depends on. */
  constructor(
    private readonly project: Project,
    private readonly file: string,
    private readonly key = '',
  ) {}

  read(): Value | undefined {
    const text = (isFile(this.file) ? orNothing(() => readFileSync(this.file, 'utf8')) : '') ?? '';
    const json = text.slice(OPENING_LENGTH, -1);
    return text === this.sealed(json) ? (JSON.parse(json) as Value) : undefined;
  }

  /** Undefined removes it. */
  write(value: Value | undefined): void {
    if (!this.project.trusted) return;
    orNothing(() => {
      if (value === undefined) rmSync(this.file, { force: true });
      else {
        makePrivateFolder(path.dirname(this.file));
        replaceFileSync(this.file, this.sealed(JSON.stringify(value)), { fsync: false, mode: 0o600 });
      }
    });
  }

  private sealed(json: string): string {
    return `["${sha256(`${version} ${this.key} ${json}`)}",${json}]`;
  }
}

/** For what comes from the user's home, since others may be able to read the repository. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(path.dirname(folder), { recursive: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}
