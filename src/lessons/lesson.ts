import path from 'node:path';
import { readFrontMatter, textField } from '../agents/formats/front-matter';
import type { HarnessFile } from '../agents/formats/source';
import { realPath } from '../project/paths';
import { oneLine } from '../project/wording';

export const OWN_MEMORY = '.misslog/memory';
/** Ours, and harness-kit's. */
export const MEMORY_FOLDERS = [OWN_MEMORY, '.github/harness/memory'];
export const SHELVES = { lesson: 'lessons', brief: 'briefs', quarantine: 'quarantine' } as const;

export const LONGEST_TITLE = 300;
const STATUS = 'active|implemented|superseded';
const STATUS_IN_HEADING = new RegExp(`\\s+[-–—]\\s+(${STATUS})$`, 'i');
const STATUS_LINE = new RegExp(`^[\\s*_>]*(?:status[\\W_]+([a-z][a-z-]*)|(${STATUS})[\\W_]*$)`, 'i');

/** Committed memory: one fact, or an architecture brief. */
export interface Lesson {
  kind: 'lesson' | 'brief';
  /** The file's name without `.md`. */
  name: string;
  /** From the root. */
  path: string;
  title: string;
  /** The whole text of the file. */
  content: string;
  status?: string;
  tags: string[];
  updatedAt?: number;
  /** Its folder decides this, whatever the file says of itself. */
  isQuarantined: boolean;
}

/** People write these by hand and in several styles, so every part is optional. */
export function parseLesson(root: string, file: string, shelf: string, content: string): Lesson {
  const name = path.basename(file).replace(/\.md$/i, '');
  const frontMatter = readFrontMatter(harnessFile(root, file, content));
  const [first = '', ...next] = openingLines(frontMatter.present ? withoutFrontMatter(content) : content);
  const heading = first.replace(/^#+\s*/, '');
  const isQuarantined = shelf === SHELVES.quarantine;
  const isBrief = isQuarantined
    ? textField(frontMatter, 'type') === 'brief' || /^#\s*Brief:/i.test(first)
    : shelf === SHELVES.brief;
  const stated = next.map((line) => STATUS_LINE.exec(line)).find(Boolean);
  const status =
    textField(frontMatter, 'status') ??
    (isBrief ? STATUS_IN_HEADING.exec(heading)?.[1] : undefined) ??
    stated?.[1] ??
    stated?.[2];
  const summary = oneLine(textField(frontMatter, 'summary') ?? textField(frontMatter, 'title') ?? heading, 1000);
  const title = (isBrief ? summary.replace(STATUS_IN_HEADING, '') : summary).replace(/^(?:Brief|Lesson): /, '');
  return {
    kind: isBrief ? 'brief' : 'lesson',
    name,
    path: file,
    title: oneLine(title, LONGEST_TITLE) || name,
    content,
    status: status?.toLowerCase(),
    tags: tagsIn(frontMatter.fields.tags),
    isQuarantined,
  };
}

/** Tells whether a real path lies in this project's quarantine, wherever that is linked to, or in another worktree's. */
export function quarantineOf(root: string): (realFile: string) => boolean {
  const shelves = MEMORY_FOLDERS.map((folder) => path.join(folder, SHELVES.quarantine));
  const own = shelves.map((shelf) => realPath(path.join(root, shelf)));
  return (realFile) => {
    const closed = realFile + path.sep;
    const isAnyones = shelves.some((shelf) => closed.includes(path.sep + shelf + path.sep));
    return isAnyones || own.some((folder) => closed.startsWith(folder + path.sep));
  };
}

export function harnessFile(root: string, file: string, text: string): HarnessFile {
  return { path: file, foundAt: path.join(root, file), text, root, folder: '' };
}

/** Its lines stay, as empty ones. */
export function withoutFrontMatter(content: string): string {
  const opening = /^\s*(?:<!--(?:(?!-->)[^])*-->\s*)*---[ \t]*[\r\n][^]*?^[ \t]*---[ \t]*$/my;
  return content.replace(opening, (matter) => matter.replace(/[^\r\n]/g, ''));
}

function openingLines(body: string): string[] {
  const visible = body.slice(0, 4000).replace(/<!--[^]*?-->/g, '');
  const lines = visible.split(/[\r\n]+/).map((line) => oneLine(line, 1000));
  return lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).slice(0, 6);
}

function tagsIn(value: unknown): string[] {
  const tags = typeof value === 'string' ? value.split(',') : Array.isArray(value) ? value : [];
  return tags.flatMap((tag) => (typeof tag === 'string' || typeof tag === 'number' ? oneLine(`${tag}`) || [] : []));
}
