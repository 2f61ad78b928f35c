import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { copilotConditions } from './conditions';
import { copilotHooks } from './hooks';
import { copilotMcp } from './mcp';

export const copilot: Agent = {
  id: 'copilot',
  name: 'Copilot',
  markers: ['.github/copilot-instructions.md', '.github/instructions', '.github/hooks', '.github/skills'],
  homeFolder: () => homeFolder('.copilot', 'COPILOT_HOME'),
  sources: async () => (await import('./sources')).copilotSources(copilot.homeFolder()),
  rules: async () => (await import('./rules')).copilotRules(copilot.homeFolder()),
  hooks: copilotHooks,
  mcp: copilotMcp,
  shellTool: 'bash',
  conditions: copilotConditions,
  transcripts: async () => (await import('./transcripts')).copilotTranscripts,
  headless: async () => (await import('./headless')).copilotHeadless,
  memories: async () => (await import('./memories')).copilotMemories,
};
