import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseJsonc } from '../../project/jsonc';
import { lineAt } from '../../project/lines';
import { ancestors, realPath } from '../../project/paths';
import { type HookFormat, readHookFile } from '../formats/hook-file';
import { importsOf, readPathsRule, readWithImports } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import {
  type HarnessFile,
  ignored,
  problemIn,
  type Reading,
  rewrite,
  type Source,
  SWITCHED_OFF,
} from '../formats/source';
import { readSettings } from './hooks';

const OWN_INSTRUCTIONS = ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'];

/** Strings are matched too, so that what is inside one is passed over. */
const NOT_PLAIN_JSON = /"(?:\\.|[^"\\])*"|(\/[/*]|\u00A0|,(?=\s*[}\]]))/g;

const SETTINGS: HookFormat = {
  agentName: 'Claude Code',
  grouped: true,
  blockingEvents: ['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'Stop', 'SubagentStop', 'PermissionRequest'],
  otherEvents: `SessionStart SessionEnd Setup Notification PostToolUseFailure PostToolBatch PermissionDenied
    UserPromptExpansion InstructionsLoaded SubagentStart StopFailure PreCompact PostCompact TeammateIdle TaskCreated
    TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove CwdChanged FileChanged
    MessageDisplay Interrupt PreModelSwitch PostModelSwitch DirectoryAdded PreSkillShellCommand`.split(/\s+/),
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
    { kind: 'steering', project: ['AGENTS.md'], cascades: true, read: (file) => readAgentsFile(file, home) },
    { kind: 'steering', project: ['.claude/rules/**/*.md'], user: { [home]: ['rules/**/*.md'] }, read: readRule },
    {
      kind: 'hook',
      project: ['.claude/settings.json', '.claude/settings.local.json'],
      user: { [home]: ['settings.json'] },
      read: readSettingsHooks,
    },
    skillSource(['.claude'], [home], { forgiving: true }),
  ];
}

/** AGENTS.md stands in for Claude's own files, and is passed over once one exists beside or above it. The user's does not count. */
function readAgentsFile(file: HarnessFile, home: string): Reading[] {
  const isReplaced = ancestors(path.dirname(file.foundAt))
    .flatMap((folder) => OWN_INSTRUCTIONS.map((name) => path.join(folder, name)))
    .some((own) => existsSync(own) && realPath(path.dirname(own)) !== realPath(home));
  return isReplaced ? [] : readWithImports(file);
}

function readRule(file: HarnessFile): Reading[] {
  return readPathsRule(file).map((reading) =>
    reading.applies === 'always' ? { ...reading, imports: importsOf(file) } : reading,
  );
}

function readSettingsHooks(file: HarnessFile): Reading[] {
  const document = parseJsonc(file.text);
  const readings = readHookFile(file, SETTINGS, document);
  const settings = readSettings(file.text);
  if (settings?.disableAllHooks === true) {
    return readings.map((reading) => ({ ...reading, ...SWITCHED_OFF }));
  }
  const flaw = [...file.text.matchAll(NOT_PLAIN_JSON)].find(([, found]) => found);
  if (!flaw || document.syntaxError) return readings;
  const cause = { ',': 'a trailing comma', '\u00A0': 'a non-breaking space' }[flaw[0]] ?? 'a comment';
  const message = `Claude Code ignores a settings file that has ${cause}, so no hook in it runs.`;
  // JSON has no place for a comment, and only its author knows where it should go.
  const mended = file.text.replace(NOT_PLAIN_JSON, (found) => ({ ',': '', '\u00A0': ' ' })[found] ?? found);
  const repair = readSettings(mended) && rewrite(file, 'Make it plain JSON', mended);
  const problem = problemIn(file, lineAt(file.text, flaw.index), message, repair, 'error');
  return readings.map((reading) => ({
    ...reading,
    ...ignored(problem, ...(reading.problems ?? [])),
    line: reading.line,
  }));
}
