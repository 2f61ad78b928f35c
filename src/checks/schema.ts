import * as z from 'zod/mini';
import { projectPath } from '../project/validation';

export const TRIGGERS = ['save', 'stop', 'ci', 'schedule'] as const;

export const checkSchema = z.object({
  run: z
    .string()
    .check(z.regex(/\S/), z.describe('A shell command that exits 0 to pass. {files} stands for the changed files.')),
  on: z
    ._default(z.array(z.enum(TRIGGERS)), ['stop'])
    .check(z.describe('When it runs: when a file is saved, when an agent stops, or only when started.')),
  cwd: z.optional(projectPath).check(z.describe('The folder to run in. Only changes in it set the check off.')),
  files: z
    .optional(z.array(z.string().check(z.minLength(1))))
    .check(z.describe('Globs from the root. Only changes to these files set the check off.')),
  timeout: z._default(z.number().check(z.gte(0.1), z.lte(86_400)), 120).check(z.describe('In seconds.')),
  mustPass: z.optional(z.boolean()).check(z.describe('Blocks the agent even on failures from before its turn.')),
  fix: z.optional(z.string()).check(z.describe('What to do about a failure, for the agent and for you.')),
  fixes: z
    .optional(z.record(z.string(), z.string()))
    .check(z.describe('What to do about one rule, by its code, such as TS2322. It wins over "fix".')),
  report: z
    .optional(projectPath.check(z.minLength(1)))
    .check(z.describe('A glob, from the folder that it runs in, for the JUnit XML or SARIF files that it writes.')),
  autofix: z
    .optional(z.string().check(z.regex(/\S/)))
    .check(z.describe("A shell command that fixes a finding, as a quick fix. {files} stands for the finding's file.")),
});

export type Check = z.output<typeof checkSchema>;
export type CheckDraft = z.input<typeof checkSchema>;
