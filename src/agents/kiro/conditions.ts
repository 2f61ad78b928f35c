import path from 'node:path';
import { readText } from '../../project/text-file';
import { type HookConditions, TRUSTED } from '../formats/hook-conditions';
import { workspaceKey } from './workspace-key';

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
};
