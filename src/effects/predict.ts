import path from 'node:path';
import type { Action, Replacement } from '../agents/formats/hook-dialect';
import { realPath, relativePath } from '../project/paths';
import { currentBranch, type Project } from '../project/project';
import { remembered } from '../project/remembered';
import { commandsIn, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { applyPatch } from './apply-patch';
import { Disk } from './disk';
import type { Effects, Fragment } from './effects';
import { pretend } from './file-commands';
import { effectsOf } from './file-text';
import { PRESENT_FILES } from './files';
import { isOpaque } from './opaque';

export interface Place {
  readonly project: Project;
  readonly cwd: string;
  /** Absolute paths that some guard cares about. A folder is listed file by file only where it meets one. */
  readonly watched: () => readonly string[];
}

export type ParseScript = (script: string, cwd: string) => readonly ShellCommand[];

export interface Prediction extends Effects {
  /** Whether the call surely changes no other file. */
  readonly isComplete: boolean;
}

/** Best effort: what only running the call would show, such as a script's own writes, is left for the stop gate. */
export async function predictEffects(action: Action, { project, cwd, watched }: Place): Promise<Prediction> {
  const disk = new Disk({ ...PRESENT_FILES, realPath: remembered(realPath) }, watched);
  const commands = await perform(action, disk, cwd, (script, folder) =>
    commandsIn(script, folder, knownVariables(project.root)),
  );
  return {
    ...effectsOf(
      project,
      disk.changes((file) => relativePath(project.root, file)),
      false,
    ),
    commands,
    branch: () => currentBranch(project),
    async isCommitted(file) {
      const { askGit } = await import('../project/git');
      return (await askGit(project, ['ls-tree', 'HEAD', '--', `:(literal)${file}`])) !== '';
    },
    isComplete: !disk.hasSkippedFiles && !commands.some(isOpaque),
  };
}

/** Does to the pretended disk what the action would do, and gives the commands that it would run. */
export async function perform(action: Action, disk: Disk, cwd: string, parse: ParseScript): Promise<ShellCommand[]> {
  const file = 'path' in action ? path.resolve(cwd, action.path) : cwd;
  const commands: ShellCommand[] = [];
  switch (action.kind) {
    case 'shell':
      for (const command of commandsOf(action, cwd, parse)) {
        commands.push(command);
        await pretend(command, disk);
      }
      break;
    case 'write':
      disk[action.appends ? 'append' : 'write'](file, () => action.text && withLineFeeds(action.text));
      break;
    case 'edit': {
      disk.expect(file);
      const before = disk.read(file);
      disk.edit(file, () => action.replacements.reduce(replace, before()), action.replacements.map(fragmentOf));
      break;
    }
    case 'delete':
      for (const each of await disk.filesIn(file)) disk.delete(each);
      break;
    case 'patch':
      applyPatch(action.text, cwd, disk);
      break;
    case 'several':
      for (const each of action.actions) commands.push(...(await perform(each, disk, cwd, parse)));
      break;
    case 'harmless':
  }
  return commands;
}

export function commandsOf(action: Action, cwd: string, parse: ParseScript): readonly ShellCommand[] {
  if (action.kind === 'several') return action.actions.flatMap((each) => commandsOf(each, cwd, parse));
  return action.kind === 'shell' ? parse(action.script, path.resolve(cwd, action.cwd ?? '')) : [];
}

function fragmentOf({ from, to }: Replacement): Fragment {
  return { before: () => withLineFeeds(from), after: () => withLineFeeds(to) };
}

/** Some agents find the old text more loosely than this, so an edit that finds nothing has an unknown result. */
function replace(text: string | undefined, { from, to, all }: Replacement): string | undefined {
  const [old, insert] = [withLineFeeds(from), () => withLineFeeds(to)];
  if (!text?.includes(old)) return undefined;
  return all && old !== '' ? text.replaceAll(old, insert) : text.replace(old, insert);
}

function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
