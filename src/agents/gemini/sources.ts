import path from 'node:path';
import * as z from 'zod/mini';
import { escapeGlob } from '../../project/globs';
import { parseJsonc } from '../../project/jsonc';
import { readText } from '../../project/text-file';
import { homeFolder } from '../formats/home-folder';
import { type HookFormat, readHookFile } from '../formats/hook-file';
import { readWithImports } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import type { Source } from '../formats/source';

const HOOKS: HookFormat = {
  agentName: 'Gemini CLI',
  grouped: true,
  blockingEvents: ['BeforeTool', 'AfterTool', 'BeforeAgent', 'AfterAgent', 'BeforeModel', 'AfterModel'],
  otherEvents: ['SessionStart', 'SessionEnd', 'Notification', 'PreCompress', 'BeforeToolSelection'],
  types: ['command'],
  holdsOtherSettings: true,
  settingKeys: ['disabled'],
  rootVariables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
};

const fileName = z.string().check(z.regex(/^[^/\\]+$/));
const settingsSchema = z.object({ context: z.object({ fileName: z.union([fileName, z.array(fileName)]) }) });

export function geminiSources(home: string, root: string): Source[] {
  const names = contextFileNames(home, root).map(escapeGlob);
  return [
    { kind: 'steering', project: names, user: { [home]: names }, cascades: true, read: readWithImports },
    {
      kind: 'hook',
      project: ['.gemini/settings.json'],
      user: { [home]: ['settings.json'] },
      read: (file) => readHookFile(file, HOOKS),
    },
    skillSource(['.agents', '.gemini'], [homeFolder('.agents'), home]),
  ];
}

/** The settings add to the default name. Without a root, those that hold in any project. */
export function contextFileNames(home: string, root?: string): string[] {
  const named = (root ? namesSetIn(path.join(root, '.gemini')) : undefined) ?? namesSetIn(home) ?? [];
  return [...new Set([...named, 'GEMINI.md'])];
}

function namesSetIn(folder: string): string[] | undefined {
  try {
    const settings = settingsSchema.safeParse(parseJsonc(readText(path.join(folder, 'settings.json')) ?? '').value);
    return settings.data && [settings.data.context.fileName].flat();
  } catch {
    // An unreadable settings file is reported where its hooks are read.
    return undefined;
  }
}
