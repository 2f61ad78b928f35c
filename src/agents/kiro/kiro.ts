import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { kiroConditions } from './conditions';
import { kiroHooks } from './hooks';
import { kiroMcp } from './mcp';

export const kiro: Agent = {
  id: 'kiro',
  name: 'Kiro',
  markers: ['.kiro'],
  workFolders: ['.kiro/specs'],
  homeFolder: () => homeFolder('.kiro', 'KIRO_HOME'),
  sources: async () => (await import('./sources')).kiroSources(kiro.homeFolder()),
  rules: async () => (await import('./rules')).kiroRules(kiro.homeFolder()),
  hooks: kiroHooks,
  mcp: kiroMcp,
  shellTool: 'execute_bash',
  conditions: kiroConditions,
  transcripts: async () => (await import('./transcripts')).kiroTranscripts,
  headless: async () => (await import('./headless')).kiroHeadless,
  memories: async () => (await import('./memories')).kiroMemories,
};
