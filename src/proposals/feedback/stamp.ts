import path from 'node:path';
import { runsFolder } from '../../flows/runs/store';
import { scopeFiles } from '../../flows/scopes/learned';
import { ARTEFACTS_INDEX } from '../../flows/stages/artefacts';
import { entriesIn, entryAt } from '../../project/file-kind';
import type { Project } from '../../project/project';

/** Another one whenever an artefact was written or decided on, or a flow's or a step's scope has changed. */
export function feedbackStamp(project: Project): string {
  const indexes = entriesIn(runsFolder(project))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => path.join(runsFolder(project), name, ARTEFACTS_INDEX));
  const scopes = scopeFiles(project).map((file) => path.join(project.root, file));
  return [...indexes, ...scopes].flatMap((file) => entryAt(file)?.mtimeMs ?? []).join();
}
