import * as z from 'zod/mini';
import { projectPath } from '../project/validation';

export const measureSchema = z.object({
  run: z
    .optional(z.string().check(z.regex(/\S/)))
    .check(z.describe('A shell command whose last line holds one number. The built-in measures need none.')),
  better: z._default(z.enum(['lower', 'higher']), 'lower').check(z.describe('Which way that number should go.')),
  cwd: z.optional(projectPath).check(z.describe('The folder to run in.')),
  timeout: z.optional(z.number().check(z.gte(0.1), z.lte(86_400))).check(z.describe('In seconds.')),
  ignore: z
    .optional(z.array(z.string().check(z.minLength(1))))
    .check(z.describe('Globs from the root. Findings in these files do not count.')),
  off: z.optional(z.boolean()).check(z.describe('Leaves this measure out.')),
});

/** An entry under "drift": a measure of the project's own, or settings for a built-in one. */
export type MeasureSettings = z.output<typeof measureSchema>;
