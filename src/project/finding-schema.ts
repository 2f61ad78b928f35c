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
  /** The inputs with which a property failed, as its library printed them, and the test's name with its suites. */
  counterexample: z.optional(z.object({ test: z.string(), inputs: z.array(z.string()) })),
  message: z.string(),
  fix: z.string(),
});
