import type { Usage } from '../agents/formats/transcript';
import { counted } from '../project/wording';

/** In the unit that the agent bills, where it records one. */
export function describeCost({ dollars, credits, inputTokens, outputTokens }: Usage): string | undefined {
  if (dollars) return `$${dollars.toFixed(2)}`;
  if (credits !== undefined) return counted(Number(credits.toFixed(2)), 'credit');
  if (inputTokens === undefined && outputTokens === undefined) return undefined;
  const tokens = (inputTokens ?? 0) + (outputTokens ?? 0);
  const [size, unit] = tokens >= 1e6 ? [1e6, 'M'] : tokens >= 1e3 ? [1e3, 'K'] : [1, ''];
  return `${Number((tokens / size).toPrecision(3))}${unit} tokens`;
}
