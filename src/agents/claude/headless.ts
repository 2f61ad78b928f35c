import { type Headless, outcomeOfResult } from '../formats/headless';

export const claudeHeadless: Headless = {
  program: 'claude',
  provider: 'Anthropic',
  signIn: 'claude auth login',
  asking: () => ({
    args: [
      '--print',
      '--output-format=stream-json',
      '--verbose',
      '--tools=',
      '--safe-mode',
      '--strict-mcp-config',
      '--no-session-persistence',
    ],
    env: {
      // Even without tools, it would send along every file that the prompt names after an "@".
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      // It would try a key that was refused ten times, over minutes.
      CLAUDE_CODE_MAX_RETRIES: '2',
    },
  }),
  outcomeOf: outcomeOfResult,
};
