import { eventsIn, type Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';

const POLICY = 'no-tools.toml';

export const geminiHeadless: Headless = {
  program: 'gemini',
  provider: 'Google',
  signIn: 'gemini',
  // The second is what an exit code keeps of the HTTP status.
  signedOutExitCodes: [41, 401 % 256],

  asking: () => ({
    args: [
      '--output-format=stream-json',
      '--skip-trust',
      // The default approval mode would still offer the tools that the person's settings allow.
      `--policy=${POLICY}`,
      '--extensions=none',
      '--allowed-mcp-server-names=none',
    ],
    files: { [POLICY]: '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n' },
  }),

  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const pieces = events
      .slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1)
      .filter(({ role }) => role === 'assistant');
    const { error } = events.findLast(({ type }) => type === 'result') ?? {};
    return { answer: pieces.map(({ content }) => textOf(content)).join(''), error: textOf(fieldsOf(error).message) };
  },
};
