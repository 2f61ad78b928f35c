// A step of a flow, as a run stores it. `flow-file.ts` reads the form that people write.
import * as z from 'zod/mini';
import { count, loopSchema, stepFields, words } from '../definitions/loop-schema';

/** Artefacts that Misslog writes itself, anew for each step that reads them. */
export const GIVEN = ['impact', 'diff'] as const;

/** It names a file, and perhaps on Windows. */
export const plainName = z
  .string()
  .check(
    z.regex(
      /^(?!(?:con|prn|aux|nul|(?:com|lpt)\d)$)[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/iu,
      'must be a name of up to 60 letters, digits, "-" and "_", and no path.',
    ),
  );

export const stageFields = {
  ...stepFields,
  id: plainName,
  /** Absent where the step is only its loop. */
  prompt: z.optional(words),
  reads: z._default(z.array(plainName), []),
  /** How many versions the agent drafts, for a person to pick from. */
  drafts: z._default(count.check(z.lte(5)), 1),
  /** An `optional` one does not wait where nobody is there. */
  checkpoint: z._default(z.literal([true, false, 'optional']), false),
  gates: z._default(z.boolean(), false),
  /** The artefact is a review. A blocker, a major finding or a failed gate sends the work back. */
  sendBack: z.optional(
    z.object({
      to: words,
      times: z._default(z.int().check(z.gte(0), z.lte(10)), 2),
      atLimit: z._default(z.enum(['stop', 'go-on']), 'stop'),
    }),
  ),
  /** On the first step: where a trivial change starts. */
  ifTrivial: z.optional(words),
  /** The artefact's brief and lessons go into the project's memory. */
  remember: z._default(z.boolean(), false),
};

export const stageSchema = z.object({
  ...stageFields,
  kind: z.literal('stage'),
  writes: plainName,
  loop: z.optional(loopSchema),
});

export type Stage = z.output<typeof stageSchema>;
