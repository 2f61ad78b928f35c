import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { editAction, severalActions, shellAction, writeAction } from '../formats/actions';
import { HOOK_TIMEOUTS, type HookDialect, type Moment } from '../formats/hook-dialect';
import { forEitherShell, launchCommands } from '../formats/launch';
import { groupedEntry, installerOf } from '../formats/our-entries';
import { type Fields, fieldsOf, readPayload, type Tools } from '../formats/payload';
import { COMMON_EVENTS, commonReply, jsonReply } from '../formats/replies';

const edit = (file: unknown, input: Fields) => editAction(file, input.old_string, input.new_string, input.replace_all);

const TOOLS: Tools = {
  Bash: ({ command }) => shellAction(command),
  PowerShell: ({ command }) => shellAction(command),
  Write: ({ file_path, content }) => writeAction(file_path, content),
  Edit: (input) => edit(input.file_path, input),
  MultiEdit: ({ file_path, edits }) => severalActions(edits, (each) => edit(file_path, each)),
  NotebookEdit: ({ notebook_path }) => writeAction(notebook_path),
};

const MATCHERS: Partial<Record<Moment, string>> = {
  // Compacting starts no new session, and must not repeat what the person was told.
  'session-start': 'startup|resume|clear',
  // A plain list, which the agents that borrow this file translate name by name.
  'pre-tool': Object.keys(TOOLS).join('|'),
};

/** Hooks run wherever the agent last went, which may be another repository. */
const commands = (moment: Moment) => forEitherShell(launchCommands('claude', moment, 'CLAUDE_PROJECT_DIR'));

// A command string, never `args`: that form fails under an agent that borrows this file, and denies its tool.
const installer = installerOf((moment) =>
  groupedEntry(COMMON_EVENTS[moment], MATCHERS[moment], {
    type: 'command',
    command: commands(moment).posix,
    timeout: HOOK_TIMEOUTS[moment],
  }),
);

/** Claude Code drops a whole settings file over one comment or trailing comma. */
export function readSettings(text: string): Fields | undefined {
  const settings = parseJson(text.replace(/^\uFEFF/, ''));
  return isRecord(settings) ? settings : undefined;
}

export const claudeHooks: HookDialect = {
  ...installer,
  files: { shared: '.claude/settings.json', local: '.claude/settings.local.json' },
  commands,

  runsOurHooks(text) {
    const settings = readSettings(text);
    return settings !== undefined && settings.disableAllHooks !== true && installer.runsOurHooks(text);
  },

  sent(payload) {
    // An agent that was started from Claude Code's shell inherits the variable, but has a session of its own.
    const session = process.env.CLAUDE_CODE_SESSION_ID;
    return session !== undefined && fieldsOf(payload).session_id === session;
  },

  readCall: (payload) => readPayload(payload, TOOLS),
  reply: (moment, answer) => jsonReply(commonReply(moment, answer)),
};
