import { actOut, type Sample } from '../../src/effects/sample';
import { judge } from '../../src/guards/guards';
import { guardSchema } from '../../src/guards/schema';
import type { Project } from '../../src/project/project';
import type { DraftedGuard } from '../../src/steering/drafted-guard';
import { Scratch } from '../support/scratch';

export function repositoryOf(files: string): Scratch {
  return Scratch.repository(Object.fromEntries(files.split(/\s+/).map((file) => [file, 'text\n'])));
}

export async function isCaught(project: Project, drafts: readonly DraftedGuard[], sample: Sample): Promise<boolean> {
  const findings = drafts.map(({ name, guard }) => judge(name, guardSchema.parse(guard), actOut(project, sample)));
  return (await Promise.all(findings)).flat().length > 0;
}

export const runs = (script: string, branch = 'topic'): Sample => ({ script, branch });
export const writes = (path: string, after: string): Sample => ({ files: [{ path, before: '', after }] });
export const creates = (path: string): Sample => ({ files: [{ path, after: 'a' }] });
export const deletes = (path: string): Sample => ({ files: [{ path, before: 'a' }] });
/** As a diff shows it, whoever did it. */
export const changes = (...paths: string[]): Sample => ({
  files: paths.map((path) => ({ path, before: 'a', after: 'b' })),
});
export const typesInto = (path: string): Sample => ({ ...changes(path), script: `sed -i s/a/b/ ${path}` });
