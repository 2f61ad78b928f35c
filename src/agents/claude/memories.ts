import { homedir } from 'node:os';
import path from 'node:path';
import { orNothing } from '../../project/or-nothing';
import { absolutePath, displayPath, isInside } from '../../project/paths';
import { settingsIn } from '../formats/hook-conditions';
import { folderStore, type Memories, type MemoryPlace, type MemoryStore } from '../formats/memories';
import { textOf } from '../formats/payload';
import { claudeHooks } from './hooks';
import { LONGEST_NAME } from './transcripts';

const SWITCH = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';

export const claudeMemories: Memories = {
  stores: (place) => [
    ...autoMemory(place),
    folderStore(path.join(place.home, 'agent-memory'), 'global'),
    folderStore(path.join(place.root, '.claude/agent-memory'), 'repository', { isCommitted: true }),
    folderStore(path.join(place.root, '.claude/agent-memory-local'), 'repository'),
  ],

  whyNone(place) {
    if (/^(?:1|true|yes|on)$/i.test(process.env[SWITCH] ?? ''))
      return `Memory is off in Claude Code: ${SWITCH} is set.`;
    const enabled = setting(place, 'autoMemoryEnabled');
    if (enabled?.value !== false) return undefined;
    return `Memory is off in Claude Code: autoMemoryEnabled is false in ${displayPath(place.root, enabled.file)}.`;
  },

  alsoWatch: settingsFiles,
};

function autoMemory(place: MemoryPlace): MemoryStore[] {
  const { root, roots, gitDir, home, trusted } = place;
  const chosen = setting(place, 'autoMemoryDirectory', trusted ? undefined : [userSettings(home)]);
  const named = textOf(chosen?.value) ?? '';
  const folder = (named.startsWith('~/') || path.isAbsolute(named)) && path.resolve(absolutePath(root, named));
  // A folder that holds the home or the project would turn every document into a memory.
  if (folder && !isInside(folder, homedir()) && !isInside(folder, root)) {
    const isCommitted = isInside(root, folder);
    const isShared = chosen?.file === userSettings(home) && !isCommitted;
    return [folderStore(folder, isShared ? 'global' : 'repository', { isCommitted })];
  }
  // Worktrees share the folder of the main one, or of a bare repository. Older versions gave each its own.
  const owners = gitDir && path.basename(gitDir) !== '.git' ? [...roots, gitDir] : roots;
  return owners.map((owner) => folderStore(path.join(home, 'projects', folderNameOf(owner), 'memory'), 'repository'));
}

/** A long name is cut, and ends in Java's hash code of the whole path. */
function folderNameOf(folder: string): string {
  const composed = folder.normalize();
  const name = composed.replace(/[^a-z\d]/gi, '-');
  if (name.length <= LONGEST_NAME) return name;
  const hash = composed.split('').reduce((sum, char) => (Math.imul(sum, 31) + char.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_NAME)}-${Math.abs(hash).toString(36)}`;
}

function setting(place: MemoryPlace, key: string, files = settingsFiles(place)) {
  return files
    .map((file) => ({ file, value: orNothing(() => settingsIn(file)[key]) }))
    .find(({ value }) => value !== undefined);
}

/** The first that has a setting decides. */
function settingsFiles({ root, home }: MemoryPlace): string[] {
  const { local, shared } = claudeHooks.files;
  return [path.join(root, local), path.join(root, shared), userSettings(home)];
}

function userSettings(home: string): string {
  return path.join(home, 'settings.json');
}
