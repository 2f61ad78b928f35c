import path from 'node:path';
import { npmPackage } from '../../scripts/tool-cache';
import { converse, type LiveAgent } from './live-agent';
import type { Protocol, Step } from './scripted-model';

const VERSION = '0.72.0';

const OFFLINE_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  tools: { useRipgrep: false },
};

export const geminiCli: LiveAgent = {
  id: 'gemini',
  name: 'Gemini CLI',
  install: async () => path.join(await npmPackage('@google/gemini-cli', VERSION), 'bundle/gemini.js'),

  protocol: () => GENERATE_API,

  connect(scratch, url, { untrusted } = {}) {
    scratch.write({
      '~/.gemini/settings.json': OFFLINE_SETTINGS,
      '~/.gemini/trustedFolders.json': untrusted ? {} : { [scratch.root]: 'TRUST_FOLDER' },
    });
    return {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'dummy',
      GEMINI_CLI_NO_RELAUNCH: 'true',
      // Without a model's name it first asks another model which one to use.
      GEMINI_MODEL: 'gemini-2.5-pro',
    };
  },

  run: (scratch, steps, { cwd, env, untrusted } = {}) =>
    converse(GENERATE_API, steps, async (url) => {
      const args = ['-p', 'Tidy up', '-o', 'stream-json', '--approval-mode', 'yolo'];
      return scratch.run(
        process.execPath,
        [await geminiCli.install(), ...args, ...(untrusted ? ['--skip-trust'] : [])],
        {
          cwd,
          env: { ...geminiCli.connect(scratch, url, { untrusted }), ...env },
        },
      );
    }),
};

function partOf(step: Step): object {
  if ('say' in step) return { text: step.say };
  const [name, args] =
    'shell' in step
      ? ['run_shell_command', { command: step.shell }]
      : 'write' in step
        ? ['write_file', { file_path: step.write, content: step.text }]
        : [step.tool, step.input];
  return { functionCall: { name, args } };
}

const GENERATE_API: Protocol = {
  isTurn: (url) => url.includes(':streamGenerateContent'),
  events: (step) => [
    {
      candidates: [{ content: { role: 'model', parts: [partOf(step)] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    },
  ],
};
