import path from 'node:path';
import { stringify } from 'smol-toml';
import { npmPackage } from '../../scripts/tool-cache';
import { approvalsNeeded } from '../../src/agents/codex/approvals';
import { converse, type LiveAgent } from './live-agent';
import type { Scratch } from './scratch';
import type { Protocol, Step } from './scripted-model';

const VERSION = '0.177.4';

export const codex: LiveAgent = {
  id: 'codex',
  name: 'Codex',
  install: async () => path.join(await npmPackage('@openai/codex', VERSION), 'bin/codex.js'),

  protocol: () => RESPONSES_API,

  connect(scratch, url, { untrusted } = {}) {
    const settings = { ...offlineSettings(url), ...codexTrust(scratch), ...(untrusted && { hooks: {} }) };
    scratch.write({ '~/.codex/config.toml': stringify(settings) });
    return { SCRIPTED_KEY: 'dummy' };
  },

  run: (scratch, steps, { cwd, env, untrusted } = {}) =>
    converse(RESPONSES_API, steps, async (url) => {
      // Its sandbox needs kernel features that not every machine grants, and plays no part in hooks.
      const args = [await codex.install(), 'exec', '--json', '--sandbox', 'danger-full-access', 'Tidy up'];
      return scratch.run(process.execPath, args, {
        cwd,
        env: { ...codex.connect(scratch, url, { untrusted }), ...env },
      });
    }),
};

/** What approving our hooks saves. That the real Codex then runs them proves the keys and hashes which doctor expects. */
export function codexTrust({ root }: Scratch) {
  const state = Object.fromEntries(approvalsNeeded(root).map(({ key = '', hash }) => [key, { trusted_hash: hash }]));
  return { projects: { [root]: { trust_level: 'trusted' } }, hooks: { state } };
}

function offlineSettings(url: string): object {
  return {
    model_provider: 'scripted',
    model_providers: {
      scripted: { name: 'scripted', base_url: `${url}/v1`, env_key: 'SCRIPTED_KEY', wire_api: 'responses' },
    },
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    feedback: { enabled: false },
    otel: { metrics_exporter: 'none' },
    features: { plugins: false, remote_plugin: false, apps: false, daemon_auto_start: false, daemon_updates: false },
  };
}

/** Its models have one tool, whose JavaScript calls the others. */
function itemOf(step: Step, id: number): object {
  if ('say' in step) {
    return { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: step.say }] };
  }
  const [tool, input] =
    'shell' in step
      ? ['exec_command', { cmd: step.shell }]
      : 'write' in step
        ? ['apply_patch', `*** Begin Patch\n*** Add File: ${step.write}\n+${step.text}\n*** End Patch`]
        : [step.tool, step.input];
  const source = `text(await tools.${tool}(${JSON.stringify(input)}));`;
  return { type: 'custom_tool_call', id: `ctc_${id}`, call_id: `call_${id}`, name: 'exec', input: source };
}

const RESPONSES_API: Protocol = {
  isTurn: (url) => url === '/v1/responses',
  events: (step, id) => [
    { type: 'response.created', response: { id: `resp_${id}` } },
    { type: 'response.output_item.done', item: itemOf(step, id) },
    {
      type: 'response.completed',
      response: { id: `resp_${id}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
    },
  ],
};
