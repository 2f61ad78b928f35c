import { flag, type Headless, lastOf, type Task, type Walls } from '../formats/headless';
import { fieldsOf, nameOf, textOf } from '../formats/payload';
import { numberOf } from '../formats/transcript-text';
import { codexCarrier } from './carrier';
import { userConfig } from './user-config';

const TOOLS = [
  'shell_tool',
  'unified_exec',
  'view_image',
  'multi_agent',
  'browser_use',
  'computer_use',
  'image_generation',
];
/** What comes with the person's account or history. */
const PERSONAL = ['apps', 'plugins', 'memories'];

export const codexHeadless: Headless = {
  program: 'codex',
  provider: 'OpenAI',
  signIn: 'codex login',
  inCi: { install: 'npm install --global @openai/codex', key: 'CODEX_API_KEY', maxCost: '40M-tokens' },
  carrier: codexCarrier,

  asking(home) {
    const settings = [
      ...switchedOff([...TOOLS, ...PERSONAL, 'hooks']),
      withoutServers(home),
      'agents.enabled=false',
      'web_search=disabled',
    ];
    // Its patch tool cannot be taken away. The sandbox is what refuses it.
    return { args: execArgs(['--sandbox=read-only', '--ephemeral'], settings) };
  },

  working(task) {
    const { tools, root, home, isCleanHome, model, walls } = task;
    const settings = [
      // Unlike `--trust`, this saves nothing.
      `projects=${table([[root, '{trust_level="trusted"}']])}`,
      ...switchedOff(isCleanHome || tools === 'read-only' ? PERSONAL : []),
      ...(tools === 'read-only' ? [withoutServers(home, `${root}/.codex`)] : []),
      ...(walls ? profileOf(walls) : []),
    ];
    // An approval is tied to the hook file's path, so a new folder has none, and its hooks are skipped in silence.
    const flags = ['--dangerously-bypass-hook-trust', ...flag('sandbox', sandboxFor(task)), ...flag('model', model)];
    return { args: execArgs(flags, settings) };
  },

  ownSandbox: (walls) => ['sandbox', ...configFlags(profileOf(walls)), '--'],

  outcomeOf(events) {
    const message = events.map(({ item }) => fieldsOf(item)).findLast(({ type }) => type === 'agent_message');
    const { input_tokens, output_tokens } = fieldsOf(lastOf(events, 'turn.completed').usage);
    return {
      answer: textOf(message?.text),
      error: textOf(fieldsOf(lastOf(events, 'turn.failed').error).message),
      session: nameOf(lastOf(events, 'thread.started').thread_id),
      usage: { inputTokens: numberOf(input_tokens), outputTokens: numberOf(output_tokens) },
    };
  },
};

function execArgs(flags: readonly string[], settings: readonly string[]): string[] {
  // With that feature, it would wait for ever for a provider that cannot be reached.
  const unattended = ['approval_policy=never', 'notify=[]', ...switchedOff(['unbounded_connection_retries'])];
  return ['exec', '--json', '--skip-git-repo-check', ...flags, ...configFlags([...unattended, ...settings]), '-'];
}

function sandboxFor({ tools, home, walls }: Task): string | undefined {
  if (tools === 'all') return walls ? undefined : 'danger-full-access';
  if (tools === 'read-only') return 'read-only';
  const { sandbox_mode, default_permissions } = userConfig(home);
  // Left out, the flag leaves the person's own choice in force.
  const letsEdit = default_permissions ? default_permissions !== ':read-only' : sandbox_mode === 'danger-full-access';
  return letsEdit ? undefined : 'workspace-write';
}

function profileOf({ writable, hidden, readable }: Walls): string[] {
  const rules = Object.entries({ read: [':root', ...readable], deny: hidden, write: writable }).flatMap(
    ([access, paths]) => paths.map((file): Entry => [file, `"${access}"`]),
  );
  return ['default_permissions=misslog', `permissions.misslog={filesystem=${table(rules)},network={enabled=true}}`];
}

/** MCP servers run outside its sandbox, and can only be switched off by name. */
function withoutServers(...folders: string[]): string {
  const names = folders.flatMap((folder) => Object.keys(fieldsOf(userConfig(folder).mcp_servers)));
  return `mcp_servers=${table(names.map((name) => [name, '{enabled=false}']))}`;
}

/** Unlike `--disable`, a setting that some version does not know is no error. */
function switchedOff(features: readonly string[]): string[] {
  return features.map((feature) => `features.${feature}=false`);
}

function configFlags(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => flag('config', setting));
}

type Entry = readonly [key: string, toml: string];

function table(entries: readonly Entry[]): string {
  return `{${[...new Map(entries)].map(([key, value]) => `${JSON.stringify(key)}=${value}`).join(',')}}`;
}
