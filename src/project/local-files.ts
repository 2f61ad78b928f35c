// A set-up can keep its files out of git by listing them in this clone's own exclude file.
import path from 'node:path';
import { appendLines, splitLines } from './lines';
import { type FileEdit, planFile } from './plan';
import { type Project, requireRepository } from './project';
import { readText } from './text-file';

const HEADING = '# Misslog, set up for this clone only';

export function isLocal(project: Project): boolean {
  return project.gitDir !== undefined && (readText(excludeFile(project))?.includes(HEADING) ?? false);
}

export function planExclusions(project: Project, files: readonly string[]): FileEdit[] {
  return planFile(project, excludeFile(project), (text) => {
    const present = text?.split(/\r?\n/) ?? [];
    const wanted = [HEADING, ...files.map(ignoreLineFor)];
    const missing = [...new Set(wanted)].filter((line) => !present.includes(line));
    return missing.length > 0 ? appendLines(text ?? '', missing) : text;
  });
}

/** The files that stand below the heading. A person may have added some of their own. */
export function excludedFiles(project: Project): string[] {
  const [, below = ''] = (project.gitDir && readText(excludeFile(project)))?.split(HEADING) ?? [];
  return [...below.matchAll(/^\/(.+)/gm)].map(([, line = '']) => line.replace(/\\(.)/g, '$1'));
}

/** Takes out the heading, and those of the files that stand below it. */
export function planSharing(project: Project, files: readonly string[]): FileEdit[] {
  const ours = new Set([HEADING, ...files.map(ignoreLineFor)]);
  return planFile(project, excludeFile(project), (text) => {
    const start = text?.indexOf(HEADING) ?? -1;
    if (!text || start < 0) return text;
    return (
      text.slice(0, start) +
      splitLines(text.slice(start))
        .filter((line) => !ours.has(line.trimEnd()))
        .join('')
    );
  });
}

export function ignoreLineFor(file: string): string {
  return `/${file.replace(/[*?[\\]/g, '\\$&')}`;
}

function excludeFile(project: Project): string {
  return path.join(requireRepository(project, 'Keeping files out of git'), 'info', 'exclude');
}
