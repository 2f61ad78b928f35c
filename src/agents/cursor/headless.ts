import { flag, type Headless, lastOf, outcomeOfResult, type ToolSet } from '../formats/headless';
import { fieldsOf } from '../formats/payload';
import { numberOf, sumOf } from '../formats/transcript-text';
import { cursorCarrier } from './carrier';
import { readEvent } from './stream';

const permissions = {
  allow: [],
  deny: ['Shell(*)', 'Write(**)', 'Write(/**)', 'Read(/**)', 'WebFetch(*)', 'Mcp(*:*)'],
};

const PRINTING = ['--print', '--output-format', 'stream-json', '--trust'];

/** Left to itself, it edits the folder and refuses what would need an approval. */
const MODES: Record<ToolSet, string[]> = { 'read-only': ['--mode', 'ask'], edits: [], all: ['--force'] };

export const cursorHeadless: Headless = {
  // It is also installed as `agent`, but so are other makers' programs.
  program: 'cursor-agent',
  provider: 'Cursor',
  signIn: 'cursor-agent login',
  inCi: { install: 'curl -fsS https://cursor.com/install | bash', key: 'CURSOR_API_KEY', maxCost: '40M-tokens' },
  carrier: cursorCarrier,

  asking: () => ({
    args: [...PRINTING, ...MODES['read-only']],
    files: { '.cursor/cli.json': JSON.stringify({ permissions }) },
  }),

  working: ({ tools, model }) => ({ args: [...PRINTING, ...MODES[tools], ...flag('model', model)] }),

  outcomeOf(events) {
    const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = fieldsOf(lastOf(events, 'result').usage);
    const read = inputTokens === undefined ? undefined : sumOf(inputTokens, cacheReadTokens, cacheWriteTokens);
    return { ...outcomeOfResult(events), usage: { inputTokens: read, outputTokens: numberOf(outputTokens) } };
  },

  stepsIn: (events) => events.flatMap(readEvent),
};
