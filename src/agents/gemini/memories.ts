import path from 'node:path';
import { entriesIn } from '../../project/file-kind';
import { amongRoots } from '../formats/transcript-places';
import { fileStore, folderStore, MARKDOWN, type Memories, wholeFile } from '../formats/memories';
import { contextFileNames } from './sources';
import { projectOf } from './transcripts';

export const geminiMemories: Memories = {
  stores({ roots, home }) {
    const projects = entriesIn(path.join(home, 'tmp')).map(({ name }) => path.join(home, 'tmp', name));
    const ours = projects.filter((folder) => amongRoots([projectOf(folder, roots) ?? []].flat(), roots));
    // Skills that it has drafted wait in the same folder, and are no memories.
    const holds = (name: string) => MARKDOWN.test(name) && !name.startsWith('skills/');
    return [
      ...ours.map((folder) => folderStore(path.join(folder, 'memory'), 'repository', { holds })),
      // It saves what holds everywhere in the user's own steering.
      ...contextFileNames(home).map((name) =>
        fileStore(path.join(home, name), (file) => wholeFile(file, 'global', 'personal')),
      ),
    ];
  },

  whyNone: () => undefined,
  alsoWatch: ({ home }) => [path.join(home, 'projects.json')],
};
