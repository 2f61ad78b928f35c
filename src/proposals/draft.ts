import * as z from 'zod/mini';
import { checkSchema } from '../checks/schema';
import { type GuardDraft, guardSchema } from '../guards/schema';
import { MisslogError } from '../project/errors';
import { projectPath, validate } from '../project/validation';
import type { DraftedGuard } from '../steering/drafted-guard';

const ROUTES = ['contain', 'check', 'guide'] as const;
export type Route = (typeof ROUTES)[number];

export const REASONS = {
  contain: 'It is harmful when it happens, so the call is refused before it runs.',
  check: 'A machine can tell when it happens.',
};

const name = z
  .string()
  .check(z.refine((text) => /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u.test(text), 'must be one word, such as "no-force".'));
const sentence = z.string().check(z.regex(/\S/), z.maxLength(1000));

const sample = z.object({
  script: z.optional(z.string()),
  branch: z.optional(z.string()),
  files: z.optional(
    z.readonly(z.array(z.object({ path: z.string(), before: z.optional(z.string()), after: z.optional(z.string()) }))),
  ),
});

const guard = z.object({
  name,
  title: sentence,
  guard: guardSchema,
  sample: z.optional(sample).check(z.describe('The mistake acted out: a script, or files before and after.')),
});

const rule = z.object({
  text: sentence.check(z.describe('One or two sentences that tell an agent what to do.')),
  paths: z
    .optional(z.array(projectPath.check(z.minLength(1))))
    .check(z.describe('Globs, if it is about some files only.')),
});

const draftSchema = z
  .object({
    route: z.enum(ROUTES),
    reason: sentence.check(z.describe('Why this route, in one sentence.')),
    guards: z.optional(z.array(guard).check(z.maxLength(5))),
    check: z.optional(z.object({ name, check: checkSchema })),
    rule: z.optional(rule),
  })
  .check(
    z.refine(
      ({ guards = [], check, rule: written }) => guards.length > 0 || (check ?? written) !== undefined,
      'needs "guards", a "check" or a "rule".',
    ),
  );

/** The mechanisms for one miss, whoever drafted them: Misslog, a model or the person. */
export type Draft = z.input<typeof draftSchema>;
export type GuardPart = z.input<typeof guard>;
export type CheckPart = NonNullable<Draft['check']>;
export type RulePart = z.input<typeof rule>;

/** A detail that the miss's words leave open. Until it is answered, the draft is a written rule. */
export interface Question {
  readonly text: string;
  /** What the project or the sessions suggest. Any other answer can be typed. */
  readonly options: readonly string[];
}

export function guardPart(
  { name: key, title, guard: drafted, sample: acted }: DraftedGuard,
  changes: Pick<GuardDraft, 'fix' | 'mode'>,
): GuardPart {
  return { name: key, title, guard: { ...drafted, ...changes }, sample: acted };
}

/** `source` names where it came from, for the error. */
export function readDraft(json: unknown, source: string): Draft {
  const { value, flaws } = validate(draftSchema, json);
  if (!value) throw new MisslogError(`${source} is not a valid draft. ${flaws[0]?.message}`);
  return value;
}

export function draftJsonSchema(): object {
  return z.toJSONSchema(draftSchema, { io: 'input', target: 'draft-7' });
}
