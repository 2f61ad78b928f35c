import { AGENTS } from '../agents/agents';
import { readConfig } from '../config/read-config';
import type { FileEdit } from '../project/plan';
import type { Harness } from './harness';
import { loadingOf } from './loading';

export interface AlwaysLoaded {
  /** The agent in use that would load the most. Where none is known to be in use, any may come. */
  readonly agent: string;
  /** Estimated tokens, without and with the edits. */
  readonly before: number;
  readonly after: number;
  readonly budget: number;
  /** The ids of what it would load, largest first. */
  readonly files: string[];
}

/** The steering that every session starts with: the project's, the user's own, and what those import. */
export async function alwaysLoaded(harness: Harness, edits: readonly FileEdit[]): Promise<AlwaysLoaded> {
  const loading = await loadingOf(harness);
  const measure = (agent: string, applied: readonly FileEdit[]) => {
    const sizes = loading(agent, applied)
      .filter(({ applies }) => applies === 'always')
      .map(({ path, text }) => ({ path, tokens: estimateTokens(text) }))
      .sort((a, b) => b.tokens - a.tokens);
    return { tokens: sizes.reduce((sum, { tokens }) => sum + tokens, 0), files: sizes.map(({ path }) => path) };
  };
  const [most = { agent: '', tokens: 0, files: [] }] = (
    harness.agents.length > 0 ? harness.agents : AGENTS.map(({ id }) => id)
  )
    .map((agent) => ({ agent, ...measure(agent, edits) }))
    .sort((a, b) => b.tokens - a.tokens);
  const { agent, tokens: after, files } = most;
  return { agent, before: measure(agent, []).tokens, after, budget: readConfig(harness.project).steeringBudget, files };
}

/** Four bytes of UTF-8 to a token. Counting characters would make Japanese look a third of its cost. */
function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text.replace(/^\uFEFF|\r(?=\n)/g, '')) / 4);
}
