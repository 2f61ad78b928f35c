// A cost cap over many jobs.
import * as z from 'zod/mini';
import type { Usage } from '../agents/formats/transcript';
import { MisslogError } from '../project/errors';

const amount = z.optional(z.number());
export const usageSchema = z.object({ inputTokens: amount, outputTokens: amount, credits: amount, dollars: amount });

/** Undefined where the agent tells only its tokens, or nothing, so that no cap can hold it. */
export function billed({ dollars, credits }: Usage): number | undefined {
  return dollars ?? credits;
}

/** `billed` is dollars or credits, whichever the agent counts in. */
export interface Cap {
  readonly amount: number;
  readonly unit: 'billed' | 'tokens';
}

export function readCap(text: string): Cap {
  const [, digits, size = '', word = ''] =
    /^\$?(\d+\.?\d*|\.\d+)([km]?)[ -]?(tokens|credits|dollars)?$/.exec(text.trim().toLowerCase()) ?? [];
  const amount = Number(digits) * ({ k: 1e3, m: 1e6 }[size] ?? 1);
  if (amount > 0) return { amount, unit: word === 'tokens' ? 'tokens' : 'billed' };
  throw new MisslogError(
    `--max-cost must be dollars or credits, such as 5, or tokens, such as 2M-tokens, but it is "${text}".`,
  );
}

/** Undefined where the agent has not said. */
export function costIn({ unit }: Cap, usage: Usage): number | undefined {
  const { inputTokens, outputTokens } = usage;
  if (unit === 'billed') return billed(usage);
  return (inputTokens ?? outputTokens) === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0);
}

/** For an agent that has not said what it spent in the cap's unit. */
export function whyUncounted(name: string, cap: Cap | undefined): string {
  const advice =
    cap?.unit === 'billed'
      ? 'in dollars or credits. Give the cap in tokens, as in --max-cost 2M-tokens'
      : 'in tokens. Give the cap in its own unit';
  return `The cost cap cannot hold, as ${name} does not say what it spends ${advice}.`;
}
