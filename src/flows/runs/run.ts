import * as z from 'zod/mini';
import { guardSchema } from '../../guards/schema';
import { findingSchema } from '../../project/finding-schema';
import { usageSchema } from '../../runners/spending';
import { flowSchema } from '../definitions/flow';

export const ENDINGS = ['converged', 'exhausted', 'stuck', 'blocked'] as const;

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

const roundSchema = z.object({
  /** From 1 in each visit. */
  number: z.number(),
  at: z.string(),
  checks: z.array(
    z.object({
      name: z.string(),
      status: z.enum(['passed', 'failed', 'unfinished']),
      reason: text,
      seconds: z.number(),
      /** A test runner's totals. `files` are those of them that stand for a whole file. */
      tests: z.optional(z.object({ passed: z.number(), failed: z.number(), files: z.optional(z.number()) })),
    }),
  ),
  /** Some of each check's and guard's. `failures` counts them all. */
  findings: z.array(findingSchema),
  failures: z.number(),
  /** The guards that block. */
  blockedBy: z.array(z.string()),
  /** The same for two rounds that failed in the same way. */
  signature: z.string(),
  rubric: z.optional(z.array(z.object({ line: z.string(), pass: z.boolean(), reason: z.string() }))),
  /** An experiment's. `value` is null where the command gave no number. */
  metric: z.optional(z.object({ value: z.nullable(z.number()), best: z.number(), kept: z.boolean(), reason: text })),
});

const callSchema = z.object({
  round: z.number(),
  /** Such as `work` or `grade`. */
  role: z.string(),
  agent: z.string(),
  model: text,
  /** In milliseconds. A call that was killed has no `ending`, and may have no `to`. */
  from: z.number(),
  to: z.optional(z.number()),
  ending: z.optional(z.enum(['done', 'timed-out', 'cancelled', 'over-budget', 'error'])),
  error: text,
  usage: usageSchema,
  /** The ends of its last message. */
  message: text,
  /** A Markdown file, from the run's folder. */
  transcript: z.string(),
  /** It did not work in the person's tree. */
  isElsewhere: flag,
});

const visitSchema = z.object({
  step: z.string(),
  startedAt: z.string(),
  finishedAt: text,
  /** Absent while it is under way. */
  state: z.optional(z.enum([...ENDINGS, 'waiting', 'go-to'])),
  reason: text,
  /** The step that a `go-to` named. */
  to: text,
  rounds: z.array(roundSchema),
  calls: z.array(callSchema),
  /** Whatever else the step's runner keeps, under its own schema. */
  data: z.optional(z.unknown()),
});

const settingsSchema = z.object({
  agent: text,
  agentCommand: text,
  model: text,
  /** Narrows an experiment's targets, and names the file that a local model rewrites. */
  target: text,
  /** A local model changes nothing. */
  advise: flag,
  allTools: flag,
  noSandbox: flag,
  /** Dollars or credits, or the flag's own text, such as `2M-tokens`. */
  maxCost: z.optional(z.union([z.number(), z.string()])),
  maxIterations: z.optional(z.number()),
  /** Checks or measures once, and calls no agent. */
  checkOnly: flag,
});

const displacedSchema = z.object({
  path: z.string(),
  /** From the run's folder. */
  copy: z.string(),
  /** False where it was written while the agent worked, by someone whom the editor did not see. */
  isSure: z.boolean(),
});

export const recordSchema = z.object({
  /** As it was when the run began. A resumed run goes by this, whatever has become of the file. */
  flow: flowSchema,
  guards: z.array(z.tuple([z.string(), guardSchema])),
  task: z.string(),
  settings: settingsSchema,
  startedAt: z.string(),
  finishedAt: text,
  /** Absent while it is under way, and after a kill or a cancellation. */
  outcome: z.optional(z.enum([...ENDINGS, 'waiting'])),
  reason: text,
  /** Each time that a step was entered, in order. */
  visits: z.array(visitSchema),
  usage: usageSchema,
  /** What the person has to hear, in sentences. */
  notes: z.array(z.string()),
  /** The person's work that is no longer in its file. */
  displaced: z.array(displacedSchema),
});

export type Ending = (typeof ENDINGS)[number];
export type Round = z.output<typeof roundSchema>;
export type Call = z.output<typeof callSchema>;
export type Visit = z.output<typeof visitSchema>;
export type Settings = z.output<typeof settingsSchema>;
export type Displaced = z.output<typeof displacedSchema>;
export type RunRecord = z.output<typeof recordSchema>;

export interface Run extends RunRecord {
  readonly id: string;
  readonly state: Ending | 'waiting' | 'running' | 'interrupted';
  /** It was interrupted, waits for a person, or was halted in a step by the cost cap or a failing agent. */
  readonly canResume: boolean;
}
