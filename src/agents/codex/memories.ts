// Codex keeps one folder for all projects. It writes the files anew from past sessions, and from notes that it is asked to take.
import path from 'node:path';
import { absolutePath, isInside } from '../../project/paths';
import { orNothing } from '../../project/or-nothing';
import { readText } from '../../project/text-file';
import { folderStore, MARKDOWN, type Memories, type MemoryEntry, titleOf, wholeFile } from '../formats/memories';
import { fieldsOf } from '../formats/payload';
import { amongRoots } from '../formats/transcript-places';
import { userConfig } from './user-config';

const FOLDERS = ['memories', 'memories_v2'];
/** What the memories are made from, and the skills that are made from them. */
const WORKING_FILES = /^(?:raw_memories\.md|phase2_|rollout_summaries\/|skills\/|extensions\/(?!ad_hoc\/notes\/))/;
const GROUP = /^\uFEFF?# Task Group:[ \t]*(.*)/m;

export const codexMemories: Memories = {
  stores: ({ home, roots }) =>
    FOLDERS.map((name) => ({
      ...folderStore(path.join(home, name), 'global', {
        holds: (file) => MARKDOWN.test(file) && !WORKING_FILES.test(file),
      }),
      variant: roots.join('\n'),
      read(file) {
        const text = path.basename(file) === 'MEMORY.md' ? (readText(file) ?? '') : '';
        if (GROUP.test(text)) return groupsIn(text, roots);
        return wholeFile(file, 'global', path.basename(file) === 'memory_summary.md' ? 'summary' : 'note');
      },
    })),

  whyNone({ home }) {
    const isOn = orNothing(() => fieldsOf(userConfig(home).features).memories);
    return isOn
      ? undefined
      : 'Memory is off in Codex. "memories = true" under [features] in its config.toml turns it on.';
  },

  alsoWatch: ({ home }) => [path.join(home, 'config.toml')],
};

function groupsIn(text: string, roots: readonly string[]): MemoryEntry[] {
  const times = new Map<string, number>();
  return text.split(/^(?=\uFEFF?# Task Group:)/m).flatMap((group) => {
    const heading = GROUP.exec(group)?.[1];
    if (heading === undefined) return [];
    const earlier = times.get(heading) ?? 0;
    times.set(heading, earlier + 1);
    const [latest] = [...group.matchAll(/updated_at=([^,\s)]+)(?:.*?thread_id=([\w-]+))?/g)]
      .map(([, time = '', session]) => ({ updatedAt: Date.parse(time) || undefined, session }))
      .sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
    const [key, content] = [earlier > 0 ? `${heading} (${earlier + 1})` : heading, `${group.trim()}\n`];
    return { key, title: titleOf(heading), content, type: 'task group', scope: scopeOf(group, roots), ...latest };
  });
}

/** A model writes `cwd=`: one folder, several, a pattern, or words for a kind of work. */
function scopeOf(group: string, roots: readonly string[]): MemoryEntry['scope'] {
  const named = /^applies_to:.*?cwd=([^;\r\n]*)/m.exec(group)?.[1]?.replace(/[`"']/g, '') ?? '';
  const folders = [named, ...named.split(/,| and | or /), ...named.split(/[\s,]/)]
    .map((part) => part.trim())
    .filter((part) => part.startsWith('~/') || path.isAbsolute(part))
    .map((part) => absolutePath('', part));
  if (amongRoots(folders, roots)) return 'repository';
  const isAbove = (folder: string) =>
    roots.some((root) => (folder.includes('*') ? root.startsWith(folder.replace(/\*.*/, '')) : isInside(folder, root)));
  return folders.length === 0 || folders.some(isAbove) ? 'global' : 'elsewhere';
}
