import { type Headless, outcomeOfResult } from '../formats/headless';

const permissions = {
  allow: [],
  deny: ['Shell(*)', 'Write(**)', 'Write(/**)', 'Read(/**)', 'WebFetch(*)', 'Mcp(*:*)'],
};

export const cursorHeadless: Headless = {
  // It is also installed as `agent`, but so are other makers' programs.
  program: 'cursor-agent',
  provider: 'Cursor',
  signIn: 'cursor-agent login',
  asking: () => ({
    args: ['--print', '--output-format', 'stream-json', '--mode', 'ask', '--trust'],
    files: { '.cursor/cli.json': JSON.stringify({ permissions }) },
  }),
  outcomeOf: outcomeOfResult,
};
