import type { Project } from '../../project/project';
import type { Reported } from '../reported';
import { readFetched } from './github';
import { readLessons } from './lesson-files';
import { readReverts } from './reverts';

export { fetchReported } from './github';

/** The misses that people found outside sessions. It never uses the network. */
export async function readReported(project: Project, logPath: string): Promise<Reported[]> {
  const [reverts, lessons] = await Promise.all([readReverts(project), readLessons(project, logPath)]);
  return [...reverts, ...lessons, ...readFetched(project)];
}
