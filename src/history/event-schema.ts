// Apart from the writer: the hook only appends, and should not pay for a schema.
import * as z from 'zod/mini';

const text = z.optional(z.string());
const by = { agent: text, session: text };

export const eventSchema = z.discriminatedUnion('type', [
  /** A guard or check found something. A guard's catch also has its moment, its mode and any file. */
  z.object({
    type: z.literal('caught'),
    item: z.string(),
    detail: z.string(),
    moment: text,
    mode: text,
    path: z.nullish(z.string()),
    ...by,
  }),
  /** One of our hooks ran. */
  z.object({
    type: z.literal('ran'),
    moment: z.string(),
    /** What it could not inspect. */
    unchecked: text,
    /** The files that a tool call was going to change, and whether it might change others. */
    wrote: z.optional(z.array(z.string())),
    opaque: z.optional(z.literal(true)),
    subagent: z.optional(z.literal(true)),
    worktree: text,
    ...by,
  }),
  /** A person lifted a guard or check for a session. `wrong` says that it should not have caught this at all. */
  z.object({
    type: z.literal('allowed'),
    item: z.string(),
    detail: z.string(),
    caughtAt: z.string(),
    wrong: z.boolean(),
    ...by,
  }),
  /** A check ran to its end or its timeout. */
  z.object({ type: z.literal('timed'), item: z.string(), seconds: z.number() }),
  /** A check both passed and failed on one tree. */
  z.object({ type: z.literal('flaky'), item: z.string() }),
  /** Bugs were planted for a check or guard. An `unknown` outcome says nothing about it either way. */
  z.object({
    type: z.literal('planted'),
    item: z.string(),
    outcome: z.enum(['caught', 'partly', 'missed', 'unknown']),
    caught: z.number(),
    missed: z.number(),
    unknown: z.number(),
    summary: z.string(),
    /** A hash of the config's entry as it was tried. */
    entry: z.optional(z.string()),
  }),
  z.object({ type: z.literal('paused'), until: z.nullable(z.string()) }),
  z.object({ type: z.literal('resumed') }),
  /** A person asked for a review of the harness. */
  z.object({ type: z.literal('reviewed') }),
  /** Rows hold days only, so `seenThatDay` tells the day's earlier occurrences from its later ones. */
  z.object({ type: z.literal('approved'), item: z.string(), what: z.string(), seenThatDay: z.number() }),
  /** Misses are named by their words, which outlive a renumbering. */
  z.object({ type: z.literal('rejected'), what: z.string(), times: z.number() }),
  /** A person answered a proposal's question or chose one of its options. With neither, they started over. */
  z.object({ type: z.literal('revised'), subject: z.string(), answer: text, option: text }),
  /** A person asked for a memory's words to become a rule. */
  z.object({ type: z.literal('promoted'), text: z.string(), title: z.string(), level: z.enum(['team', 'user']) }),
  /** Suggestions left the inbox. `what` has the words of the row that took them. */
  z.object({ type: z.literal('logged'), suggestions: z.array(z.string()), what: z.string() }),
  z.object({ type: z.literal('dismissed'), suggestions: z.array(z.string()) }),
]);
