import { posix } from 'node:path';
import { mentionFinder } from '../impact/mentions';
import { listFiles } from '../project/git';
import { pace } from '../project/pace';
import type { Project } from '../project/project';
import type { Place } from './applies-to';

const PATH_LIKE = /[\w.@/-]+/g;

/** Whether a text names the file, a file in the folder, or a folder that holds either. */
export async function mentionsOf(project: Project, { path, isFolder }: Place): Promise<(text: string) => boolean> {
  if (path === '.') return () => true;
  const files = await listFiles(project);
  const own = new Set(isFolder ? files.filter((file) => file.startsWith(`${path}/`)) : [path]);
  // Only a namesake can make a short name ambiguous.
  const stems = new Set([...own].map((file) => posix.parse(file).name));
  const namesakes = files.filter((file) => !own.has(file) && stems.has(posix.parse(file).name));
  const filesIn = await mentionFinder([...own, ...namesakes], pace());

  const isAround = (word: string) => {
    const named = `${word.replace(/^\.\//, '').replace(/\/?\.?$/, '')}/`;
    return word.includes('/') && (`${path}/`.startsWith(named) || (isFolder && named.startsWith(`${path}/`)));
  };
  return (text) => filesIn(text).some((file) => own.has(file)) || (text.match(PATH_LIKE) ?? []).some(isAround);
}
