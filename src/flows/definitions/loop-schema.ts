// The fields of a loop, which are harness-kit's. Each schema accepts its own output, since a run stores its steps.
import * as z from 'zod/mini';
import { checkSchema } from '../../checks/schema';
import { regex } from '../../guards/schema';
import { projectPath } from '../../project/validation';

const HALF_AN_HOUR_MS = 30 * 60_000;

/** In place of a regex, a metric's `extract` may ask for the number of a linter's findings. */
export const COUNTS_FINDINGS = 'findings';

export const words = z.string().check(z.regex(/\S/, 'must not be empty.'));
export const count = z.int().check(z.gte(1));
const timeoutMs = z._default(z.number().check(z.gte(1), z.lte(86_400_000)), HALF_AN_HOUR_MS);

export const loopCheckSchema = z.extend(
  z.pick(checkSchema, { cwd: true, files: true, fix: true, fixes: true, report: true }),
  {
    name: words,
    run: words,
    /** `{files}` then stands for what the run has changed, so that old findings elsewhere are not its task. */
    onlyChanged: z.optional(z.boolean()),
    timeoutMs,
  },
);

/** What a step of any kind has. */
export const stepFields = {
  /** A loop's one step has the loop's name. */
  id: words,
  description: z._default(z.string(), ''),
  /** Without these, the run's own agent works. */
  agent: z.optional(words),
  agentCommand: z.optional(words),
  model: z.optional(words),
  /** `all` is refused without --all-tools. */
  tools: z.optional(z.enum(['read-only', 'edits', 'all'])),
  /** For each call of the agent. */
  timeoutMs,
  skills: z._default(z.array(words), []),
  instructions: z._default(z.array(projectPath), []),
  guardrails: z._default(z.array(z.string()), []),
};

/** Git pathspecs, or paths. */
const target = z.array(projectPath.check(z.minLength(1))).check(z.minLength(1));
const givesNumber = (source: string) =>
  source === COUNTS_FINDINGS || /\((?!\?(?!<\w))/.test(source.replace(/\\./g, ''));

const loopFields = {
  ...stepFields,
  maxIterations: count,
  checks: z._default(z.array(loopCheckSchema), []),
  fixPrompt: z._default(z.string(), ''),
  onExhausted: z._default(z.string(), ''),
  reflexionEnabled: z._default(z.boolean(), false),
  waveBoundary: z.optional(z.object({ iterationsPerWave: count, summaryPrompt: words })),
};

export const convergenceSchema = z.object({
  ...loopFields,
  kind: z.literal('convergence'),
  checks: z.array(loopCheckSchema).check(z.minLength(1)),
  /** The file that a local model rewrites. */
  target: z.optional(target),
});

export const workflowSchema = z.object({
  ...loopFields,
  kind: z.literal('workflow'),
  rubric: z.array(words).check(z.minLength(1)),
});

export const experimentSchema = z.object({
  ...loopFields,
  kind: z.literal('experiment'),
  metric: z.object({
    name: z._default(words, 'metric'),
    run: words,
    cwd: checkSchema.shape.cwd,
    files: checkSchema.shape.files,
    extract: regex.check(z.refine(givesNumber, 'must have a group, as in (\\d+), for the number.')),
    direction: z.enum(['minimize', 'maximize']),
    timeoutMs,
    repeatCount: z._default(count, 1),
    minEffectSize: z._default(z.number().check(z.gte(0)), 0),
  }),
  target,
  noImprovementStop: z.optional(count),
});

export const loopSchema = z.discriminatedUnion('kind', [convergenceSchema, workflowSchema, experimentSchema]);

export type LoopCheck = z.output<typeof loopCheckSchema>;
export type LoopStep = z.output<typeof loopSchema>;
