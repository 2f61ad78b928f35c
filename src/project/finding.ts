import * as z from 'zod/mini';

export const findingSchema = z.object({
  /** The id of the check or guard. */
  source: z.string(),
  /** Null where the finding has no place, as when a check's output names no file. */
  path: z.nullable(z.string()),
  line: z.nullable(z.number()),
  column: z.optional(z.number()),
  /** The tool's own name for the rule, such as TS2322. */
  code: z.optional(z.string()),
  /** The tool that says it can fix this by itself, such as `eslint`. */
  fixableBy: z.optional(z.string()),
  message: z.string(),
  fix: z.string(),
});

/** What a check or guard reports: the place, what is wrong, and how to fix it. */
export type Finding = z.infer<typeof findingSchema>;

export function describeFinding({ path, line, code, message }: Finding): string {
  const place =
    path === null || (line === null && message.includes(path)) ? '' : `${path}${line === null ? '' : `:${line}`}: `;
  return `${place}${message}${code ? ` (${code})` : ''}`;
}

/** What stays the same of a finding as lines move, and as a runner's timings differ from run to run. */
export function identityOf({ source, path, code, message }: Finding): string {
  return [source, path, code, path === null ? message.replace(/[\d.]+ ?m?s\b/g, '') : message].join('\n');
}
