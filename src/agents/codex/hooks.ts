import { patchAction, shellAction } from '../formats/actions';
import { type Commands, HOOK_TIMEOUTS, type HookDialect, type Moment } from '../formats/hook-dialect';
import { launchCommands } from '../formats/launch';
import { type Entry, groupedEntry, installerOf } from '../formats/our-entries';
import { matcherOf, readPayload, type Tools } from '../formats/payload';
import { COMMON_EVENTS, commonReply, jsonReply } from '../formats/replies';

const FILE = '.codex/hooks.json';

/** Calls from inside code mode arrive under the same two names. */
const TOOLS: Tools = {
  Bash: ({ command }) => shellAction(command),
  apply_patch: ({ command }) => patchAction(command),
};

function commands(moment: Moment): Commands {
  const { posix, windows } = launchCommands('codex', moment);
  // On Windows some versions run a hook in cmd and some in PowerShell. This reads the same in both.
  return { posix, windows: `powershell -NoProfile -Command "${windows}"` };
}

export function matcherAt(moment: Moment): string | undefined {
  return moment === 'pre-tool' ? matcherOf(TOOLS) : undefined;
}

export function entryAt(moment: Moment): Entry {
  const { posix, windows } = commands(moment);
  const hook = { type: 'command', command: posix, commandWindows: windows, timeout: HOOK_TIMEOUTS[moment] };
  return groupedEntry(COMMON_EVENTS[moment], matcherAt(moment), hook);
}

export const codexHooks: HookDialect = {
  ...installerOf(entryAt),
  files: { shared: FILE, local: FILE },
  commands,
  readCall: (payload) => readPayload(payload, TOOLS),
  reply: (moment, answer) => jsonReply(commonReply(moment, answer)),
};
