import { groupBy } from '../project/group-by';
import { counted, listed } from '../project/wording';
import type { Links } from './links';
import type { KnownFile } from './snapshot';

export interface NotRead {
  /** Fits after "it is": `binary`, `written in .rs`. */
  readonly reason: string;
  readonly files: number;
}

/** The code whose imports are not known, the most common reason first. */
export function notReadIn(files: readonly KnownFile[]): NotRead[] {
  return [...groupBy(files, ({ notRead }) => notRead ?? [])]
    .map(([reason, each]) => ({ reason, files: each.length }))
    .sort((a, b) => b.files - a.files);
}

export function describeNotRead(kinds: readonly NotRead[]): string {
  return listed(kinds.map(({ reason, files }) => `${counted(files, 'file that is', 'files that are')} ${reason}`));
}

/** What an answer about these files cannot have seen. */
export function noteOn(links: Links, about: readonly string[]): string | undefined {
  const own = about.map((file) => links.files.get(file)).find((file) => !file?.imports);
  if (own) return `${own.path} is not read, as it is ${own.notRead ?? 'not JavaScript, TypeScript, Python or Go'}.`;
  const others = notReadIn([...links.files.values()]);
  return others.length > 0 ? `Not read: ${describeNotRead(others)}.` : undefined;
}
