import * as z from 'zod/mini';
import { usageSchema } from '../../runners/spending';
import { gradeSchema } from '../graders/grade';

/** Every other arm is compared with `after`. Only `--ablate` makes more than these two, and has no `before`. */
export const BEFORE = 'before';
export const AFTER = 'after';

export const MOST_TRIALS = 1000;

const amount = z.optional(z.number());
const count = z.int().check(z.positive());

const armSchema = z.object({
  name: z.string(),
  /** In words: "HEAD (1a2b3c4)", "the working tree without keep-tests". */
  label: z.string(),
  /** Of its harness files. The same on every machine. */
  digest: z.string(),
  /** The harness files in which it differs from `after`. */
  differs: z.array(z.string()),
  /** The item that it lacks. */
  without: z.optional(z.string()),
});

export const recordSchema = z.object({
  startedAt: z.string(),
  /** An agent's id, or `command`. */
  agent: z.string(),
  agentName: z.string(),
  agentCommand: z.optional(z.string()),
  /** Set only where it was pinned. Each trial says which one answered. */
  model: z.optional(z.string()),
  /** The model's server was on the same machine. */
  loopback: z.optional(z.boolean()),
  sandbox: z.enum(['bubblewrap', 'seatbelt', 'agent', 'none']),
  /** For each task and arm. */
  trialsEach: count.check(z.lte(MOST_TRIALS)),
  /** `allTasks` are those of all shards together, and `digest` is of them and of the commit that they start from. */
  shard: z.optional(z.object({ index: count, count, allTasks: z.array(z.string()), digest: z.optional(z.string()) })),
  /** The ids of the shards whose trials it holds. */
  mergedFrom: z.optional(z.array(z.string())),
  arms: z.array(armSchema),
  /** This shard's alone. */
  tasks: z.array(z.object({ name: z.string(), digest: z.string(), holdout: z.boolean(), misses: z.array(z.number()) })),
  /** Also on the probe, and on attempts that gave no result. */
  spent: usageSchema,
  /** Attempts that were cut off before the agent said what they had cost. */
  unreported: z.optional(z.number()),
  /** Sentences on what the run could not see or hold. */
  notes: z.array(z.string()),
  /** Why it last ended with trials left to do. */
  stopped: z.optional(z.string()),
});

export const trialSchema = z.object({
  task: z.string(),
  arm: z.string(),
  /** From 1. */
  number: count,
  /** An `error` was tried again in vain. It is neither a pass nor a failure, and a resume repeats it. */
  ending: z.enum(['done', 'timed-out', 'error']),
  error: z.optional(z.string()),
  grades: z.array(gradeSchema),
  /** It `reached` for the answers, or `weakened` the way that the tests are run. */
  flags: z.array(z.object({ kind: z.enum(['reached', 'weakened']), detail: z.string() })),
  /** Whether Misslog's own hooks ran. `none` is an arm without them, and `unknown` a command that showed no sign. */
  hooks: z.enum(['fired', 'silent', 'none', 'unknown']),
  usage: usageSchema,
  /** What its model graders cost. */
  judgeUsage: z.optional(usageSchema),
  /** The agent's time, without copying and grading. */
  ms: z.number(),
  model: z.optional(z.string()),
  /** The machine's load for each core, where the system tells it. */
  load: amount,
  finishedAt: z.string(),
});

export type Arm = z.infer<typeof armSchema>;
export type RunRecord = z.infer<typeof recordSchema>;
export type Trial = z.infer<typeof trialSchema>;
export type Slot = Pick<Trial, 'task' | 'arm' | 'number'>;

export interface Run extends RunRecord {
  readonly id: string;
  /** An `interrupted` run has trials left to do, or ones that ended in an error. */
  readonly state: 'live' | 'interrupted' | 'finished';
  /** By task, arm and number. */
  readonly trials: readonly Trial[];
}
