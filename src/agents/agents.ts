import { claude } from './claude/claude';
import { codex } from './codex/codex';
import { copilot } from './copilot/copilot';
import { cursor } from './cursor/cursor';
import type { Agent } from './formats/agent';
import { filesWithOurHooks } from './formats/installed';
import { gemini } from './gemini/gemini';
import { kiro } from './kiro/kiro';

export const AGENTS: readonly Agent[] = [kiro, claude, codex, gemini, copilot, cursor];

export function agentById(id: string | undefined): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}

export function agentsWithIds(ids: readonly string[]): Agent[] {
  return AGENTS.filter((agent) => ids.includes(agent.id));
}

export function agentNames(ids: readonly string[]): string[] {
  return agentsWithIds(ids).map((agent) => agent.name);
}

/**
 * The agent that ran `owner`'s hook entry, since some load another's file beside their own.
 * Undefined where that agent's own entry answers the same call, so that it is judged and counted once.
 */
export function callerOf(owner: Agent, payload: unknown, root: string): Agent | undefined {
  const { hooks } = owner;
  if (!hooks || hooks.sent?.(payload)) return owner;
  const guest = AGENTS.find(
    (agent) => agent.hooks?.alsoLoads?.includes(hooks.files.shared) && agent.hooks.sent?.(payload),
  );
  if (!guest?.hooks) return owner;
  return filesWithOurHooks(root, guest.hooks).length > 0 ? undefined : guest;
}

/** What people call an agent, as a pattern's alternatives. */
export const AGENT_WORDS = [...new Set(AGENTS.flatMap(({ id, name }) => [name.toLowerCase(), id]))].join('|');

/** What they call a steering file, which is named after its agent or is shared. */
export const STEERING_FILE_WORDS = String.raw`(?:agents|${AGENT_WORDS})\.md`;
