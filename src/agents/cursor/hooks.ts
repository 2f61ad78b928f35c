import { deleteAction, editAction, patchAction, shellAction, writeAction } from '../formats/actions';
import { HOOK_TIMEOUTS, type HookDialect, type Moment } from '../formats/hook-dialect';
import { forEitherShell, launchCommands } from '../formats/launch';
import { installerOf } from '../formats/our-entries';
import { type Fields, fieldsOf, matcherOf, nameOf, readPayload, type Tools } from '../formats/payload';
import { jsonReply, relayed } from '../formats/replies';

const FILE = '.cursor/hooks.json';

const EVENTS: Record<Moment, string> = {
  'session-start': 'sessionStart',
  prompt: 'beforeSubmitPrompt',
  'pre-tool': 'preToolUse',
  stop: 'stop',
};

/** The names of these inputs are not documented, and differ between versions. */
const fileOf = (input: Fields) => nameOf(input.file_path, input.path, input.target_file, input.target_notebook);

const change = (input: Fields) =>
  input.old_string === undefined
    ? writeAction(fileOf(input), input.content ?? input.contents)
    : editAction(fileOf(input), input.old_string, input.new_string, input.replace_all);

const TOOLS: Tools = {
  Shell: ({ command, working_directory, cwd }) => shellAction(command, nameOf(working_directory, cwd)),
  Write: change,
  StrReplace: change,
  EditNotebook: (input) => writeAction(fileOf(input)),
  ApplyPatch: ({ patch, input }) => patchAction(patch ?? input),
  Delete: (input) => deleteAction(fileOf(input)),
};

const commands = (moment: Moment) => forEitherShell(launchCommands('cursor', moment));

const entryAt = (moment: Moment) => ({
  list: ['hooks', EVENTS[moment]],
  member: {
    matcher: moment === 'pre-tool' ? matcherOf(TOOLS) : undefined,
    command: commands(moment).posix,
    timeout: HOOK_TIMEOUTS[moment],
  },
});

export const cursorHooks: HookDialect = {
  ...installerOf(entryAt, 1),
  files: { shared: FILE, local: FILE },
  commands,
  alsoLoads: ['.claude/settings.json'],
  sent: (payload) => fieldsOf(payload).cursor_version !== undefined,

  readCall(payload) {
    const fields = fieldsOf(payload);
    const { parent_conversation_id: parent, tool_input: input } = fields;
    const common = {
      ...fields,
      session_id: nameOf(parent, fields.conversation_id, fields.session_id),
      agent_id: nameOf(fields.subagent_id, parent),
      tool_input: typeof input === 'string' ? { input } : input,
    };
    return { ...readPayload(common, TOOLS), isInterrupted: fields.status === 'aborted' || undefined };
  },

  reply(moment, answer) {
    const { block, toPerson } = answer;
    if (moment === 'session-start') return jsonReply({ additional_context: relayed(answer) });
    // Some versions show the model only the person's message.
    if (block && moment === 'pre-tool') {
      return jsonReply({ permission: 'deny', agent_message: block, user_message: block });
    }
    // Cursor shows messages only with a verdict, and "allow" is not ours to say. Stderr goes to its Hooks output.
    return { ...jsonReply({ followup_message: moment === 'stop' ? block : undefined }), stderr: toPerson };
  },
};
