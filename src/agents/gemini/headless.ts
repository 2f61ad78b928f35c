import path from 'node:path';
import { flag, type Headless, lastOf } from '../formats/headless';
import { fieldsOf, nameOf, textOf } from '../formats/payload';
import { numberOf } from '../formats/transcript-text';
import { geminiCarrier } from './carrier';

const POLICY = 'policy.toml';
const READERS = ['read_file', 'read_many_files', 'list_directory', 'glob', 'grep_search', 'activate_skill'];
const PRINTING = '--output-format=stream-json';
const WITHOUT_SERVERS = ['--extensions=none', '--allowed-mcp-server-names=none'];

/** The default approval mode would still offer the tools that the person's settings allow. */
const DENIAL = rule('*', 'deny', 998);

export const geminiHeadless: Headless = {
  program: 'gemini',
  provider: 'Google',
  signIn: 'gemini',
  inCi: { install: 'npm install --global @google/gemini-cli', key: 'GEMINI_API_KEY', maxCost: '40M-tokens' },
  carrier: geminiCarrier,
  // The second is what an exit code keeps of the HTTP status.
  signedOutExitCodes: [41, 401 % 256],

  asking: () => ({
    args: [PRINTING, '--skip-trust', `--policy=${POLICY}`, ...WITHOUT_SERVERS],
    files: { [POLICY]: DENIAL },
  }),

  working({ tools, scratch, model }) {
    const args = [PRINTING, ...flag('model', model)];
    // `--skip-trust` would load no hooks.
    const env = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };
    if (tools !== 'read-only')
      return { args: [...args, `--approval-mode=${tools === 'all' ? 'yolo' : 'auto_edit'}`], env };
    const files = { [POLICY]: DENIAL + rule(READERS, 'allow', 999) };
    return { args: [...args, `--policy=${path.join(scratch, POLICY)}`, ...WITHOUT_SERVERS], env, files };
  },

  outcomeOf(events) {
    const pieces = events
      .slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1)
      .filter(({ role }) => role === 'assistant');
    const { status, error, stats } = lastOf(events, 'result');
    const { input_tokens, output_tokens } = fieldsOf(stats);
    return {
      answer: pieces.map(({ content }) => textOf(content)).join(''),
      error: textOf(fieldsOf(error).message, status === 'error' && (lastOf(events, 'error').message ?? status)),
      session: nameOf(lastOf(events, 'init').session_id),
      usage: { inputTokens: numberOf(input_tokens), outputTokens: numberOf(output_tokens) },
    };
  },
};

function rule(tools: string | readonly string[], decision: string, priority: number): string {
  return `[[rule]]\ntoolName = ${JSON.stringify(tools)}\ndecision = "${decision}"\npriority = ${priority}\n`;
}
