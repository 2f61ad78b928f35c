import { appendAction, deleteAction, editAction, editorAction, shellAction, writeAction } from '../formats/actions';
import { HOOK_TIMEOUTS, type HookDialect, type Moment } from '../formats/hook-dialect';
import { forEitherShell, launchCommands } from '../formats/launch';
import { installerOf } from '../formats/our-entries';
import { matcherOf, readPayload, type Tools } from '../formats/payload';
import { COMMON_EVENTS, relayed } from '../formats/replies';

const FILE = '.kiro/hooks/misslog.json';

const TOOLS: Tools = {
  // The older engine sends every kind of edit as `fs_write`, and names the kind in `command`.
  fs_write: (input) => (input.text === undefined ? editorAction(input) : writeAction(input.path, input.text)),
  fs_append: ({ path, text }) => appendAction(path, text),
  str_replace: ({ path, oldStr, newStr, replace_all }) => editAction(path, oldStr, newStr, replace_all),
  delete_file: ({ targetFile }) => deleteAction(targetFile),
  execute_bash: ({ command, cwd }) => shellAction(command, cwd),
  execute_pwsh: ({ command, cwd }) => shellAction(command, cwd),
};

const commands = (moment: Moment) => forEitherShell(launchCommands('kiro', moment));

const entryAt = (moment: Moment) => ({
  list: ['hooks'],
  member: {
    name: `misslog-${moment}`,
    trigger: COMMON_EVENTS[moment],
    matcher: moment === 'pre-tool' ? matcherOf(TOOLS) : undefined,
    timeout: HOOK_TIMEOUTS[moment],
    action: { type: 'command', command: commands(moment).posix },
  },
});

export const kiroHooks: HookDialect = {
  ...installerOf(entryAt, 'v1'),
  files: { shared: FILE, local: FILE },
  commands,
  readCall: (payload) => readPayload(payload, TOOLS),

  reply(moment, answer) {
    const { block, toAgent, toPerson } = answer;
    if (block && moment === 'pre-tool') return { stderr: block, refusesByExitCode: true };
    if (block) return { stdout: JSON.stringify({ decision: 'block', reason: block }), stderr: toPerson };
    const becomesContext = moment === 'session-start' || moment === 'prompt';
    return becomesContext ? { stdout: relayed(answer) } : { stdout: toAgent, stderr: toPerson };
  },
};
