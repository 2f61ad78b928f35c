import { parseJsonc } from '../../project/jsonc';
import { editAction, shellAction, writeAction } from '../formats/actions';
import { HOOK_TIMEOUTS, type HookDialect, type Moment, MOMENTS } from '../formats/hook-dialect';
import { forEitherShell, launchCommands } from '../formats/launch';
import { groupedEntry, installerOf } from '../formats/our-entries';
import { fieldsOf, matcherOf, readPayload, type Tools } from '../formats/payload';
import { jsonReply } from '../formats/replies';

const FILE = '.gemini/settings.json';

const EVENTS: Record<Moment, string> = {
  'session-start': 'SessionStart',
  prompt: 'BeforeAgent',
  'pre-tool': 'BeforeTool',
  stop: 'AfterAgent',
};

const TOOLS: Tools = {
  run_shell_command: ({ command, dir_path }) => shellAction(command, dir_path),
  write_file: ({ file_path, content }) => writeAction(file_path, content),
  replace: (input) => editAction(input.file_path, input.old_string, input.new_string, input.allow_multiple),
};

const commands = (moment: Moment) => forEitherShell(launchCommands('gemini', moment));
const nameAt = (moment: Moment) => `misslog-${moment}`;

const installer = installerOf((moment) =>
  groupedEntry(EVENTS[moment], moment === 'pre-tool' ? matcherOf(TOOLS) : undefined, {
    name: nameAt(moment),
    type: 'command',
    command: commands(moment).posix,
    timeout: HOOK_TIMEOUTS[moment] * 1000,
  }),
);

/** Whether these settings switch off all hooks, or one of ours by its name. */
export function switchesOursOff(settings: unknown): boolean {
  const { enabled, disabled } = fieldsOf(fieldsOf(settings).hooksConfig);
  return enabled === false || (Array.isArray(disabled) && MOMENTS.some((moment) => disabled.includes(nameAt(moment))));
}

export const geminiHooks: HookDialect = {
  ...installer,
  files: { shared: FILE, local: FILE },
  commands,
  runsOurHooks: (text) => installer.runsOurHooks(text) && !switchesOursOff(parseJsonc(text).value),

  // A subagent's tool calls carry no mark, and it fires no prompt or stop.
  readCall(payload) {
    const call = readPayload(payload, TOOLS);
    // What session-start hooks added comes in front of the person's words.
    return { ...call, prompt: call.prompt?.replace(/^(?:<hook_context>[^]*?<\/hook_context>\s*)+/, '') };
  },

  reply(moment, { block, toAgent, toPerson }) {
    if (block) return jsonReply({ decision: 'deny', reason: block, systemMessage: toPerson });
    const takesContext = moment === 'session-start' || moment === 'prompt';
    const context = toAgent && takesContext ? { hookEventName: EVENTS[moment], additionalContext: toAgent } : undefined;
    return jsonReply({ systemMessage: toPerson, hookSpecificOutput: context });
  },
};
