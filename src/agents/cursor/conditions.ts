import path from 'node:path';
import type { HookConditions } from '../formats/hook-conditions';

export const cursorConditions: HookConditions = {
  ignoresRootHooks: true,

  trust: () => ({
    state: 'unknown',
    reason: 'it keeps workspace trust to itself',
    mend: 'Trust the workspace in Cursor, and look for errors in its Hooks output.',
  }),

  transcripts({ root }, home) {
    // A transcript names no folder, and a slug cannot be decoded, so only the root's own sessions are found.
    const slug = root.replace(/[^a-z\d]+/gi, '-').replace(/^-|-$/g, '');
    return [
      {
        folder: path.join(home, 'projects', slug, 'agent-transcripts'),
        glob: '{*,*/*}.jsonl',
        toolCall: /"type":\s*"tool_use"/,
        identify: (file) => ({ id: path.parse(file).name, cwd: root }),
      },
    ];
  },
};
