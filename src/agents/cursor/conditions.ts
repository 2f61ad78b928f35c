import type { HookConditions } from '../formats/hook-conditions';

export const cursorConditions: HookConditions = {
  ignoresRootHooks: true,

  trust: () => ({
    state: 'unknown',
    reason: 'it keeps workspace trust to itself',
    mend: 'Trust the workspace in Cursor, and look for errors in its Hooks output.',
  }),
};
