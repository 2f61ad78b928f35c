import { eventsIn, type Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';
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
/** With the last, it would wait for ever for a provider that cannot be reached. */
const EXTRAS = ['apps', 'plugins', 'hooks', 'memories', 'unbounded_connection_retries'];

export const codexHeadless: Headless = {
  program: 'codex',
  provider: 'OpenAI',
  signIn: 'codex login',

  asking(home) {
    // MCP servers run outside its sandbox, and can only be switched off by name.
    const servers = Object.keys(fieldsOf(userConfig(home).mcp_servers));
    // Unlike `--disable`, a setting that some version does not know is no error.
    const settings = [
      ...[...TOOLS, ...EXTRAS].map((feature) => `features.${feature}=false`),
      `mcp_servers={${servers.map((name) => `${JSON.stringify(name)}={enabled=false}`).join(',')}}`,
      'agents.enabled=false',
      'approval_policy=never',
      'web_search=disabled',
      'notify=[]',
    ];
    // Its patch tool cannot be taken away. The sandbox is what refuses it.
    const flags = ['--json', '--sandbox=read-only', '--skip-git-repo-check', '--ephemeral'];
    return { args: ['exec', ...flags, ...settings.map((setting) => `--config=${setting}`), '-'] };
  },

  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const message = events.map(({ item }) => fieldsOf(item)).findLast(({ type }) => type === 'agent_message');
    const failure = events.find(({ type }) => type === 'turn.failed');
    return { answer: textOf(message?.text), error: textOf(fieldsOf(failure?.error).message) };
  },
};
