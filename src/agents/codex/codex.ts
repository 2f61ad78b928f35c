import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { codexConditions } from './conditions';
import { codexHooks } from './hooks';
import { codexMcp } from './mcp';

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  markers: ['.codex'],
  homeFolder: () => homeFolder('.codex', 'CODEX_HOME'),
  sources: async () => (await import('./sources')).codexSources(codex.homeFolder()),
  rules: async () => (await import('./rules')).codexRules(codex.homeFolder()),
  hooks: codexHooks,
  mcp: codexMcp,
  shellTool: 'Bash',
  conditions: codexConditions,
  transcripts: async () => (await import('./transcripts')).codexTranscripts,
  headless: async () => (await import('./headless')).codexHeadless,
  memories: async () => (await import('./memories')).codexMemories,
};
