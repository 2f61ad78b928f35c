// A set-up can keep its files out of git by listing them in this clone's own exclude file.
import path from 'node:path';
import { appendLines } from './lines';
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
    const wanted = [HEADING, ...files.map((file) => `/${file.replace(/[*?[\\]/g, '\\$&')}`)];
    const missing = [...new Set(wanted)].filter((line) => !present.includes(line));
    return missing.length > 0 ? appendLines(text ?? '', missing) : text;
  });
}

function excludeFile(project: Project): string {
  return path.join(requireRepository(project, 'Keeping files out of git'), 'info', 'exclude');
}
