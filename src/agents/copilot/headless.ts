import path from 'node:path';
import { eventsIn, type Headless, lastData } from '../formats/headless';
import { settingsIn } from '../formats/hook-conditions';
import { fieldsOf, textOf } from '../formats/payload';

export const copilotHeadless: Headless = {
  program: 'copilot',
  provider: 'GitHub',
  signIn: 'copilot login',

  asking(home) {
    const servers = Object.keys(fieldsOf(settingsIn(path.join(home, 'mcp-config.json')).mcpServers));
    return {
      args: [
        '--output-format=json',
        // No tool has this name.
        '--available-tools=none',
        '--no-custom-instructions',
        '--no-remote-export',
        '--disable-builtin-mcps',
        ...servers.map((name) => `--disable-mcp-server=${name}`),
      ],
    };
  },

  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    return {
      answer: textOf(lastData(events, 'assistant.message').content),
      error: textOf(lastData(events, 'session.error').message),
    };
  },
};
