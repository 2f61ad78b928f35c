/** Each trigger, with the older names that Kiro still reads as it. */
const TRIGGERS: Record<string, readonly string[]> = {
  SessionStart: ['agentSpawn', 'sessionStart'],
  UserPromptSubmit: ['promptSubmit', 'userPromptSubmit'],
  PreToolUse: ['preToolUse'],
  PostToolUse: ['postToolUse'],
  PostFileCreate: ['fileCreated'],
  PostFileSave: ['fileEdited'],
  PostFileDelete: ['fileDeleted'],
  PreTaskExec: ['preTaskExecution'],
  PostTaskExec: ['postTaskExecution'],
  Stop: ['stop', 'agentStop'],
  SessionEnd: [],
  PreCompact: [],
  PostCompact: [],
  PermissionRequest: [],
  Manual: ['userTriggered'],
};

export const FILE_TRIGGERS = ['PostFileCreate', 'PostFileSave', 'PostFileDelete'];
export const BLOCKING_TRIGGERS = ['UserPromptSubmit', 'PreToolUse', 'PreTaskExec', 'Stop'];

export function currentTrigger(name: string): string | undefined {
  return Object.entries(TRIGGERS).find(([trigger, older]) => trigger === name || older.includes(name))?.[0];
}
