import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseJsonc } from '../../project/jsonc';
import { setJson } from '../../project/jsonc-edit';
import { lineAt } from '../../project/lines';
import { type HookFormat, readHookFile } from '../formats/hook-file';
import { readPathsRule, readWithImports } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import { type HarnessFile, problemIn, type Reading, rewrite, type Source } from '../formats/source';
import { readSettings } from './hooks';

const OWN_INSTRUCTIONS = ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'];

const SETTINGS: HookFormat = {
  agentName: 'Claude Code',
  grouped: true,
  blockingEvents: ['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'Stop', 'SubagentStop', 'PermissionRequest'],
  otherEvents: `SessionStart SessionEnd Setup Notification PostToolUseFailure PostToolBatch PermissionDenied
    UserPromptExpansion InstructionsLoaded SubagentStart StopFailure PreCompact PostCompact TeammateIdle TaskCreated
    TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove CwdChanged FileChanged
    MessageDisplay`.split(/\s+/),
  types: ['command', 'prompt', 'agent', 'http', 'mcp_tool'],
  holdsOtherSettings: true,
  rootVariables: ['CLAUDE_PROJECT_DIR'],
  spoilsFile: (event) => event === 'PreToolUse',
};

export function claudeSources(home: string): Source[] {
  return [
    {
      kind: 'steering',
      project: OWN_INSTRUCTIONS,
      user: { [home]: ['CLAUDE.md'] },
      cascades: true,
      read: readWithImports,
    },
    { kind: 'steering', project: ['AGENTS.md'], cascades: true, read: readAgentsFile },
    { kind: 'steering', project: ['.claude/rules/**/*.md'], user: { [home]: ['rules/**/*.md'] }, read: readPathsRule },
    {
      kind: 'hook',
      project: ['.claude/settings.json', '.claude/settings.local.json'],
      user: { [home]: ['settings.json'] },
      read: readSettingsHooks,
    },
    skillSource(['.claude'], [home], { forgiving: true }),
  ];
}

/** AGENTS.md stands in for Claude's own files, and is passed over once one of them exists. */
function readAgentsFile(file: HarnessFile): Reading[] {
  const folders = [file.root, path.dirname(file.foundAt)];
  const replaced = folders.some((folder) => OWN_INSTRUCTIONS.some((name) => existsSync(path.join(folder, name))));
  return replaced ? [] : readWithImports(file);
}

function readSettingsHooks(file: HarnessFile): Reading[] {
  const document = parseJsonc(file.text);
  const readings = readHookFile(file, SETTINGS, document);
  const settings = readSettings(file.text);
  if (settings?.disableAllHooks === true) {
    return readings.map((reading) => ({ ...reading, applies: 'switched off', loaded: false }));
  }
  if (settings || document.syntaxError) return readings;
  const line = lineAt(
    file.text,
    file.text.replace(/"(?:\\.|[^"\\])*"/g, (text) => '"'.repeat(text.length)).search(/\/[/*]|,\s*[}\]]/),
  );
  const message = 'Claude Code ignores a settings file that has a comment or a trailing comma, so no hook in it runs.';
  const repair = rewrite(file, 'Rewrite it as plain JSON, without comments', setJson('', [], document.value));
  const problem = problemIn(file, line, message, repair, 'error');
  return readings.map((reading) => ({ ...reading, loaded: false, problems: [problem, ...(reading.problems ?? [])] }));
}
