import { type Headless, outcomeOfResult } from '../formats/headless';

export const claudeHeadless: Headless = {
  program: 'claude',
  provider: 'Anthropic',
  signIn: 'claude auth login',
  asking: {
    args: [
      '--print',
      '--output-format=stream-json',
      '--verbose',
      '--tools=',
      '--strict-mcp-config',
      '--permission-mode=dontAsk',
      '--no-session-persistence',
      '--safe-mode',
    ],
  },
  outcomeOf: outcomeOfResult,
};
