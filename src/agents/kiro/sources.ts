import { readAlways } from '../formats/instructions';
import { skillSource } from '../formats/skills';
import type { Source } from '../formats/source';
import { readAgentHooks, readHookFolderFile } from './hook-files';
import { readSteering } from './steering';

export function kiroSources(home: string): Source[] {
  const inKiroFolders = (...globs: string[]) => ({
    project: globs.map((glob) => `.kiro/${glob}`),
    user: { [home]: globs },
  });
  return [
    { kind: 'steering', ...inKiroFolders('steering/**/*.md'), read: readSteering },
    { kind: 'steering', project: ['AGENTS.md'], cascades: true, read: readAlways },
    { kind: 'hook', ...inKiroFolders('hooks/*.json', 'hooks/*.kiro.hook'), read: readHookFolderFile },
    { kind: 'hook', ...inKiroFolders('agents/*.json', 'agents/*.md'), read: readAgentHooks },
    skillSource(['.kiro'], [home], { needsOneLineDescription: true }),
  ];
}
