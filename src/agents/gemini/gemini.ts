import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';

export const gemini: Agent = {
  id: 'gemini',
  name: 'Gemini CLI',
  markers: ['.gemini', 'GEMINI.md'],
  homeFolder: () => homeFolder('.gemini'),
  ruleFile: { path: 'GEMINI.md' },
  sources: async (root) => (await import('./sources')).geminiSources(gemini.homeFolder(), root),
};
