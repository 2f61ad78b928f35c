// Only the memory tool of Copilot Chat writes to disk, in the editor's storage. Notes for one session are left out.
import path from 'node:path';
import { entriesIn, isFolder } from '../../project/file-kind';
import { folderStore, type Memories } from '../formats/memories';
import { amongRoots } from '../formats/transcript-places';
import { openedFolders, userDataFolders } from './editor-transcript';

const EXTENSION = 'GitHub.copilot-chat';
const MEMORIES = 'memory-tool/memories';
const ANY_FILE = { holds: () => true };

export const copilotMemories: Memories = {
  stores: ({ roots }) =>
    userDataFolders(process.platform)
      .filter(isFolder)
      .flatMap((userData) => {
        const storage = path.join(userData, 'User/workspaceStorage');
        const windows = entriesIn(storage)
          .map(({ name }) => path.join(storage, name))
          .filter((folder) => amongRoots(openedFolders(folder) ?? [], roots));
        return [
          ...windows.map((folder) =>
            folderStore(path.join(folder, EXTENSION, MEMORIES, 'repo'), 'repository', ANY_FILE),
          ),
          // The editor spells an extension's id in lower case here, and as published there.
          folderStore(path.join(userData, 'User/globalStorage', EXTENSION.toLowerCase(), MEMORIES), 'global', ANY_FILE),
        ];
      }),

  whyNone: () =>
    "Copilot has no memories of this repository on disk. Copilot Memory, which its CLI uses, is hosted by GitHub: see the repository's settings there.",
};
