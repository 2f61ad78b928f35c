import { counted, listed, oneLine } from '../project/wording';
import type { Impact } from './impact-of';
import type { Reached } from './links';

/** One line of an impact as people see it, and the place that it stands for. */
export interface Entry {
  readonly kind: 'file' | 'test' | 'miss' | 'lesson';
  readonly label: string;
  readonly reason: string;
  readonly path: string;
  readonly line: number;
}

export interface Section {
  readonly title: string;
  readonly entries: readonly Entry[];
}

const NAMED_FILES = 3;

/** Those that hold something. What is on record comes first, since it is short and the dependents may be thousands. */
export function sectionsOf({ misses, lessons, direct, further, tests }: Impact): Section[] {
  const dependents = (kind: Entry['kind'], reached: Impact['direct']) =>
    (reached ?? []).map((each): Entry => ({
      kind,
      label: each.file,
      reason: reasonOf(each),
      path: each.file,
      line: each.line ?? 1,
    }));
  const sections = {
    Misses: misses.map(({ id, what, files, path, line }): Entry => ({
      kind: 'miss',
      label: `#${id} ${oneLine(what, 100)}`,
      reason: naming(files),
      path,
      line,
    })),
    Lessons: lessons.map(({ title, files, path }): Entry => ({
      kind: 'lesson',
      label: oneLine(title, 100),
      reason: naming(files),
      path,
      line: 1,
    })),
    'Direct dependents': dependents('file', direct),
    'Further dependents': dependents('file', further),
    Tests: dependents('test', tests),
  };
  return Object.entries(sections)
    .filter(([, entries]) => entries.length > 0)
    .map(([title, entries]) => ({ title: `${title} (${entries.length.toLocaleString('en')})`, entries }));
}

export function summaryOf({ file, direct, further, tests }: Impact): string {
  if (!direct || !further || !tests) return `It is not known what depends on ${file}.`;
  const [sources, all] = [direct.length + further.length, direct.length + further.length + tests.length];
  if (all === 0) return `No import of ${file} was found.`;
  const parts = [sources > 0 && counted(sources, 'file'), tests.length > 0 && counted(tests.length, 'test file')];
  return `${listed(parts.filter((part) => part !== false))} ${all === 1 ? 'depends' : 'depend'} on ${file}.`;
}

/** How a dependent comes to be one. */
export function reasonOf({ via, line }: Reached): string {
  if (line === null) return `in the package of ${via}`;
  return via.endsWith('.go') ? `imports the package of ${via}` : `imports ${via}`;
}

function naming(files: readonly string[]): string {
  const more = files.length - NAMED_FILES;
  return `names ${listed([...files.slice(0, NAMED_FILES), ...(more > 0 ? [`${more} more`] : [])])}`;
}
