import { entryAt } from './file-kind';
import { intentFile, type Project } from './project';

/** For each start, so that nothing is shown or planned from half a change. It costs one look where there is none. */
export async function recover(project: Project): Promise<void> {
  if (project.trusted && entryAt(intentFile(project))) await (await import('./apply-plan')).rollBackKilled(project);
}
