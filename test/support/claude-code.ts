import path from 'node:path';
import { npmPackage } from '../../scripts/tool-cache';
import { converse, isTurnWith, type LiveAgent, type RunOptions } from './live-agent';
import type { Scratch } from './scratch';
import type { Protocol, Step } from './scripted-model';

const VERSION = '2.1.358';

export const claudeCode: LiveAgent = {
  id: 'claude',
  name: 'Claude Code',
  install: installClaudeCode,
  protocol: messagesApi,
  connect: (_, url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  run: runClaudeCode,
};

export async function installClaudeCode(): Promise<string> {
  const folder = await npmPackage(`@anthropic-ai/claude-code-${process.platform}-${process.arch}`, VERSION);
  return path.join(folder, 'claude');
}

export function runClaudeCode(scratch: Scratch, steps: readonly Step[], options: RunOptions = {}) {
  return converse(messagesApi(scratch), steps, async (url) => {
    const env = { ...claudeCode.connect(scratch, url), ...options.env };
    const args = ['-p', 'Tidy up', '--permission-mode', 'acceptEdits', '--allowedTools=Bash'];
    const output = ['--output-format', 'stream-json', '--verbose'];
    return scratch.run(await installClaudeCode(), [...args, ...output], { cwd: options.cwd, env });
  });
}

function messagesApi(scratch: Scratch): Protocol {
  const blockOf = (step: Step, id: number) => {
    if ('say' in step)
      return [
        { type: 'text', text: '' },
        { type: 'text_delta', text: step.say },
      ];
    const [name, input] =
      'shell' in step
        ? ['Bash', { command: step.shell }]
        : 'write' in step
          ? ['Write', { file_path: scratch.path(step.write), content: step.text }]
          : [step.tool, step.input];
    return [
      { type: 'tool_use', id: `toolu_${id}`, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ];
  };
  return {
    isTurn: (url, body) => /^\/v1\/messages(?:\?|$)/.test(url) && isTurnWith('Bash', body),
    events(step, id) {
      const [block, delta] = blockOf(step, id);
      const usage = { input_tokens: 1, output_tokens: 1 };
      const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
      return [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: 'say' in step ? 'end_turn' : 'tool_use' }, usage },
        { type: 'message_stop' },
      ];
    },
  };
}
