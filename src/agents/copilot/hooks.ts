import { HOOK_TIMEOUTS, type HookDialect, type Moment } from '../formats/hook-dialect';
import { launchCommands } from '../formats/launch';
import { type Entry, installerOf } from '../formats/our-entries';
import { fieldsOf, matcherOf } from '../formats/payload';
import { COMMON_EVENTS, commonReply, denial, jsonReply, relayed } from '../formats/replies';
import { readCall, TOOLS } from './calls';

/** The CLI and VS Code both read it. VS Code has no matchers. */
const FILE = '.github/hooks/misslog.json';

const EVENTS: Record<Moment, string> = {
  'session-start': 'sessionStart',
  prompt: 'userPromptSubmitted',
  'pre-tool': 'preToolUse',
  stop: 'agentStop',
};

const commands = (moment: Moment) => launchCommands('copilot', moment);

function entryAt(moment: Moment): Entry {
  const { posix: bash, windows: powershell } = commands(moment);
  const matcher = moment === 'pre-tool' ? matcherOf(TOOLS) : undefined;
  const member = { type: 'command', matcher, bash, powershell, timeoutSec: HOOK_TIMEOUTS[moment] };
  return { list: ['hooks', EVENTS[moment]], member };
}

export const copilotHooks: HookDialect = {
  ...installerOf(entryAt, 1),
  files: { shared: FILE, local: FILE },
  commands,
  alsoLoads: ['.claude/settings.json'],
  sent: (payload) => fieldsOf(payload).timestamp !== undefined,
  readCall,

  // One reply serves both: each finds its own fields in it, and passes over the other's.
  reply(moment, answer) {
    const common = commonReply(moment, answer);
    if (moment === 'stop') {
      const nested = { hookEventName: COMMON_EVENTS.stop, decision: 'block', reason: answer.block };
      return jsonReply({ ...common, hookSpecificOutput: answer.block ? nested : undefined });
    }
    // From its own file the CLI reads a denial only at the top level. It shows the person no `systemMessage`.
    if (!answer.block) return jsonReply({ ...common, additionalContext: relayed(answer) });
    return jsonReply({ ...common, ...denial(answer.block) });
  },
};
