import type { Agent } from '../formats/agent';
import { homeFolder } from '../formats/home-folder';
import { claudeConditions } from './conditions';
import { claudeHooks } from './hooks';
import { claudeMcp } from './mcp';

export const claude: Agent = {
  id: 'claude',
  name: 'Claude Code',
  markers: ['.claude', 'CLAUDE.md', 'CLAUDE.local.md'],
  workFolders: ['.claude/plans', '.claude/worktrees'],
  homeFolder: () => homeFolder('.claude', 'CLAUDE_CONFIG_DIR'),
  sources: async () => (await import('./sources')).claudeSources(claude.homeFolder()),
  rules: async () => (await import('./rules')).claudeRules(claude.homeFolder()),
  hooks: claudeHooks,
  mcp: claudeMcp,
  shellTool: 'Bash',
  conditions: claudeConditions,
  transcripts: async () => (await import('./transcripts')).claudeTranscripts,
  headless: async () => (await import('./headless')).claudeHeadless,
  memories: async () => (await import('./memories')).claudeMemories,
};
