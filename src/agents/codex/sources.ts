import { parse, TomlError } from 'smol-toml';
import type { JsonPath } from '../../project/jsonc';
import { lineAt } from '../../project/lines';
import { homeFolder } from '../formats/home-folder';
import { type HookFormat, readHookFile, unparsed } from '../formats/hook-file';
import { skillSource } from '../formats/skills';
import type { HarnessFile, Reading, Source } from '../formats/source';
import { OVERRIDE, readInstructions } from './steering';
import { withoutTomlMember } from './without-hook';

const HOOKS: HookFormat = {
  agentName: 'Codex',
  grouped: true,
  blockingEvents: ['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'Stop', 'SubagentStop', 'PermissionRequest'],
  otherEvents: ['SessionStart', 'SessionEnd', 'SubagentStart', 'Interrupt', 'PreCompact', 'PostCompact'],
  types: ['command', 'mcp_tool', 'prompt', 'agent'],
  settingKeys: ['state'],
  trustsByPosition: true,
  spoilsFile: (_event, type) => type !== undefined,
};

export function codexSources(home: string): Source[] {
  const instructions = ['AGENTS.md', OVERRIDE];
  return [
    {
      kind: 'steering',
      project: instructions,
      user: { [home]: instructions },
      read: (file) => readInstructions(file, home),
    },
    {
      kind: 'hook',
      project: ['.codex/hooks.json'],
      user: { [home]: ['hooks.json'] },
      read: (file) => readHookFile(file, HOOKS),
    },
    { kind: 'hook', project: ['.codex/config.toml'], user: { [home]: ['config.toml'] }, read: readConfigHooks },
    skillSource(['.agents', '.codex'], [homeFolder('.agents'), home]),
  ];
}

function readConfigHooks(file: HarnessFile): Reading[] {
  // The parser keeps no positions, so a hook is placed at its own heading, or else at that of its group.
  const headings = [...file.text.matchAll(/^\uFEFF?[ \t]*\[\[hooks\.(\w+)(\.hooks)?\]\]/gm)];
  const lineOf = ([, event, index = 0, , position]: JsonPath) => {
    const ofEvent = headings.filter((heading) => heading[1] === event);
    const group = ofEvent.filter((heading) => !heading[2])[Number(index)];
    const own = group && ofEvent[ofEvent.indexOf(group) + 1 + Number(position)];
    return lineAt(file.text, (own?.[2] ? own : group)?.index ?? 0);
  };
  try {
    const value = parse(file.text.replace(/^\uFEFF/, ''));
    return readHookFile(
      file,
      { ...HOOKS, holdsOtherSettings: true },
      { value, lineOf, without: (at) => withoutTomlMember(file.text, at) },
    );
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return [unparsed(file, { line: error.line, message: `${error.message.split('\n')[0] ?? ''}.` })];
  }
}
