import { claude } from './claude/claude';
import { codex } from './codex/codex';
import { copilot } from './copilot/copilot';
import { cursor } from './cursor/cursor';
import type { Agent } from './formats/agent';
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
