import path from 'node:path';
import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { geminiConditions } from './conditions';
import { geminiHooks } from './hooks';
import { geminiMcp } from './mcp';

export const gemini: Agent = {
  id: 'gemini',
  name: 'Gemini CLI',
  markers: ['.gemini', 'GEMINI.md'],
  // The variable stands in for the home, not for the folder in it.
  homeFolder: () => path.join(homeFolder('', 'GEMINI_CLI_HOME'), '.gemini'),
  sources: async (root) => (await import('./sources')).geminiSources(gemini.homeFolder(), root),
  rules: async (root) => (await import('./rules')).geminiRules(gemini.homeFolder(), root),
  hooks: geminiHooks,
  mcp: geminiMcp,
  shellTool: 'run_shell_command',
  conditions: geminiConditions,
  transcripts: async () => (await import('./transcripts')).geminiTranscripts,
  headless: async () => (await import('./headless')).geminiHeadless,
  memories: async () => (await import('./memories')).geminiMemories,
};
