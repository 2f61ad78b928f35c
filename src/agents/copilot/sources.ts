import path from 'node:path';
import { globsField, readFrontMatter, textField } from '../formats/front-matter';
import { homeFolder } from '../formats/home-folder';
import { type HookFormat, readHookFile } from '../formats/hook-file';
import { readAlways, readPathsRule, readWithImports } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import { forFiles, type HarnessFile, ignored, problemIn, type Reading, rename, type Source } from '../formats/source';

/** Events are read in camelCase and in PascalCase. */
function inBothCases(names: string): string[] {
  return names.split(/\s+/).flatMap((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]);
}

const HOOKS: HookFormat = {
  agentName: 'Copilot',
  grouped: false,
  blockingEvents: inBothCases('preToolUse postToolUse permissionRequest stop'),
  otherEvents: inBothCases(`sessionStart sessionEnd userPromptSubmitted userPromptSubmit postToolUseFailure agentStop
    subagentStart subagentStop errorOccurred preCompact notification userPromptTransformed preMcpToolCall`),
  types: [undefined, 'command', 'http', 'prompt'],
  rootVariables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
};

export function copilotSources(home: string): Source[] {
  return [
    { kind: 'steering', project: ['AGENTS.md', 'CLAUDE.md'], cascades: true, read: readWithImports },
    { kind: 'steering', project: ['GEMINI.md'], cascades: true, read: readAlways },
    {
      kind: 'steering',
      project: ['.github/copilot-instructions.md'],
      user: { [home]: ['copilot-instructions.md'] },
      read: readWithImports,
    },
    {
      kind: 'steering',
      project: ['.github/instructions/**/*.md'],
      user: { [home]: ['instructions/**/*.md'] },
      read: readInstructions,
    },
    { kind: 'steering', project: ['.claude/rules/**/*.md'], read: readPathsRule },
    {
      kind: 'hook',
      project: ['.github/hooks/*.json'],
      user: { [home]: ['hooks/*.json'] },
      read: (file) => readHookFile(file, HOOKS),
    },
    { kind: 'hook', project: ['.claude/settings.json', '.claude/settings.local.json'], read: readBorrowedHooks },
    skillSource(['.github', '.agents', '.claude'], [home, homeFolder('.agents'), homeFolder('.claude')]),
  ];
}

function readInstructions(file: HarnessFile): Reading[] {
  const frontMatter = readFrontMatter(file);
  const globs = globsField(frontMatter, 'applyTo');
  if (!file.foundAt.endsWith('.instructions.md')) {
    if (globs.length === 0) return [];
    const repair = rename(file, 'Rename it', `${path.basename(file.foundAt, '.md')}.instructions.md`);
    const message = 'Copilot loads only files whose names end in .instructions.md.';
    return [ignored(problemIn(file, 1, message, repair))];
  }
  if (frontMatter.problem) return [ignored(frontMatter.problem)];
  const unscoped = textField(frontMatter, 'description') ? 'on demand' : 'when attached';
  return [{ applies: globs.includes('**') ? 'always' : globs.length > 0 ? forFiles(globs) : unscoped, loaded: true }];
}

/** Copilot's CLI runs these too. What is wrong with them is for the file's own agent to report. */
function readBorrowedHooks(file: HarnessFile): Reading[] {
  return readHookFile(file, { ...HOOKS, holdsOtherSettings: true }).filter((reading) => reading.loaded);
}
