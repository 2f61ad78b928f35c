import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { parseJsonc } from '../../project/jsonc';
import { APPEND, removeJson, setJson } from '../../project/jsonc-edit';
import { HOOK_TIMEOUTS, type HookDialect, launch, launchedBy, type Moment, MOMENTS } from '../formats/hook-dialect';
import { filePath, optionalText, readPayload, toolReader } from '../formats/payload';

const FILE = '.kiro/hooks/misslog.json';

const TRIGGERS: Record<Moment, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'pre-tool': 'PreToolUse',
  stop: 'Stop',
};

const shell = toolReader(z.object({ command: z.string(), cwd: optionalText }), ({ command, cwd }) => ({
  kind: 'shell',
  script: command,
  cwd,
}));

const TOOLS = {
  // The older engine sends every kind of edit as `fs_write`, with a whole file under `file_text`.
  fs_write: toolReader(z.object({ path: filePath, text: optionalText, file_text: optionalText }), (input) => ({
    kind: 'write',
    path: input.path,
    text: input.text ?? input.file_text,
  })),
  fs_append: toolReader(z.object({ path: filePath }), ({ path }) => ({ kind: 'write', path })),
  str_replace: toolReader(
    z.object({ path: filePath, oldStr: z.string(), newStr: z.string(), replace_all: z.nullish(z.boolean()) }),
    ({ path, oldStr, newStr, replace_all }) => ({
      kind: 'edit',
      path,
      replacements: [{ from: oldStr, to: newStr, all: replace_all ?? false }],
    }),
  ),
  delete_file: toolReader(z.object({ targetFile: filePath }), ({ targetFile }) => ({
    kind: 'delete',
    path: targetFile,
  })),
  execute_bash: shell,
  execute_pwsh: shell,
};

const fileSchema = z.object({ hooks: z.array(z.unknown()) });
const entrySchema = z.object({ action: z.object({ command: z.string() }) });

const ourEntries = () =>
  MOMENTS.map((moment) => ({
    name: `misslog-${moment}`,
    trigger: TRIGGERS[moment],
    ...(moment === 'pre-tool' && { matcher: `^(${Object.keys(TOOLS).join('|')})$` }),
    timeout: HOOK_TIMEOUTS[moment],
    action: { type: 'command', command: launch('kiro', moment) },
  }));

function entriesIn(text: string): unknown[] {
  return fileSchema.safeParse(parseJsonc(text).value).data?.hooks ?? [];
}

function isOurs(entry: unknown): boolean {
  return launchedBy(entrySchema.safeParse(entry).data?.action.command) !== undefined;
}

function withoutOurs(text: string): string {
  const index = entriesIn(text).findLastIndex(isOurs);
  return index < 0 ? text : withoutOurs(removeJson(text, ['hooks', index]));
}

function runsOurHooks(text: string): boolean {
  // The parser's objects have no prototype, which a strict comparison would hold against them.
  return isDeepStrictEqual(structuredClone(entriesIn(text).filter(isOurs)), ourEntries());
}

export const kiroHooks: HookDialect = {
  files: { shared: FILE, local: FILE },
  runsOurHooks,

  install(text) {
    if (!text?.trim()) return setJson('', [], { version: 'v1', hooks: ourEntries() });
    if (runsOurHooks(text)) return text;
    return ourEntries().reduce((merged, entry) => setJson(merged, ['hooks', APPEND], entry), withoutOurs(text));
  },

  uninstall(text) {
    const rest = withoutOurs(text);
    return rest !== text && entriesIn(rest).length === 0 ? null : rest;
  },

  readCall: (payload) => readPayload(payload, TOOLS),

  reply(moment, { block, toAgent, toPerson }) {
    if (block && moment === 'pre-tool') return { stderr: block, refusesByExitCode: true };
    if (block) return { stdout: JSON.stringify({ decision: 'block', reason: block }), stderr: toPerson };
    // Kiro has no channel to the person. Where output becomes context, the agent passes the word on.
    const becomesContext = moment === 'session-start' || moment === 'prompt';
    if (becomesContext) return { stdout: toPerson && `Tell the user this once, then go on. ${toPerson}` };
    return { stdout: toAgent, stderr: toPerson };
  },
};
