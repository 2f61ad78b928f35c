import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { cursorConditions } from './conditions';
import { cursorHooks } from './hooks';
import { cursorMcp } from './mcp';

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  markers: ['.cursor', '.cursorrules'],
  workFolders: ['.cursor/plans'],
  homeFolder: () => homeFolder('.cursor'),
  sources: async () => (await import('./sources')).cursorSources(cursor.homeFolder()),
  rules: async () => (await import('./rules')).cursorRules,
  hooks: cursorHooks,
  mcp: cursorMcp,
  shellTool: 'Shell',
  conditions: cursorConditions,
  transcripts: async () => (await import('./transcripts')).cursorTranscripts,
  headless: async () => (await import('./headless')).cursorHeadless,
  memories: async () => (await import('./memories')).cursorMemories,
};
