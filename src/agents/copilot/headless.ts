import path from 'node:path';
import { flag, type Headless, lastData, lastOf, type ToolSet } from '../formats/headless';
import { settingsIn } from '../formats/hook-conditions';
import { fieldsOf, nameOf, textOf } from '../formats/payload';
import { copilotCarrier } from './carrier';

const PRINTING = ['--output-format=json', '--no-remote-export'];

const PERMISSIONS: Record<ToolSet, string> = {
  'read-only': '--available-tools=view,grep,rg,glob,skill',
  edits: '--allow-tool=write',
  all: '--allow-all',
};

export const copilotHeadless: Headless = {
  program: 'copilot',
  provider: 'GitHub',
  signIn: 'copilot login',
  inCi: { install: 'npm install --global @github/copilot', key: 'COPILOT_GITHUB_TOKEN', maxCost: '40M-tokens' },
  carrier: copilotCarrier,

  // No tool has that name.
  asking: (home) => ({
    args: [...PRINTING, '--available-tools=none', '--no-custom-instructions', ...withoutServers(home)],
  }),

  working: ({ tools, home, model }) => ({
    args: [
      ...PRINTING,
      '--trust-folder',
      '--no-ask-user',
      PERMISSIONS[tools],
      ...(tools === 'read-only' ? withoutServers(home) : []),
      ...flag('model', model),
    ],
  }),

  outcomeOf(events) {
    // It may recover from an error, and then answers after it.
    const answered = events.findLastIndex(({ type }) => type === 'assistant.message');
    return {
      answer: textOf(lastData(events, 'assistant.message').content),
      error: textOf(lastData(events.slice(answered + 1), 'session.error').message),
      session: nameOf(lastOf(events, 'result').sessionId),
    };
  },
};

function withoutServers(home: string): string[] {
  const servers = Object.keys(fieldsOf(settingsIn(path.join(home, 'mcp-config.json')).mcpServers));
  return ['--disable-builtin-mcps', ...servers.flatMap((name) => flag('disable-mcp-server', name))];
}
