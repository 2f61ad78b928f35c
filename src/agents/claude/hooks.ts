import * as z from 'zod/mini';
import { parseJson } from '../../project/stored';
import { hasEntries, withEntries, withoutEntries } from '../formats/grouped-entries';
import { HOOK_TIMEOUTS, type HookDialect, launch, LAUNCHER_PATH, type Moment, MOMENTS } from '../formats/hook-dialect';
import { filePath, optionalText, readPayload, toolReader } from '../formats/payload';

const EVENTS: Record<Moment, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'pre-tool': 'PreToolUse',
  stop: 'Stop',
};

const editSchema = z.object({ old_string: z.string(), new_string: z.string(), replace_all: z.optional(z.boolean()) });

function replacement({ old_string, new_string, replace_all }: z.infer<typeof editSchema>) {
  return { from: old_string, to: new_string, all: replace_all };
}

const TOOLS = {
  Bash: toolReader(z.object({ command: z.string() }), ({ command }) => ({ kind: 'shell', script: command })),
  Write: toolReader(z.object({ file_path: filePath, content: optionalText }), ({ file_path, content }) => ({
    kind: 'write',
    path: file_path,
    text: content,
  })),
  Edit: toolReader(z.extend(editSchema, { file_path: filePath }), (edit) => ({
    kind: 'edit',
    path: edit.file_path,
    replacements: [replacement(edit)],
  })),
  MultiEdit: toolReader(z.object({ file_path: filePath, edits: z.array(editSchema) }), ({ file_path, edits }) => ({
    kind: 'edit',
    path: file_path,
    replacements: edits.map(replacement),
  })),
  NotebookEdit: toolReader(z.object({ notebook_path: filePath }), (input) => ({
    kind: 'write',
    path: input.notebook_path,
  })),
};

const MATCHERS: Partial<Record<Moment, string>> = {
  // Compacting starts no new session, and must not repeat what the person was told.
  'session-start': 'startup|resume|clear',
  'pre-tool': Object.keys(TOOLS).join('|'),
};

/** Hooks run wherever the agent last went, and the project folder is a subfolder when it was started in one. */
const TO_ROOT = `cd "\${CLAUDE_PROJECT_DIR:-.}"; [ -f ${LAUNCHER_PATH} ] || cd "$(git rev-parse --show-toplevel)"`;

const ourEntries = () =>
  MOMENTS.map((moment) => ({
    event: EVENTS[moment],
    matcher: MATCHERS[moment],
    hook: { type: 'command', command: `${TO_ROOT}; ${launch('claude', moment)}`, timeout: HOOK_TIMEOUTS[moment] },
  }));

const settingsSchema = z.object({ disableAllHooks: z.optional(z.unknown()) });

/** Claude Code drops a whole settings file over one comment or trailing comma. */
export function readSettings(text: string): z.infer<typeof settingsSchema> | undefined {
  return settingsSchema.safeParse(parseJson(text.replace(/^\uFEFF/, ''))).data;
}

export const claudeHooks: HookDialect = {
  files: { shared: '.claude/settings.json', local: '.claude/settings.local.json' },
  install: (text) => withEntries(text, ourEntries()),
  uninstall: withoutEntries,

  runsOurHooks(text) {
    const settings = readSettings(text);
    return settings !== undefined && settings.disableAllHooks !== true && hasEntries(text, ourEntries());
  },

  readCall: (payload) => readPayload(payload, TOOLS),

  reply(moment, { block, toAgent, toPerson }) {
    if (!block && !toAgent && !toPerson) return {};
    const specific = block
      ? { permissionDecision: 'deny', permissionDecisionReason: block }
      : { additionalContext: toAgent };
    const forAgent =
      moment === 'stop'
        ? block && { decision: 'block', reason: block }
        : (block ?? toAgent) && { hookSpecificOutput: { hookEventName: EVENTS[moment], ...specific } };
    return { stdout: JSON.stringify(Object.assign({ systemMessage: toPerson }, forAgent)) };
  },
};
