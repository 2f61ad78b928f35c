// A cost cap over many jobs. It counts in the unit that the agent bills: dollars, or else credits.
import * as z from 'zod/mini';
import type { Usage } from '../agents/formats/transcript';

const amount = z.optional(z.number());
export const usageSchema = z.object({ inputTokens: amount, outputTokens: amount, credits: amount, dollars: amount });

/** Undefined where the agent tells only its tokens, or nothing, so that no cap can hold it. */
export function billed({ dollars, credits }: Usage): number | undefined {
  return dollars ?? credits;
}

/** At 0 or below, no further job may start. */
export function leftToSpend(cap: number | undefined, spent: Usage): number {
  return (cap ?? Infinity) - (billed(spent) ?? 0);
}
