import path from 'node:path';
import { globsField, readFrontMatter, textField } from '../formats/front-matter';
import { homeFolder } from '../formats/home-folder';
import { type HookFormat, readHookFile } from '../formats/hook-file';
import { readAlways } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import { forFiles, type HarnessFile, ignored, problemIn, type Reading, rename, type Source } from '../formats/source';

const HOOKS: HookFormat = {
  agentName: 'Cursor',
  grouped: false,
  blockingEvents: ['preToolUse', 'beforeShellExecution', 'beforeMCPExecution', 'beforeReadFile', 'beforeSubmitPrompt'],
  otherEvents: `sessionStart sessionEnd postToolUse postToolUseFailure subagentStart subagentStop afterShellExecution
    afterMCPExecution afterFileEdit preCompact stop afterAgentResponse afterAgentThought workspaceOpen
    beforeTabFileRead afterTabFileEdit`.split(/\s+/),
  types: [undefined, 'command', 'prompt'],
  rootVariables: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
};

export function cursorSources(home: string): Source[] {
  const skillFolders = ['.cursor', '.agents', '.claude', '.codex'];
  return [
    { kind: 'steering', project: ['AGENTS.md'], cascades: true, read: readAlways },
    { kind: 'steering', project: ['.cursorrules'], read: readAlways },
    { kind: 'steering', project: ['.cursor/rules/**/*.{mdc,md}'], cascades: true, read: readRule },
    {
      kind: 'hook',
      project: ['.cursor/hooks.json'],
      user: { [home]: ['hooks.json'] },
      read: (file) => readHookFile(file, { ...HOOKS, userHooksRunIn: home }),
    },
    skillSource(
      skillFolders,
      skillFolders.map((folder) => homeFolder(folder)),
    ),
  ];
}

function readRule(file: HarnessFile): Reading[] {
  if (/^readme\.md$/i.test(path.basename(file.foundAt))) return [];
  if (file.foundAt.endsWith('.md')) {
    // In a linked folder the files are another agent's too, which needs them as .md.
    const isOwn = file.path.includes('.cursor/');
    const repair = isOwn ? rename(file, 'Rename it to .mdc', `${path.basename(file.foundAt)}c`) : undefined;
    return [ignored(problemIn(file, 1, 'Cursor ignores a rule saved as .md. It reads .mdc.', repair))];
  }
  const frontMatter = readFrontMatter(file);
  // Cursor reads these lines with a parser of its own, to which `globs: *.ts` is no error.
  const isOnlyUnquoted = frontMatter.problem?.message.includes('YAML') && Object.keys(frontMatter.fields).length > 0;
  const problems = frontMatter.problem && !isOnlyUnquoted ? [frontMatter.problem] : [];
  const globs = globsField(frontMatter, 'globs');
  if (frontMatter.fields.alwaysApply === true) return [{ applies: 'always', loaded: true, problems }];
  const unscoped = textField(frontMatter, 'description') ? 'on demand' : 'when attached';
  return [{ applies: globs.length > 0 ? forFiles(globs) : unscoped, loaded: true, problems }];
}
