import * as z from 'zod/mini';
import { stageSchema } from '../stages/stage-schema';
import { convergenceSchema, experimentSchema, workflowSchema } from './loop-schema';

/** A new kind of step is one schema here, built on `stepFields`, and one runner in `engine/step-runners.ts`. */
export const stepSchema = z.discriminatedUnion('kind', [
  convergenceSchema,
  workflowSchema,
  experimentSchema,
  stageSchema,
]);

export const flowSchema = z.object({
  name: z.string(),
  description: z.string(),
  origin: z.enum(['project', 'kit', 'built-in']),
  /** From the root. A built-in has none. */
  path: z.optional(z.string()),
  /** It is refused without the person's words. */
  needsTask: z.optional(z.boolean()),
  steps: z.array(stepSchema),
});

/** With its tokens and the config's checks filled in. A loop is a flow of one step. */
export type Flow = z.output<typeof flowSchema>;
export type FlowStep = z.output<typeof stepSchema>;
export type StepOf<Kind extends FlowStep['kind']> = Extract<FlowStep, { kind: Kind }>;

/** Where a definition comes from. */
export type Place = Pick<Flow, 'name' | 'origin' | 'path'>;

export function nameOfPlace({ name, path }: Place): string {
  return path ?? `The built-in "${name}"`;
}
