import path from 'node:path';
import { npmPackage } from '../../scripts/tool-cache';
import { converse, isTurnWith, type LiveAgent } from './live-agent';
import type { Scratch } from './scratch';
import type { Protocol, Step } from './scripted-model';

const VERSION = '1.0.102';

export const copilotCli: LiveAgent = {
  id: 'copilot',
  name: 'Copilot CLI',
  install: async () => path.join(await npmPackage('@github/copilot', VERSION), 'npm-loader.js'),

  protocol: chatApi,

  connect(scratch, url, { untrusted } = {}) {
    scratch.write({ '~/.copilot/config.json': { trustedFolders: untrusted ? [] : [scratch.root] } });
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'claude-sonnet-4.5',
      // It unpacks over 200 MB of itself into the cache, which one test run can share.
      XDG_CACHE_HOME: path.join(scratch.env.TMPDIR ?? scratch.home, 'cache'),
    };
  },

  run: (scratch, steps, { cwd, env, untrusted } = {}) =>
    converse(chatApi(scratch), steps, async (url) => {
      const args = [await copilotCli.install(), '-p', 'Tidy up', '--output-format', 'json', '--allow-all-tools'];
      return scratch.run(process.execPath, args, {
        cwd,
        env: { ...copilotCli.connect(scratch, url, { untrusted }), ...env },
      });
    }),
};

function chatApi(scratch: Scratch): Protocol {
  const deltaOf = (step: Step, id: number) => {
    if ('say' in step) return { content: step.say };
    const [name, input] =
      'shell' in step
        ? ['bash', { command: step.shell, description: 'Run it' }]
        : 'write' in step
          ? ['create', { path: scratch.path(step.write), file_text: step.text }]
          : [step.tool, step.input];
    const call = { name, arguments: JSON.stringify(input) };
    return { tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: call }] };
  };
  return {
    isTurn: (url, body) => url === '/v1/chat/completions' && isTurnWith('bash', body),
    events(step, id) {
      const chunk = { id: `chat_${id}`, object: 'chat.completion.chunk', created: 1, model: 'scripted' };
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
      return [
        { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...deltaOf(step, id) } }] },
        { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'say' in step ? 'stop' : 'tool_calls' }], usage },
        '[DONE]',
      ];
    },
  };
}
