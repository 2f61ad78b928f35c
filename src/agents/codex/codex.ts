import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { codexConditions } from './conditions';
import { codexHooks } from './hooks';

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  markers: ['.codex'],
  homeFolder: () => homeFolder('.codex', 'CODEX_HOME'),
  sources: async () => (await import('./sources')).codexSources(codex.homeFolder()),
  rules: async () => (await import('./rules')).codexRules(codex.homeFolder()),
  hooks: codexHooks,
  shellTool: 'Bash',
  conditions: codexConditions,
  transcripts: async () => (await import('./transcripts')).codexTranscripts,
  headless: async () => (await import('./headless')).codexHeadless,
  memories: async () => (await import('./memories')).codexMemories,
};
