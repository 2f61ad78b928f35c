import path from 'node:path';
import type { Action, Replacement } from '../agents/formats/hook-dialect';
import { currentBranch, type Project } from '../project/project';
import { commandsIn, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { applyPatch } from './apply-patch';
import { Disk } from './disk';
import type { Effects } from './effects';
import { pretend } from './file-commands';
import { effectsOf } from './file-text';
import { isOpaque } from './opaque';

export interface Place {
  readonly project: Project;
  readonly cwd: string;
  /** Absolute paths that some guard cares about. A folder is listed file by file only where it meets one. */
  readonly watched: () => readonly string[];
}

export interface Prediction extends Effects {
  /** Whether the call surely changes no other file. */
  readonly isComplete: boolean;
}

/** Best effort: what only running the call would show, such as a script's own writes, is left for the stop gate. */
export async function predictEffects(action: Action, { project, cwd, watched }: Place): Promise<Prediction> {
  const disk = new Disk(watched);
  const commands: ShellCommand[] = [];
  const perform = async (step: Action): Promise<void> => {
    const file = 'path' in step ? path.resolve(cwd, step.path) : cwd;
    switch (step.kind) {
      case 'shell':
        for (const command of commandsIn(
          step.script,
          path.resolve(cwd, step.cwd ?? ''),
          knownVariables(project.root),
        )) {
          commands.push(command);
          await pretend(command, disk);
        }
        break;
      case 'write':
        disk[step.appends ? 'append' : 'write'](file, () => step.text && withLineFeeds(step.text));
        break;
      case 'edit': {
        const before = disk.read(file);
        disk.write(file, () => step.replacements.reduce(replace, before()));
        break;
      }
      case 'delete':
        for (const each of await disk.filesIn(file)) disk.delete(each);
        break;
      case 'patch':
        applyPatch(step.text, cwd, disk);
        break;
      case 'several':
        for (const each of step.actions) await perform(each);
        break;
      case 'harmless':
    }
  };
  await perform(action);
  return {
    ...effectsOf(project, disk.changes(project.root), false),
    commands,
    branch: () => currentBranch(project),
    isComplete: !disk.hasSkippedFiles && !commands.some(isOpaque),
  };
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
