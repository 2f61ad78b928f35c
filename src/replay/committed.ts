import { judgedText } from '../effects/file-text';
import { type GitObjects, unlessPending } from './git-objects';

export interface Entry {
  readonly id: string;
  readonly isFolder: boolean;
}

const KEPT_ENTRIES = 200_000;
const NONE: ReadonlyMap<string, Entry> = new Map();

/** The files of any commit, by their paths from the root. Commits share most of their folders, which are read once. */
export class Committed {
  private readonly folders = new Map<string, ReadonlyMap<string, Entry>>();
  private entries = 0;

  constructor(private readonly objects: GitObjects) {}

  entry(commit: string | undefined, name: string): Entry | undefined {
    let entry: Entry | undefined = commit ? { id: `${commit}^{tree}`, isFolder: true } : undefined;
    for (const part of name === '' ? [] : name.split('/')) entry = this.entriesOf(entry).get(part);
    return entry;
  }

  text(entry: Entry | undefined): string | undefined {
    const bytes = entry && !entry.isFolder ? this.objects.get(entry.id) : undefined;
    return bytes && judgedText(bytes);
  }

  /** The files of a folder, from there. The folders at `depth` are listed and not entered. */
  list(folder: Entry | undefined, depth = Infinity, prefix = ''): string[] {
    return [...(unlessPending(() => this.entriesOf(folder)) ?? [])].flatMap(([name, entry]) =>
      entry.isFolder && depth > 1 ? this.list(entry, depth - 1, `${prefix}${name}/`) : prefix + name,
    );
  }

  /** A tree is a row of a mode, a space, a name, a zero byte and an id. */
  private entriesOf(folder: Entry | undefined): ReadonlyMap<string, Entry> {
    if (!folder?.isFolder) return NONE;
    const known = this.folders.get(folder.id);
    if (known) return known;
    const [bytes, entries] = [this.objects.get(folder.id), new Map<string, Entry>()];
    const idBytes = folder.id.length < 64 ? 20 : 32;
    for (let start = 0, end: number; bytes && (end = bytes.indexOf(0, start)) > 0; start = end + 1 + idBytes) {
      const space = bytes.indexOf(32, start);
      const entry = {
        id: bytes.toString('hex', end + 1, end + 1 + idBytes),
        isFolder: space - start === '40000'.length,
      };
      entries.set(bytes.toString('utf8', space + 1, end), entry);
      if (entry.isFolder && !this.folders.has(entry.id)) this.objects.expect(entry.id);
    }
    if ((this.entries += entries.size) > KEPT_ENTRIES) {
      this.folders.clear();
      this.entries = 0;
    }
    this.folders.set(folder.id, entries);
    return entries;
  }
}
