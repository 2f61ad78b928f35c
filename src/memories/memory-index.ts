// Agents load an index at the start of a session, and find the memories beside it only through its lines.
import path from 'node:path';
import { INDEX_FILE } from '../agents/formats/memories';
import { appendLines, splitLines } from '../project/lines';
import { orNothing } from '../project/or-nothing';
import { absolutePath, ancestors, displayPath, isInside, relativePath } from '../project/paths';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { isFile } from '../project/file-kind';
import { Ledger } from './ledger';
import type { Memory } from './memory';

/** A link's target, or a file's name in code or on its own. */
const POINTER =
  /\]\(<([^>]+)>\)|\]\(([^)#]+)[^)]*\)|`([^`]+\.md)`|\[\[([^\]]+)\]\]|(?<![^\s(])([^\s()[\]`]+\.md)\b(?!\])/g;

/** Takes a memory's lines out of its index, or puts back those that the index last had. */
export function planPointer(project: Project, memory: Memory, isWanted: boolean): FileEdit[] {
  const { store, path: shown = '' } = memory;
  const file = absolutePath(project.root, shown);
  const index = ancestors(path.dirname(file))
    .filter((folder) => store && isInside(store, folder))
    .map((folder) => path.join(folder, INDEX_FILE))
    .find(isFile);
  if (!index || index === file) return [];
  const [indexPath, name] = [displayPath(project.root, index), relativePath(path.dirname(index), file)];
  const targetsOf = (line: string) => targetsIn(line).map((target) => absolutePath(path.dirname(index), target));
  const isOwn = (line: string) => {
    const targets = targetsOf(line);
    // A line that also points at another memory is that one's too.
    return targets.length > 0 && targets.every((target) => target === file);
  };

  return planFile(project, indexPath, (text) => {
    const lines = splitLines(text ?? '');
    if (!isWanted) {
      const kept = lines.filter((line) => !isOwn(line)).join('');
      return text?.startsWith('\uFEFF') ? kept.replace(/^\uFEFF?/, '\uFEFF') : kept;
    }
    if (lines.some(isOwn)) return text;
    const earlier = earlierTexts(project, indexPath).flatMap(splitLines).findLast(isOwn);
    const made = `- [${memory.title.replace(/[[\]\\]/g, '\\$&')}](${/[\s()]/.test(name) ? `<${name}>` : name})`;
    return appendLines(text ?? '', [earlier?.trim() ?? made]);
  });
}

function targetsIn(line: string): string[] {
  return [...line.matchAll(POINTER)].flatMap(([, bracketed, link, code, wiki, bare]) => {
    const target = bracketed ?? link ?? code ?? bare ?? `${wiki?.replace(/\.md$/, '')}.md`;
    return target.endsWith('.md') && !target.includes('://') ? (orNothing(() => decodeURI(target)) ?? target) : [];
  });
}

function earlierTexts(project: Project, shown: string): string[] {
  const ledger = Ledger.of(project);
  const record = [...ledger.records.values()].find(({ memory }) => memory.path === shown);
  return record?.versions.flatMap(({ hash }) => (hash && ledger.text(hash)) ?? []) ?? [];
}
