import path from 'node:path';
import { flag, type Headless, lastData } from '../formats/headless';
import { textOf } from '../formats/payload';
import { kiroCarrier } from './carrier';
import { readStream } from './stream';

/** Trusting no tool is not enough, as the person's own rules may allow some. A denial outranks those. */
const AGENT = {
  name: 'misslog-asking',
  description: 'Answers one question for Misslog.',
  tools: [],
  includeMcpJson: false,
  permissions: { rules: [{ capability: 'all', effect: 'deny' }] },
};

const READER = {
  name: 'misslog-reading',
  description: 'Reads a folder for Misslog.',
  tools: ['read'],
  includeMcpJson: false,
  permissions: {
    rules: ['fs_write', 'shell', 'mcp', 'subagent'].map((capability) => ({ capability, effect: 'deny' })),
  },
};

const PRINTING = ['chat', '--v3', '--no-interactive', '--output-format=stream-json', '--trust-workspace'];

export const kiroHeadless: Headless = {
  program: 'kiro-cli',
  provider: 'Amazon Web Services',
  signIn: 'kiro-cli login',
  inCi: { install: 'curl -fsSL https://cli.kiro.dev/install | bash', key: 'KIRO_API_KEY', maxCost: '400' },
  carrier: kiroCarrier,

  asking: () => ({
    args: [...PRINTING, `--agent=${AGENT.name}`, '--trust-tools='],
    files: { [`.kiro/agents/${AGENT.name}.json`]: JSON.stringify(AGENT) },
  }),

  working({ tools, scratch, model }) {
    const args = [...PRINTING, ...flag('model', model)];
    if (tools === 'all') return { args: [...args, '--trust-all-tools'] };
    if (tools === 'edits')
      return { args: [...args, '--trust-tools=read_file,fs_write,fs_append,str_replace,delete_file'] };
    // It finds an agent only in the folder or in its home, and neither is ours to write. Its sign-in is elsewhere.
    return {
      args: [...args, `--agent=${READER.name}`, '--trust-tools=read_file'],
      env: { KIRO_HOME: path.join(scratch, '.kiro') },
      files: { [`.kiro/agents/${READER.name}.json`]: JSON.stringify(READER) },
    };
  },

  outcomeOf(events) {
    const { status, stopReason, finalText, finalTextTruncated } = lastData(events, 'runFinished');
    return {
      answer: finalTextTruncated
        ? readStream(events).findLast((step) => step.type === 'reply')?.text
        : textOf(finalText),
      error: textOf(lastData(events, 'runError').message, status === 'error' && (stopReason ?? status)),
    };
  },

  stepsIn: readStream,
};
