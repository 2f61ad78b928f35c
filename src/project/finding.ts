import type * as z from 'zod/mini';
import type { findingSchema } from './finding-schema';
import { withoutControls } from './wording';

/** What a check or guard reports: the place, what is wrong, and how to fix it. */
export type Finding = z.infer<typeof findingSchema>;

export function describeFinding({ path, line, code, message }: Finding): string {
  const place =
    path === null || (line === null && message.includes(path)) ? '' : `${path}${line === null ? '' : `:${line}`}: `;
  return withoutControls(`${place}${message}${code ? ` (${code})` : ''}`);
}

/** What stays the same of a finding as lines move, and as a runner's timings differ from run to run. */
export function identityOf({ source, path, code, message }: Finding): string {
  return [source, path, code, path === null ? message.replace(/(?<![\d.])[\d.]+ ?m?s\b/g, '') : message].join('\n');
}

/** The findings whose identities are not among those known. Of two alike where one was known, the later is new. */
export function findingsBeyond<Each extends Finding>(
  known: readonly string[],
  findings: readonly Each[],
  identify: (finding: Each) => string = identityOf,
): Each[] {
  const left = new Map<string, number>();
  for (const identity of known) left.set(identity, (left.get(identity) ?? 0) + 1);
  return findings.filter((finding) => {
    const count = left.get(identify(finding)) ?? 0;
    left.set(identify(finding), count - 1);
    return count <= 0;
  });
}
