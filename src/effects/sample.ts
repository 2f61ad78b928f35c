import type { Project } from '../project/project';
import { commandsIn } from '../shell/commands';
import type { Effects, FileChange } from './effects';
import { effectsOf } from './file-text';

/** A mistake, acted out as plain data, on which a guard can be tried. */
export interface Sample {
  readonly script?: string;
  readonly branch?: string;
  /** A file without `before` is created, and one without `after` is deleted. */
  readonly files?: readonly { readonly path: string; readonly before?: string; readonly after?: string }[];
}

export function actOut(project: Project, { script = '', branch, files = [] }: Sample): Effects {
  const changes = files.map(({ path, before, after }): FileChange => {
    const kind = before === undefined ? 'create' : after === undefined ? 'delete' : 'change';
    return { path, kind, before: () => before ?? '', after: () => after ?? '' };
  });
  return { ...effectsOf(project, changes, true), commands: commandsIn(script, project.root), branch: () => branch };
}
