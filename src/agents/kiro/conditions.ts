import path from 'node:path';
import { readText } from '../../project/text-file';
import { type HookConditions, settingsIn, TRUSTED } from '../formats/hook-conditions';
import { nameOf } from '../formats/payload';
import { sha256 } from '../formats/sha256';

const MEND = 'Trust the workspace when Kiro asks. A headless run needs --v3 and --trust-workspace.';

export const kiroConditions: HookConditions = {
  ignoresRootHooks: true,

  trust({ root }, home) {
    const permissions = readText(path.join(home, 'workspace-roots', workspaceKey(root), 'permissions.yaml'));
    const [, isTrusted] = /^workspaceTrusted:\s*(true|false)\b/m.exec(permissions ?? '') ?? [];
    if (isTrusted === 'true') return TRUSTED;
    if (isTrusted === 'false') return { state: 'no', reason: 'its CLI does not trust this folder', mend: MEND };
    return { state: 'unknown', reason: 'its IDE keeps workspace trust to itself', mend: MEND };
  },

  transcripts: (_project, home) => [
    {
      folder: path.join(home, 'sessions'),
      glob: '*/sess_*/messages.jsonl',
      toolCall: /"type":\s*"tool_call"/,
      identify(file) {
        const { id, parentSessionId, createdReason, workspacePaths } = settingsIn(path.join(file, '../session.json'));
        const cwd = Array.isArray(workspacePaths) ? nameOf(workspacePaths[0]) : undefined;
        return { id: nameOf(createdReason === 'subagent' ? parentSessionId : id), cwd };
      },
    },
    {
      // The older engine, which a headless run uses by default, and which reads no hook files.
      folder: path.join(home, 'sessions/cli'),
      glob: '*.jsonl',
      toolCall: /"kind":\s*"toolUse"/,
      identify: (file) => ({ id: path.parse(file).name, cwd: nameOf(settingsIn(file.slice(0, -1)).cwd) }),
    },
  ],
};

function workspaceKey(root: string): string {
  return sha256(process.platform === 'win32' ? root.replaceAll('\\', '/').toLowerCase() : root).slice(0, 16);
}
